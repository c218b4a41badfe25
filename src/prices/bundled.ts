/** The lookup over the snapshot that ships in the package. */
import { snapshot as bundled } from "../prices.generated.ts";
import { checkRequest, type Request } from "./call.ts";
import { checkTariff } from "./check-tariff.ts";
import { evaluate } from "./evaluate.ts";
import { type Customisation, type Lookup, lookupOver } from "./lookup.ts";
import { compileTariff } from "./rates.ts";
import type { TariffResult } from "./result.ts";
import type { Snapshot, Tariff } from "./tariff.ts";

export interface LookupOptions extends Customisation {
  /** Used in place of the package's snapshot; this is how a test freezes prices. */
  readonly snapshot?: Snapshot | undefined;
}

/** A lookup with the caller's own prices and aliases, or over another snapshot. */
export function createLookup(options: LookupOptions = {}): Lookup {
  return lookupOver(options.snapshot ?? bundled, options);
}

const standard = createLookup();

/** What a call costs at its maker's list price. Throws on a bad count or time. */
export const cost: Lookup["cost"] = standard.cost;
/** The model that an id means, with its tariff. */
export const findModel: Lookup["findModel"] = standard.findModel;
/** Every model in the snapshot, retired ones included. */
export const listModels: Lookup["listModels"] = standard.listModels;
/** The day of the snapshot's last change, `YYYY-MM-DD`. */
export const snapshotDate: string = standard.snapshotDate;

const checked = /* @__PURE__ */ new WeakSet<Tariff>();

/** Prices a request under any tariff. The tariff is read once per object, so pass a new object to change it. */
export function costWithTariff(tariff: Tariff, request: Request): TariffResult {
  if (!checked.has(tariff)) {
    checkTariff(tariff, "tariff", false);
    checked.add(tariff);
  }
  checkRequest(request);
  return evaluate(compileTariff(tariff), request, bundled.holidays);
}
