/** Bedrock's input count leaves the cache out. It does not count reasoning apart. */
import { type Count, fieldsOf, type Usage, usageOf, type UsageOr, valueAt } from "./fields.ts";

export interface BedrockUsage {
  readonly inputTokens: Count;
  readonly outputTokens: Count;
  readonly totalTokens?: Count;
  readonly cacheReadInputTokens?: Count;
  readonly cacheWriteInputTokens?: Count;
  readonly cacheDetails?:
    | readonly { readonly ttl: string | undefined; readonly inputTokens: Count }[]
    | undefined;
}

const API = "Bedrock Converse";

/** Takes a Converse response, its stream's `metadata`, or the `usage` of either. */
export function fromBedrock(value: UsageOr<"usage", BedrockUsage>): Usage {
  const usage = fieldsOf(API, value, "usage");
  usage.refuse("inputTokenDetails", "inputTokensDetails", "cachedInputTokens", "cacheCreationInputTokens");
  const cacheWrite1h = usage
    .list("cacheDetails")
    .filter((detail) => valueAt(detail, "ttl") === "1h")
    .reduce((total: number, detail) => total + fieldsOf(API, detail).required("inputTokens"), 0);

  const response = fieldsOf(API, value);
  const optimized = response.text("performanceConfig.latency") === "optimized";
  return usageOf(
    {
      input: usage.required("inputTokens"),
      output: usage.required("outputTokens"),
      cacheRead: usage.count("cacheReadInputTokens"),
      cacheWrite: usage.has("cacheWriteInputTokens")
        ? usage.without("cacheWriteInputTokens", cacheWrite1h)
        : 0,
      cacheWrite1h,
    },
    optimized ? "latency-optimized" : response.text("serviceTier.type"),
  );
}
