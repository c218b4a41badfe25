/** What the lookup answers. */
import type { Bounds, Category, Rates } from "./tariff.ts";

/** Where a price came from: the package's snapshot, or the caller's own prices. */
export type Source = "snapshot" | "custom";

/** How an id was matched to a model. */
export type Match = "exact" | "rewritten" | "release-date" | "free-variant" | "alias" | "custom-alias";

/**
 * - `no-holiday-assumed`: the price depends on public holidays, and the calendar lacks that year.
 * - `region-not-listed`: the maker lists no price of its own for the region.
 */
export type Note = "no-holiday-assumed" | "region-not-listed";

export interface Charge {
  readonly status: "priced";
  readonly usd: number;
  /** USD per million tokens, after bands, mode, region and time. */
  readonly rates: Rates;
  /** USD per category. */
  readonly amounts: Readonly<Record<Category, number>>;
  /** The context band that repriced the request, if any. */
  readonly band: Bounds<number> | undefined;
  readonly mode: string | undefined;
  readonly notes: readonly Note[];
}

export interface UnknownMode {
  readonly status: "unpriced";
  readonly reason: "unknown-mode";
  readonly mode: string;
  /** The modes and service tiers that the model has. */
  readonly modes: readonly string[];
}

export interface MissingRate {
  readonly status: "unpriced";
  readonly reason: "missing-rate";
  /** The categories that have tokens but no known rate. */
  readonly missing: readonly Category[];
}

export type TariffResult = Charge | UnknownMode | MissingRate;

export interface Identity {
  /** `maker/id`, or the key of the caller's own price. */
  readonly model: string;
  readonly source: Source;
  readonly match: Match;
  /** The maker no longer lists the model; this is its last price. */
  readonly retired: boolean;
}

export interface UnknownModel {
  readonly status: "unpriced";
  readonly reason: "unknown-model";
}

export type Priced = Charge & Identity;
export type Unpriced = UnknownModel | (UnknownMode & Identity) | (MissingRate & Identity);
export type CostResult = Priced | Unpriced;
