/** Recognises which API a response is from. */
import { fromAiSdk } from "./ai-sdk.ts";
import { fromAnthropic } from "./anthropic.ts";
import { fromBedrock } from "./bedrock.ts";
import { type Usage, valueAt } from "./fields.ts";
import { fromGemini } from "./gemini.ts";
import { fromOpenAIChat, fromOpenAIResponses } from "./openai.ts";
import { fromOpenCode } from "./opencode.ts";

/** With whatever the response says of its model and time. */
export interface ResponseUsage extends Usage {
  readonly model?: string;
  readonly provider?: string;
  readonly at?: number;
}

type Reader = (value: never) => Usage;

/**
 * Each reader, with the keys that mark its API: in the usage object, or with a leading `^` in the response.
 * The first match wins. With plain input and output counts alone, the APIs agree.
 */
const READERS: readonly (readonly [Reader, ...marks: string[]])[] = [
  [fromGemini, "promptTokenCount"],
  [fromOpenAIChat, "prompt_tokens"],
  [fromOpenCode, "cache.read"],
  [fromAiSdk, "inputTokenDetails", "cachedInputTokens", "^providerMetadata", "^steps"],
  [fromBedrock, "cacheWriteInputTokens", "cacheDetails", "^metrics.latencyMs"],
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

/** Reads a response of any supported API, or its usage object. Throws on a shape that it does not know. */
export function fromResponse(response: unknown): ResponseUsage {
  const first = (...paths: string[]): unknown =>
    paths.map((path) => valueAt(response, path)).find((value) => value !== undefined);
  const usage = first("usage", "usageMetadata", "tokens") ?? response;
  const has = (mark: string): boolean =>
    (mark.startsWith("^") ? valueAt(response, mark.slice(1)) : valueAt(usage, mark)) !== undefined;
  const reader = READERS.find(([, ...marks]) => marks.some(has))?.[0];
  if (!reader) throw new TypeError("No token usage of a known API was found");

  const model = first("model.id", "model.modelId", "model", "modelVersion", "modelId", "response.modelId");
  const provider = first("model.providerID");
  const at = timeOf(first("created", "created_at", "createTime", "time.created", "response.timestamp"));
  return {
    ...reader(response as never),
    ...(typeof model === "string" && { model }),
    ...(typeof provider === "string" && { provider }),
    ...(at !== undefined && { at }),
  };
}

/** From seconds, milliseconds or a date. Some hosts write 0 for "no time". */
function timeOf(time: unknown): number | undefined {
  if (typeof time === "number") return time > 0 ? time * (time < 1e11 ? 1000 : 1) : undefined;
  return typeof time === "string" || time instanceof Date ? new Date(time).getTime() : undefined;
}
