/** The one tariff type. Both feeds, the exceptions, a caller's own prices and a host's rates convert to it. */

export const CATEGORIES = [
  "input",
  "output",
  "reasoning",
  "cacheRead",
  "cacheWrite",
  "cacheWrite1h",
] as const;

export type Category = (typeof CATEGORIES)[number];

/** Token counts of one request. They are disjoint: no token is in two categories. */
export type Tokens = { readonly [C in Category]?: number | undefined };

/** USD per million tokens. An absent rate is unknown, never zero; absent `reasoning` costs the output rate. */
export type Rates = { readonly [C in Category]?: number };

/** True when every bound holds. */
export interface Bounds<T> {
  readonly gt?: T;
  readonly gte?: T;
  readonly lt?: T;
  readonly lte?: T;
}

export const WEEKDAYS = ["sun", "mon", "tue", "wed", "thu", "fri", "sat"] as const;

/** True when every key holds. A list holds when it has the call's value. Days and times are UTC. */
export interface Condition {
  /** Input, cache read and cache write tokens of the request together. */
  readonly context?: Bounds<number>;
  /** The service tier; `default` for a call with no mode. */
  readonly tier?: readonly string[];
  /** The inference region; `global` for a call that names none. */
  readonly region?: readonly string[];
  /** `YYYY-MM-DD` */
  readonly date?: Bounds<string>;
  readonly days?: readonly (typeof WEEKDAYS)[number][];
  /** `HH:MM` */
  readonly hours?: Bounds<string>;
  /** Countries, as keys of the snapshot's `holidays`. */
  readonly holiday?: readonly string[];
  readonly thinking?: boolean;
  readonly all?: readonly Condition[];
  readonly any?: readonly Condition[];
  readonly not?: Condition;
}

/**
 * Replaces the rates that it names, for the whole request; `null` makes a rate unknown.
 * One whose condition has a lower bound on `context` is a band.
 */
export type Override = { readonly when: Condition } & { readonly [C in Category]?: number | null };

/** Scales every rate by a number, or each named rate by its own. */
export interface Multiplier {
  readonly when: Condition;
  readonly factor: number | Rates;
}

export interface Tariff extends Rates {
  /** Of those that match, the highest band wins, rate by rate; among equals, the later one. */
  readonly overrides?: readonly Override[];
  /** All that match apply, after the overrides. */
  readonly multipliers?: readonly Multiplier[];
  /** Each named mode's service tier. A tier that no condition names costs the standard rates. */
  readonly modes?: Readonly<Record<string, string>>;
}

export interface Model extends Tariff {
  /** `YYYY-MM-DD`, where the feed gives a full date. */
  readonly released?: string;
  /** The maker no longer lists the model; this is its last price. */
  readonly retired?: true;
  /** The price is from the project's exceptions file, since the feed lacks the model. */
  readonly manual?: true;
}

/** One country's public holidays, as `MM-DD` by year. A year that is not listed is not known. */
export type Calendar = Readonly<Record<string, readonly string[]>>;

export interface Snapshot<Id extends string = string> {
  /** The models.dev feed format that it was made from. */
  readonly format: "v1" | "v2";
  /** The day of the last change, `YYYY-MM-DD`. */
  readonly date: string;
  /** Each maker's other names, as gateways put them before its ids. */
  readonly makers: Readonly<Record<string, readonly string[]>>;
  /** By `maker/id`. */
  readonly models: Readonly<Record<Id, Model>>;
  /** One-off spellings, each with the `maker/id` that it means. */
  readonly aliases: Readonly<Record<string, Id>>;
  readonly holidays: Readonly<Record<string, Calendar>>;
}
