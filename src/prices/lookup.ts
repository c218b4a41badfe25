/** Joins a snapshot and a caller's own prices and aliases into one lookup. */
import type { ModelId } from "../prices.generated.ts";
import { checkOptionalText, checkRequest, type Request } from "./call.ts";
import { checkTariff, entriesOf } from "./check-tariff.ts";
import { evaluate } from "./evaluate.ts";
import { makerOf, ownId } from "./ids/model-id.ts";
import { type Candidate, createResolver } from "./ids/resolve.ts";
import { compileTariff } from "./rates.ts";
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

export function lookupOver(snapshot: Snapshot, { prices = {}, aliases = {} }: Customisation): Lookup {
  const resolve = createResolver(snapshot);
  const remembered = new Map<string, readonly FoundModel[]>();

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

  function fromSnapshot(id: string, provider: string | undefined): FoundModel | undefined {
    let found = remembered.get(id);
    if (!found) {
      if (remembered.size >= REMEMBERED_IDS) remembered.clear();
      found = resolve(id).map(({ id: key, match, mode }: Candidate) =>
        Object.freeze({ ...snapshotModel(key), match, mode }),
      );
      remembered.set(id, found);
    }
    if (found.length > 1) found = found.filter(({ maker }) => maker === provider);
    return found.length === 1 ? found[0] : undefined;
  }

  /** The caller's own ids, which win over everything in the snapshot. */
  const ownIds = new Map<string, FoundModel>();
  for (const [id, tariff] of ownPrices) {
    const listed = fromSnapshot(id, undefined);
    const replacesListed = listed?.match === "exact" && listed.tariff === tariff;
    ownIds.set(
      id,
      replacesListed
        ? listed
        : { id, maker: undefined, tariff, source: "custom", match: "exact", mode: undefined },
    );
  }
  const pricedIds = new Map(ownIds);
  for (const [alias, id] of entriesOf(aliases, "aliases")) {
    const target = typeof id === "string" ? (pricedIds.get(id) ?? fromSnapshot(id, undefined)) : undefined;
    if (!target)
      throw new RangeError(`aliases[${describe(alias)}] points to ${describe(id)}, which has no price`);
    if (!pricedIds.has(alias)) ownIds.set(alias, { ...target, match: "custom-alias" });
  }

  function findModel(id: string, provider?: string): FoundModel | undefined {
    if (typeof id !== "string") throw new TypeError(`model must be a string, not ${describe(id)}`);
    checkOptionalText("provider", provider);
    if (id.length > LONGEST_ID) return undefined;
    if (ownIds.size === 0) return fromSnapshot(id, provider);
    const served = provider === undefined ? undefined : ownIds.get(`${provider}/${id}`);
    return served ?? ownIds.get(id) ?? fromSnapshot(id, provider);
  }

  function cost(call: Call): CostResult {
    checkRequest(call);
    const found = findModel(call.model, call.provider);
    if (!found) return { status: "unpriced", reason: "unknown-model" };
    const { id: model, source, match, tariff } = found;
    const retired = tariff.retired === true;
    const result = evaluate(compileTariff(tariff), call, snapshot.holidays, found.mode);
    if (result.status === "unpriced") return { ...result, model, source, match, retired };
    // Not spread: on this path that would cost more than all the rest.
    const { status, usd, rates, amounts, band, mode, notes } = result;
    return { status, usd, model, source, match, retired, rates, amounts, band, mode, notes };
  }

  function listModels(): ModelInfo[] {
    const own = [...pricedIds.values()].filter(({ maker }) => maker === undefined);
    return [
      ...Object.keys(snapshot.models).map(snapshotModel),
      ...own.map(({ id, maker, tariff, source }) => ({ id, maker, tariff, source })),
    ];
  }

  return { cost, findModel, listModels, snapshotDate: snapshot.date };
}
