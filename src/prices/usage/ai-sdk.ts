/** The Vercel AI SDK. Version 6 includes the cache in its input count; version 5 passes on each provider's habit. */
import { type AnthropicUsage, fromAnthropic } from "./anthropic.ts";
import { type BedrockUsage, fromBedrock } from "./bedrock.ts";
import {
  type Count,
  type Fields,
  fieldsOf,
  splitOutput,
  type Usage,
  usageOf,
  type UsageOr,
  valueAt,
} from "./fields.ts";
import { geminiMode } from "./gemini.ts";

export interface AiSdkUsage {
  readonly inputTokens: Count;
  readonly outputTokens: Count;
  readonly totalTokens?: Count;
  readonly inputTokenDetails?: {
    readonly noCacheTokens?: Count;
    readonly cacheReadTokens?: Count;
    readonly cacheWriteTokens?: Count;
  };
  readonly outputTokenDetails?: { readonly textTokens?: Count; readonly reasoningTokens?: Count };
  readonly cachedInputTokens?: Count;
  readonly reasoningTokens?: Count;
  readonly raw?: unknown;
}

const API = "the AI SDK";

/** Takes a result, a step, or the `usage` of either. A result or step also gives the tier and version 5's writes. */
export function fromAiSdk(value: UsageOr<"usage", AiSdkUsage>): Usage {
  const result = fieldsOf(API, value);
  if (result.list("steps").length > 1) result.fail("it has several steps, so price each of them");
  const usage = fieldsOf(API, value, "usage");
  usage.refuse(
    "cacheReadInputTokens",
    "cacheWriteInputTokens",
    "cacheCreationInputTokens",
    "inputTokensDetails",
  );

  // The provider's own object has what the SDK's lacks: cache lifetimes, speed and region.
  const raw =
    valueAt(valueAt(value, "usage") ?? value, "raw") ?? valueAt(value, "providerMetadata.anthropic.usage");
  const provided = providerUsage(raw);
  const mode =
    provided?.mode ??
    result.text("providerMetadata.openai.serviceTier") ??
    geminiMode(result.text("providerMetadata.google.serviceTier"));
  const { cacheWrite: written, ...tokens } = usage.has("inputTokenDetails")
    ? countsOf6(usage)
    : countsOf5(usage, result);
  const cacheWrite1h = Math.min(written, provided?.tokens.cacheWrite1h ?? 0);
  return usageOf({ ...tokens, cacheWrite: written - cacheWrite1h, cacheWrite1h }, mode, provided?.region);
}

type Counts = Omit<Usage["tokens"], "cacheWrite1h">;

function countsOf6(usage: Fields): Counts {
  const cacheRead = usage.count("inputTokenDetails.cacheReadTokens");
  const cacheWrite = usage.count("inputTokenDetails.cacheWriteTokens");
  return {
    input: usage.without("inputTokens", cacheRead, cacheWrite),
    ...splitOutput(usage.required("outputTokens"), usage.count("outputTokenDetails.reasoningTokens"), 0),
    cacheRead,
    cacheWrite,
  };
}

function countsOf5(usage: Fields, result: Fields): Counts {
  const input = usage.required("inputTokens");
  const output = usage.required("outputTokens");
  const cacheRead = usage.count("cachedInputTokens");
  const reasoning = usage.count("reasoningTokens");
  const cacheIsApart =
    result.has("providerMetadata.anthropic") || result.has("providerMetadata.bedrock") || cacheRead > input;
  return {
    input: cacheIsApart ? input : input - cacheRead,
    ...splitOutput(output, reasoning, Math.min(reasoning, usage.count("totalTokens") - input - output)),
    cacheRead,
    cacheWrite:
      result.count("providerMetadata.anthropic.cacheCreationInputTokens") ||
      result.count("providerMetadata.bedrock.usage.cacheWriteInputTokens"),
  };
}

function providerUsage(raw: unknown): Usage | undefined {
  const has = (path: string): boolean => valueAt(raw, path) !== undefined;
  if (has("cacheDetails")) return fromBedrock(raw as BedrockUsage);
  const isAnthropic = ["cache_creation", "speed", "inference_geo", "cache_creation_input_tokens"].some(has);
  return isAnthropic && has("input_tokens") && has("output_tokens")
    ? fromAnthropic(raw as AnthropicUsage)
    : undefined;
}
