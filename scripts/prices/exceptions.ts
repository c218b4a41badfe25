/** Applies exceptions.yaml's corrections to one row, and tells when the feed has left an entry behind. */
import { isDeepStrictEqual } from "node:util";
import type { Category, Tariff } from "../../src/prices/tariff.ts";
import { matches } from "./allowlist/patterns.ts";
import type { Exception } from "./allowlist/schema.ts";
import { canonical, withoutRates } from "./tariffs.ts";

type Key = keyof Tariff;

/** `agrees`: the entry is no longer needed. `moved`: the feed has a value that the entry never saw. */
export type Standing = "needed" | "agrees" | "moved";

export interface Corrected {
  readonly tariff: Tariff;
  /** What a person set, as opposed to the feed. */
  readonly setKeys: ReadonlySet<Key>;
  readonly standings: ReadonlyMap<Exception, Standing>;
}

export function exceptionsFor(id: string, exceptions: readonly Exception[]): Exception[] {
  return exceptions.filter(({ model }) => matches(model, id));
}

/**
 * A correction holds only while the feed still has the value that it corrects. After that it would pin an
 * old price, so the feed's new value goes to the guards like any other.
 */
export function correct(fromFeed: Tariff, exceptions: readonly Exception[]): Corrected {
  let tariff = fromFeed;
  const setKeys = new Set<Key>();
  const standings = new Map<Exception, Standing>();

  for (const exception of exceptions) {
    const { set = {}, omit = [], feed } = exception;
    if (!feed) continue;
    const wanted: Partial<Record<Key, unknown>> = {
      ...set,
      ...Object.fromEntries(omit.map((key) => [key, null])),
    };
    const keys = Object.keys(feed) as Key[];
    const feedHas = (key: Key, value: unknown): boolean => isDeepStrictEqual(fromFeed[key] ?? null, value);
    const corrected = keys.filter((key) => key in wanted);
    // A value that is recorded but not corrected is one that the correction rests on.
    const premiseHolds = keys.every((key) => key in wanted || feedHas(key, feed[key]));
    const applied = premiseHolds ? corrected.filter((key) => feedHas(key, feed[key])) : [];

    for (const key of applied) {
      if (wanted[key] === null) tariff = withoutRates(tariff, [key as Category]);
      else {
        tariff = canonical({ ...tariff, [key]: wanted[key] });
        setKeys.add(key);
      }
    }
    if (corrected.every((key) => feedHas(key, wanted[key]))) standings.set(exception, "agrees");
    else standings.set(exception, applied.length === corrected.length ? "needed" : "moved");
  }
  return { tariff, setKeys, standings };
}
