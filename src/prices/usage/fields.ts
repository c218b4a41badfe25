/** What the usage readers share. A count that is wrong, or missing where it is required, is an error. */
import { isCount } from "../call.ts";
import type { Category } from "../tariff.ts";
import { describe, isRecord } from "../values.ts";

/** Ready to spread into a call: `cost({ model, ...usage })`. */
export interface Usage {
  readonly tokens: Readonly<Record<Category, number>>;
  /** The service tier or speed, where the response names one. */
  readonly mode?: string;
  readonly region?: string;
}

export interface Fields {
  has(path: string): boolean;
  /** An optional count; absent and `null` are 0. */
  count(path: string): number;
  required(path: string): number;
  text(path: string): string | undefined;
  /** A total without the parts that it includes. */
  without(totalPath: string, ...parts: number[]): number;
  fail(cause: string): never;
}

/** Reads dotted paths in `value[key]` if `value` is a whole response, and otherwise in `value`. */
export function fieldsOf(api: string, value: unknown, key?: string): Fields {
  const fail = (cause: string): never => {
    throw new TypeError(`Not a usage object of ${api}: ${cause}`);
  };
  const usage = key !== undefined && isRecord(value) && key in value ? value[key] : value;
  if (!isRecord(usage)) fail(`it is ${describe(usage)}`);

  const get = (path: string): unknown => {
    let found = usage;
    for (const part of path.split(".")) {
      if (found == null) return undefined;
      found = isRecord(found) ? found[part] : fail(`${path} cannot be read from ${describe(found)}`);
    }
    return found ?? undefined;
  };
  const required = (path: string): number => {
    const count = get(path);
    return isCount(count)
      ? count
      : fail(`${path} is ${count === undefined ? "missing" : `${describe(count)}, not a count`}`);
  };
  return {
    has: (path) => get(path) !== undefined,
    count: (path) => (get(path) === undefined ? 0 : required(path)),
    required,
    text(path) {
      const text = get(path);
      return text === undefined || typeof text === "string"
        ? text
        : fail(`${path} is ${describe(text)}, not a name`);
    },
    without(totalPath, ...parts) {
      const rest = parts.reduce((left, part) => left - part, required(totalPath));
      return rest >= 0 ? rest : fail(`${totalPath} is less than the counts that it includes`);
    },
    fail,
  };
}

export function usageOf(tokens: Partial<Usage["tokens"]>, mode?: string, region?: string): Usage {
  return {
    tokens: { input: 0, output: 0, reasoning: 0, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0, ...tokens },
    ...(mode && { mode }),
    ...(region && { region }),
  };
}
