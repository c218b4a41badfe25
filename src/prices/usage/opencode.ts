import { fieldsOf, type Usage, usageOf, type UsageOr } from "./fields.ts";

/** OpenCode 2's counts are disjoint already. */
export interface OpenCodeTokens {
  readonly input: number;
  readonly output: number;
  readonly reasoning: number;
  readonly cache: { readonly read: number; readonly write: number };
}

/** Takes an OpenCode message or its `tokens`. */
export function fromOpenCode(value: UsageOr<"tokens", OpenCodeTokens>): Usage {
  const usage = fieldsOf("OpenCode", value, "tokens");
  return usageOf({
    input: usage.required("input"),
    output: usage.required("output"),
    reasoning: usage.required("reasoning"),
    cacheRead: usage.required("cache.read"),
    cacheWrite: usage.required("cache.write"),
  });
}
