/** Settles one model: its row or its added tariff, then the corrections, the guards, and retirement. */
import { isDeepStrictEqual } from "node:util";
import { makerOf, ownId } from "../../src/prices/ids/model-id.ts";
import { buildRates } from "../../src/prices/rates.ts";
import type { Model, Tariff } from "../../src/prices/tariff.ts";
import { matchesAny, selects } from "./allowlist/patterns.ts";
import type { Allowlist, Exception } from "./allowlist/schema.ts";
import { correct, exceptionsFor, type Standing } from "./exceptions.ts";
import { type Case, judge, lastGoodOf, type Outcome } from "./guards/hold.ts";
import type { Finding } from "./guards/inspect.ts";
import type { Feed } from "./read/catalog.ts";
import { canonical } from "./tariffs.ts";

export interface Hold {
  readonly model: string;
  readonly outcome: Outcome;
  readonly findings: readonly Finding[];
  /** The tariff that the guards refused. */
  readonly offered: Tariff;
}

export interface Settled {
  readonly model: Model | undefined;
  readonly hold?: Hold;
  /** How each exception that names the model stands to the feed. */
  readonly standings: ReadonlyMap<Exception, Standing>;
}

export function settle(id: string, feed: Feed, allowlist: Allowlist, before: Model | undefined): Settled {
  const exceptions = exceptionsFor(id, allowlist.exceptions);
  const standings = new Map<Exception, Standing>(exceptions.map((exception) => [exception, "needed"]));
  const addition = exceptions.find(({ add, model }) => add && model === id);
  if (exceptions.some(({ drop }) => drop)) return { model: undefined, standings };

  // Taking a model off the allowlist removes it, whether a pattern or an `add` had put it there.
  const previous = addition || (selects(allowlist.makers, id) && !before?.manual) ? before : undefined;
  const maker = allowlist.makers[makerOf(id)];
  const free = matchesAny(maker?.free, ownId(id));
  const row = feed.rows.get(id);
  const context: Case = {
    free,
    outputPerInput: maker?.outputPerInput,
    previous: previous && canonical(previous),
    accepted: exceptions.flatMap(({ accept }) => (accept ? canonical(accept) : [])),
    byPerson: false,
  };

  if (feed.unreadable.has(id) && previous)
    return { model: withTariff(previous, lastGoodOf(context)), standings };
  const origin: Model | undefined = row
    ? { ...row.tariff, released: row.released }
    : addition
      ? { ...addition.add, manual: true }
      : previous && { ...previous, retired: true };
  if (!origin) return { model: undefined, standings };

  const corrected = correct(canonical(origin), exceptions);
  const isFree = free && corrected.tariff.input === 0 && corrected.tariff.output === 0;
  // A free model's cache is free too, whether or not the feed says so.
  const offered = isFree
    ? canonical({
        ...buildRates((category) => (category === "reasoning" ? undefined : 0)),
        ...corrected.tariff,
      })
    : corrected.tariff;
  const byPerson =
    !row || (["input", "output", "overrides"] as const).some((key) => corrected.setKeys.has(key));
  const { tariff, hold } = judge(offered, { ...context, byPerson });

  if (row) {
    for (const [exception, standing] of corrected.standings) standings.set(exception, standing);
    if (addition)
      standings.set(addition, isDeepStrictEqual(canonical(addition.add!), row.tariff) ? "agrees" : "moved");
    for (const exception of exceptions.filter(({ accept }) => accept)) {
      if (!isDeepStrictEqual(canonical(exception.accept!), offered)) standings.set(exception, "moved");
    }
  }
  return { model: withTariff(origin, tariff), hold: hold && { model: id, ...hold, offered }, standings };
}

function withTariff({ released, retired, manual }: Model, tariff: Tariff | undefined): Model | undefined {
  return (
    tariff && {
      ...tariff,
      ...(released && { released }),
      ...(retired && { retired }),
      ...(manual && { manual }),
    }
  );
}
