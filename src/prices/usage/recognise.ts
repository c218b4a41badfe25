/** Tells the providers' own usage objects apart by their keys. */
import { fromAnthropic } from "./anthropic.ts";
import { fromBedrock } from "./bedrock.ts";
import { type Usage, valueAt } from "./fields.ts";
import { fromGemini } from "./gemini.ts";
import { fromOpenAIChat, fromOpenAIResponses } from "./openai.ts";

/** A reader, with the keys that mark its API: in the usage object, or with a leading `^` in the response. */
export type Marked = readonly [read: (value: never) => Usage, ...marks: string[]];

/** The first match wins. With plain input and output counts alone, the APIs agree. */
export const PROVIDERS: readonly Marked[] = [
  [fromGemini, "promptTokenCount"],
  [fromOpenAIChat, "prompt_tokens"],
  [
    fromBedrock,
    "cacheWriteInputTokens",
    "cacheDetails",
    "^metrics.latencyMs",
    "^serviceTier.type",
    "^performanceConfig",
  ],
  [fromOpenAIResponses, "input_tokens_details", "output_tokens_details.reasoning_tokens"],
  [
    fromAnthropic,
    "cache_creation_input_tokens",
    "cache_read_input_tokens",
    "cache_creation",
    "speed",
    "inference_geo",
    "iterations",
  ],
  [fromOpenAIResponses, "input_tokens"],
];

/** Nothing if no reader's marks are there. */
export function readMarked(response: unknown, readers: readonly Marked[]): Usage | undefined {
  const usage =
    valueAt(response, "usage") ??
    valueAt(response, "usageMetadata") ??
    valueAt(response, "tokens") ??
    response;
  const has = (mark: string): boolean =>
    (mark.startsWith("^") ? valueAt(response, mark.slice(1)) : valueAt(usage, mark)) !== undefined;
  return readers.find(([, ...marks]) => marks.some(has))?.[0](response as never);
}
