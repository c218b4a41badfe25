/** Reads the rows of a catalog that the allowlist selects. No other row is validated, so none can stop us. */
import { z } from "zod";
import type { Snapshot, Tariff } from "../../../src/prices/tariff.ts";
import { isRecord } from "../../../src/prices/values.ts";
import { selects } from "../allowlist/patterns.ts";
import type { Makers } from "../allowlist/schema.ts";
import { InputError } from "../errors.ts";
import { canonical, compareText } from "../tariffs.ts";
import { readV1 } from "./v1.ts";
import { readV2 } from "./v2.ts";

export interface Row {
  readonly tariff: Tariff;
  readonly released: string | undefined;
}

export interface Feed {
  readonly format: Snapshot["format"];
  /** Selected text chat models that have a price, by `maker/id`. */
  readonly rows: ReadonlyMap<string, Row>;
  /** Selected rows that could not be understood, each with the cause. */
  readonly unreadable: ReadonlyMap<string, string>;
  /** Priced text chat models of a listed maker that the allowlist does not select. */
  readonly unselected: readonly string[];
  /** Every id under a listed maker. */
  readonly listed: readonly string[];
}

const PLAIN_ID = /^[\w.:@/+-]{1,200}$/;

const kind = z.object({
  type: z.string().optional(),
  modalities: z.object({ input: z.array(z.string()), output: z.array(z.string()) }),
  cost: z.record(z.string(), z.unknown()).nullish(),
  release_date: z.iso.date().optional().catch(undefined),
});

export function readCatalog(catalog: unknown, makers: Makers): Feed {
  const entries = Object.keys(makers).flatMap((maker) => modelsOf(catalog, maker));
  entries.sort(([a], [b]) => compareText(a, b));
  const format = formatOf(entries.map(([, raw]) => raw));
  const rows = new Map<string, Row>();
  const unreadable = new Map<string, string>();
  const unselected: string[] = [];

  for (const [id, raw] of entries) {
    if (!selects(makers, id)) {
      const { data } = kind.safeParse(raw);
      if (data && isPricedTextChat(data)) unselected.push(id);
      continue;
    }
    if (!PLAIN_ID.test(id)) {
      unreadable.set(id.slice(0, 200), "the id is too long, or has characters that no model id has");
      continue;
    }
    try {
      const row = kind.parse(raw);
      if (!isPricedTextChat(row)) continue;
      rows.set(id, {
        tariff: canonical(format === "v2" ? readV2(raw) : readV1(raw)),
        released: row.release_date,
      });
    } catch (error) {
      // A RangeError is the stack overflow of a condition that is nested without end.
      if (!(error instanceof z.ZodError || error instanceof RangeError)) throw error;
      unreadable.set(id, causeOf(error));
    }
  }
  return { format, rows, unreadable, unselected, listed: entries.map(([id]) => id) };
}

function modelsOf(catalog: unknown, maker: string): [string, unknown][] {
  const provider = isRecord(catalog) ? catalog[maker] : undefined;
  if (!isRecord(provider) || !isRecord(provider.models)) return [];
  // The feed has had an id with a trailing space.
  return Object.entries(provider.models).map(([id, raw]) => [`${maker}/${id.trim()}`, raw]);
}

/** The format of most rows. Neither feed states its own. */
function formatOf(rows: readonly unknown[]): Feed["format"] {
  const withCostKey = (key: string): number =>
    rows.filter((row) => isRecord(row) && isRecord(row.cost) && key in row.cost).length;
  const [v1, v2] = [withCostKey("input"), withCostKey("text")];
  if (v1 + v2 === 0)
    throw new InputError("This is no models.dev catalog: it has no price for any listed maker");
  return v1 > v2 ? "v1" : "v2";
}

function isPricedTextChat({ type, modalities, cost }: z.infer<typeof kind>): boolean {
  if (!cost || (type ?? "chat") !== "chat") return false;
  const billsAudio =
    cost.output_audio !== undefined || (isRecord(cost.audio) && cost.audio.output !== undefined);
  if (billsAudio || !modalities.input.includes("text") || !modalities.output.includes("text")) return false;
  // In a row with no type, an image model's output rate is that of its images.
  return modalities.output.every(
    (output) => output === "text" || (type === "chat" && output.startsWith("image")),
  );
}

function causeOf(error: z.ZodError | RangeError): string {
  if (error instanceof RangeError) return "it is nested too deeply";
  const { path, message } = error.issues[0]!;
  return `${path.length > 0 ? `${z.core.toDotPath(path)}: ` : ""}${message}`.slice(0, 300);
}
