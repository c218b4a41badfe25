/** The Vercel AI SDK. Version 6 includes the cache in its input count; version 5 passes on each provider's habit. */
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
import { PROVIDERS, readMarked } from "./recognise.ts";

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

  const provided = providersOwn(value);
  const tier = (...providers: string[]): string | undefined =>
    providers.map((name) => result.text(`providerMetadata.${name}.serviceTier`)).find(Boolean);
  const mode = provided?.mode ?? tier("openai", "azure") ?? geminiMode(tier("google", "vertex"));
  const counted = usageOf(usage.has("inputTokenDetails") ? countsOf6(usage) : countsOf5(usage, result));
  // The SDK's counts drop what it does not know, such as cache lifetimes. But where it joined several
  // requests, the provider's object is of the last one only.
  const best = provided && sumOf(provided) >= sumOf(counted) ? provided : counted;
  return usageOf(best.tokens, mode, provided?.region);
}

function providersOwn(value: unknown): Usage | undefined {
  const places = [
    "usage.raw",
    "raw",
    "providerMetadata.anthropic.usage",
    "providerMetadata.google.usageMetadata",
    "providerMetadata.vertex.usageMetadata",
  ];
  return readMarked(places.map((path) => valueAt(value, path)).find(Boolean), PROVIDERS);
}

function sumOf({ tokens }: Usage): number {
  return Object.values(tokens).reduce((sum, count) => sum + count);
}

type Counts = Partial<Usage["tokens"]>;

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
  // Of the providers that leave the cache out, none reports a reasoning count.
  if (cacheRead > 0 && !cacheIsApart && !usage.has("reasoningTokens") && !result.has("providerMetadata")) {
    usage.fail(
      "only its providerMetadata shows whether inputTokens includes the cache, so pass the whole step",
    );
  }
  return {
    input: cacheIsApart ? input : input - cacheRead,
    ...splitOutput(output, reasoning, Math.min(reasoning, usage.count("totalTokens") - input - output)),
    cacheRead,
    cacheWrite:
      result.count("providerMetadata.anthropic.cacheCreationInputTokens") ||
      result.count("providerMetadata.bedrock.usage.cacheWriteInputTokens"),
  };
}
