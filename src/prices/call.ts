/** What a caller says about one request, and the checks that it must pass. */
import { CATEGORIES, type Tokens } from "./tariff.ts";
import { describe, isRecord } from "./values.ts";

export interface Request {
  readonly tokens: Tokens;
  /** When the call was made, as a Date or epoch milliseconds. Now by default. */
  readonly at?: Date | number | undefined;
  /** A mode's name or its service tier. `default`, `standard` and `auto` mean none. */
  readonly mode?: string | undefined;
  /** The inference region, for makers that charge by it. */
  readonly region?: string | undefined;
  /** Whether the model ran in thinking mode. By default, whether it used reasoning tokens. */
  readonly thinking?: boolean | undefined;
}

const KNOWN_CATEGORIES: ReadonlySet<string> = /* @__PURE__ */ new Set(CATEGORIES);
const LARGEST_EPOCH_MS = 8.64e15;

export function checkRequest({ tokens, at, mode, region }: Request): void {
  checkTokens(tokens);
  if (at !== undefined) checkTime(at);
  checkOptionalText("mode", mode);
  checkOptionalText("region", region);
}

export function checkOptionalText(name: string, value: unknown): void {
  if (value !== undefined && typeof value !== "string") {
    throw new TypeError(`${name} must be a string, not ${describe(value)}`);
  }
}

function checkTokens(tokens: unknown): void {
  // A Map, or a promise that was not awaited, has no keys and would cost nothing.
  if (!isRecord(tokens) || Symbol.toStringTag in tokens)
    throw new TypeError(`tokens must be an object of counts, not ${describe(tokens)}`);
  for (const key in tokens) {
    if (!KNOWN_CATEGORIES.has(key)) {
      throw new TypeError(`tokens has the unknown key ${describe(key)}; use ${CATEGORIES.join(", ")}`);
    }
    const count = tokens[key];
    if (count !== undefined && !isCount(count)) {
      throw new RangeError(`tokens.${key} must be a whole number of 0 or more, not ${describe(count)}`);
    }
  }
}

export function isCount(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) >= 0;
}

function checkTime(at: unknown): void {
  const ms = at instanceof Date ? at.getTime() : at;
  if (typeof ms !== "number" || !(Math.abs(ms) <= LARGEST_EPOCH_MS)) {
    throw new RangeError(`at must be a valid Date or epoch milliseconds, not ${describe(at)}`);
  }
  // APIs report times in seconds. Read as milliseconds they fall in early 1970 and miss every dated price.
  if (ms >= 1e9 && ms < 1e10)
    throw new RangeError(`at (${ms}) looks like epoch seconds; multiply it by 1000`);
}
