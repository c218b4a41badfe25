/** Joins a snapshot and a caller's own prices and aliases into one lookup. */
import type { ModelId } from "../prices.generated.ts";
import { checkOptionalText, checkRequest, type Request } from "./call.ts";
import { checkTariff, entriesOf } from "./check-tariff.ts";
import { evaluate } from "./evaluate.ts";
import { makerOf, ownId } from "./ids/model-id.ts";
import { createResolver } from "./ids/resolve.ts";
import { type CompiledTariff, compileTariff } from "./rates.ts";
import type { CostResult, Match, Source } from "./result.ts";
import type { Model, Snapshot, Tariff } from "./tariff.ts";
import { describe } from "./values.ts";

type OwnId<Id> = Id extends `${string}/${infer Own}` ? Own : never;

/** Any string; known ids autocomplete. */
export type AnyModelId = ModelId | OwnId<ModelId> | (string & Record<never, never>);

export interface Call extends Request {
  readonly model: AnyModelId;
  /** Who served the call. It selects a caller's own price, and decides an id that two makers share. */
  readonly provider?: string | undefined;
}

export interface Customisation {
  /** By `provider/id`, by `id`, or by the id of a model in the snapshot, whose price it replaces. */
  readonly prices?: Readonly<Record<string, Tariff>> | undefined;
  /** From `provider/id` or `id` to a key of `prices` or any id that the snapshot resolves. */
  readonly aliases?: Readonly<Record<string, string>> | undefined;
}

export interface ModelInfo {
  /** `maker/id`, or the key of the caller's own price. */
  readonly id: string;
  /** Absent for a caller's own model. */
  readonly maker: string | undefined;
  readonly tariff: Model;
  readonly source: Source;
}

export interface FoundModel extends ModelInfo {
  readonly match: Match;
  /** The mode that the id's ending names. */
  readonly mode: string | undefined;
}

export interface Lookup {
  readonly cost: (call: Call) => CostResult;
  readonly findModel: (id: AnyModelId, provider?: string) => FoundModel | undefined;
  readonly listModels: () => ModelInfo[];
  /** The day of the snapshot's last change, `YYYY-MM-DD`. */
  readonly snapshotDate: string;
}

const LONGEST_ID = 512;
/** Resolved ids are remembered up to this many, so that endless unknown ids cannot grow memory. */
const REMEMBERED_IDS = 4096;

/** A found model with what every call to it needs, worked out once. */
interface Entry {
  readonly found: FoundModel;
  readonly compiled: CompiledTariff;
  readonly retired: boolean;
}

function entryOf({ id, maker, tariff, source }: ModelInfo, match: Match, mode?: string): Entry {
  const found = Object.freeze({ id, maker, tariff, source, match, mode });
  return { found, compiled: compileTariff(tariff), retired: tariff.retired === true };
}

export function lookupOver(snapshot: Snapshot, { prices = {}, aliases = {} }: Customisation): Lookup {
  const resolve = createResolver(snapshot);
  const remembered = new Map<string, readonly Entry[]>();

  const ownPrices = new Map<string, Tariff>();
  for (const [id, tariff] of entriesOf(prices, "prices")) {
    checkTariff(tariff, `prices[${describe(id)}]`, true);
    ownPrices.set(id, structuredClone(tariff));
  }

  function snapshotModel(id: string): ModelInfo {
    const own = ownPrices.get(id) ?? ownPrices.get(ownId(id));
    return {
      id,
      maker: makerOf(id),
      tariff: own ?? snapshot.models[id]!,
      source: own ? "custom" : "snapshot",
    };
  }

  function fromSnapshot(id: string, provider?: string): Entry | undefined {
    let entries = remembered.get(id);
    if (!entries) {
      if (remembered.size >= REMEMBERED_IDS) remembered.clear();
      entries = resolve(id).map((candidate) =>
        entryOf(snapshotModel(candidate.id), candidate.match, candidate.mode),
      );
      remembered.set(id, entries);
    }
    if (entries.length > 1) entries = entries.filter(({ found }) => found.maker === provider);
    return entries.length === 1 ? entries[0] : undefined;
  }

  /** The caller's own ids, which win over everything in the snapshot. */
  const ownIds = new Map<string, Entry>();
  const ownModels: ModelInfo[] = [];
  for (const [id, tariff] of ownPrices) {
    const listed = fromSnapshot(id);
    const replacesListed = listed?.found.match === "exact" && listed.found.tariff === tariff;
    const model = { id, maker: undefined, tariff, source: "custom" } as const;
    if (!replacesListed) ownModels.push(model);
    ownIds.set(id, replacesListed ? listed : entryOf(model, "exact"));
  }
  for (const [alias, id] of entriesOf(aliases, "aliases")) {
    const target =
      typeof id === "string" ? (ownPrices.has(id) ? ownIds.get(id) : fromSnapshot(id)) : undefined;
    if (!target)
      throw new RangeError(`aliases[${describe(alias)}] points to ${describe(id)}, which has no price`);
    if (!ownPrices.has(alias)) ownIds.set(alias, entryOf(target.found, "custom-alias", target.found.mode));
  }

  function entryFor(id: string, provider: string | undefined): Entry | undefined {
    if (typeof id !== "string") throw new TypeError(`model must be a string, not ${describe(id)}`);
    checkOptionalText("provider", provider);
    if (id.length > LONGEST_ID) return undefined;
    if (ownIds.size === 0) return fromSnapshot(id, provider);
    const served = provider === undefined ? undefined : ownIds.get(`${provider}/${id}`);
    return served ?? ownIds.get(id) ?? fromSnapshot(id, provider);
  }

  function cost(call: Call): CostResult {
    checkRequest(call);
    const entry = entryFor(call.model, call.provider);
    if (!entry) return { status: "unpriced", reason: "unknown-model" };
    const { found, compiled, retired } = entry;
    const { id: model, source, match } = found;
    const result = evaluate(compiled, call, snapshot.holidays, found.mode);
    // Not spread: on this path that would cost more than all the rest.
    if (result.status === "unpriced") return Object.assign(result, { model, source, match, retired });
    const { status, usd, rates, amounts, band, mode, notes } = result;
    return { status, usd, model, source, match, retired, rates, amounts, band, mode, notes };
  }

  return {
    cost,
    findModel: (id, provider) => entryFor(id, provider)?.found,
    listModels: () => [...Object.keys(snapshot.models).map(snapshotModel), ...ownModels],
    snapshotDate: snapshot.date,
  };
}
