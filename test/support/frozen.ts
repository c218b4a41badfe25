// The recorded catalog through the real allowlist. Amounts are tested against this, never against the live snapshot.
import { readFileSync } from "node:fs";
import { loadAllowlist } from "../../scripts/prices/allowlist/load.ts";
import { generate } from "../../scripts/prices/generate.ts";

export const RECORDED_PATH = "scripts/rehearsal/catalog/recorded-v2.json";
export const recordedCatalog = JSON.parse(readFileSync(RECORDED_PATH, "utf8"));
export const realAllowlist = await loadAllowlist(".");
export const { snapshot: frozenSnapshot } = generate({
  catalog: recordedCatalog,
  allowlist: realAllowlist,
  previous: undefined,
  today: "2026-10-30",
});
