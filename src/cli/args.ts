/** Reads the arguments that commands share. */
import { parseArgs } from "node:util";
import { UsageError } from "./context.ts";

export interface Args<Name extends string> {
  readonly values: { readonly [N in Name]?: string };
  readonly positionals: readonly string[];
}

export const CALL_OPTIONS = ["provider", "mode", "region", "at"] as const;

/** Every option takes a value, once. */
export function readArgs<Name extends string>(args: string[], names: readonly Name[]): Args<Name> {
  const options = Object.fromEntries(names.map((name) => [name, { type: "string" } as const]));
  const { tokens, positionals } = parseArgs({ args, options, tokens: true, strict: false });
  const values: { [N in Name]?: string } = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const name = names.find((known) => known === token.name);
    if (!name) throw new UsageError(`${token.rawName} is not an option of this command; see --help`);
    if (!token.value || token.value.startsWith("--")) throw new UsageError(`${token.rawName} needs a value`);
    if (name in values) throw new UsageError(`${token.rawName} is given twice`);
    values[name] = token.value;
  }
  return { values, positionals };
}

export function oneModel(positionals: readonly string[], command: string): string {
  const [model, extra] = positionals;
  if (model === undefined) throw new UsageError(`name a model, as in "token-tariff ${command} gpt-5"`);
  if (extra !== undefined)
    throw new UsageError(`"${extra}" was not expected; put quotes around an id with spaces`);
  return model;
}

export function readCount(option: string, text: string): number {
  const [, digits, suffix] =
    /^((?:\d+|\d{1,3}(?:[,_]\d{3})+)(?:\.\d+(?=[km]))?)([km]?)$/.exec(text.trim().toLowerCase()) ?? [];
  // An exponent keeps 1.1k at exactly 1100.
  const count = Number(`${digits?.replace(/[,_]/g, "")}e${suffix === "m" ? 6 : suffix === "k" ? 3 : 0}`);
  if (!Number.isSafeInteger(count)) {
    throw new UsageError(
      `--${option} must be a whole number of tokens, such as 800, 12k or 1.5m, not "${text}"`,
    );
  }
  return count;
}

export function readTime(text: string | undefined): number | undefined {
  if (text === undefined) return undefined;
  const [, day, time = "00:00", zone = "Z"] =
    /^(2\d{3}-\d\d-\d\d)(?:[T ]([\d:.]+)(Z|[+-]\d\d:\d\d)?)?$/.exec(text) ?? [];
  const at = Date.parse(`${day}T${time}${zone}`);
  // Date.parse rolls 30 February over into March.
  if (Number.isNaN(at) || !new Date(day!).toISOString().startsWith(day!)) {
    throw new UsageError(`--at must be a time such as 2026-10-27 or 2026-10-27T02:00, not "${text}"`);
  }
  return at;
}
