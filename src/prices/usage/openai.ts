/** OpenAI's two APIs, and the many that copy them. The prompt count includes cache reads and writes. */
import {
  type Count,
  type Fields,
  fieldsOf,
  splitOutput,
  type Usage,
  usageOf,
  type UsageOr,
} from "./fields.ts";

interface InputDetails {
  readonly cached_tokens?: Count;
  readonly cache_write_tokens?: Count;
}

export interface OpenAIChatUsage {
  readonly prompt_tokens: number;
  readonly completion_tokens: number;
  readonly total_tokens?: Count;
  readonly prompt_tokens_details?: InputDetails | null | undefined;
  readonly completion_tokens_details?: { readonly reasoning_tokens?: Count } | null | undefined;
  /** DeepSeek */
  readonly prompt_cache_hit_tokens?: Count;
}

export interface OpenAIResponsesUsage {
  readonly input_tokens: number;
  readonly output_tokens: number;
  readonly total_tokens?: Count;
  readonly input_tokens_details?: InputDetails | null | undefined;
  readonly output_tokens_details?: { readonly reasoning_tokens?: Count } | null | undefined;
}

/** Chat Completions, also as DeepSeek, xAI and OpenRouter answer. Pass the whole response to keep its tier. */
export function fromOpenAIChat(
  value: UsageOr<"usage", OpenAIChatUsage | { promptTokens: number; completionTokens: number }>,
): Usage {
  return read("OpenAI Chat Completions", value, "prompt_tokens", "completion_tokens");
}

/** The Responses API. Pass the whole response to keep its tier. */
export function fromOpenAIResponses(
  value: UsageOr<"usage", OpenAIResponsesUsage | { inputTokens: number; outputTokens: number }>,
): Usage {
  return read("OpenAI Responses", value, "input_tokens", "output_tokens", [
    "cache_read_input_tokens",
    "cache_creation_input_tokens",
    "cache_write_input_tokens",
    "cached_input_tokens",
    "input_token_details",
    "cache_details",
  ]);
}

function read(
  api: string,
  value: unknown,
  input: string,
  output: string,
  foreign: readonly string[] = [],
): Usage {
  const usage = fieldsOf(api, value, "usage");
  usage.refuse(...foreign);
  // After OpenAI's own names come those of DeepSeek, Moonshot and proxies in front of Claude.
  const cacheRead = firstCount(
    usage,
    `${input}_details.cached_tokens`,
    "prompt_cache_hit_tokens",
    "cached_tokens",
    "cache_read_input_tokens",
  );
  const cacheWrite = firstCount(usage, `${input}_details.cache_write_tokens`, "cache_creation_input_tokens");
  const reasoning = firstCount(usage, `${output}_details.reasoning_tokens`, "reasoning_tokens");

  const cached = cacheRead + cacheWrite;
  const surplus = usage.count("total_tokens") - usage.required(input) - usage.required(output);
  // xAI has also reported a prompt count that leaves the cached tokens out.
  const cacheIsApart =
    cached > 0 && surplus !== reasoning && (surplus === cached || surplus === cached + reasoning);
  // Perplexity counts reasoning outside even the total.
  const outsideTotal = usage.has("citation_tokens") && surplus <= 0 ? reasoning : 0;
  const tier = fieldsOf(api, value).text("service_tier") ?? usage.text("service_tier");
  return usageOf(
    {
      input: usage.without(input, cacheIsApart ? 0 : cached),
      ...splitOutput(
        usage.required(output),
        reasoning,
        outsideTotal || surplus - (cacheIsApart ? cached : 0),
      ),
      cacheRead,
      cacheWrite,
    },
    // Groq's name for the standard tier.
    tier === "on_demand" ? undefined : tier,
  );
}

function firstCount(usage: Fields, ...paths: string[]): number {
  return paths.map((path) => usage.count(path)).find((count) => count > 0) ?? 0;
}
