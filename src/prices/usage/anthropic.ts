/** Anthropic's input count leaves the cache out, and its output count includes thinking. */
import {
  type Count,
  type Fields,
  fieldsOf,
  splitOutput,
  type Usage,
  usageOf,
  type UsageOr,
} from "./fields.ts";

export interface AnthropicUsage {
  readonly input_tokens: number;
  readonly output_tokens: number;
  readonly cache_read_input_tokens?: Count;
  readonly cache_creation_input_tokens?: Count;
  readonly cache_creation?:
    | { readonly ephemeral_5m_input_tokens?: Count; readonly ephemeral_1h_input_tokens?: Count }
    | null
    | undefined;
  readonly output_tokens_details?: { readonly thinking_tokens?: Count } | null | undefined;
  readonly service_tier?: string | null | undefined;
  readonly speed?: string | null | undefined;
  readonly inference_geo?: string | null | undefined;
}

const API = "Anthropic Messages";

/** Takes a message or its `usage`. */
export function fromAnthropic(value: UsageOr<"usage", AnthropicUsage>): Usage {
  const usage = fieldsOf(API, value, "usage");
  usage.refuse(
    "input_tokens_details",
    "input_token_details",
    "cached_input_tokens",
    "cache_write_input_tokens",
  );

  // A compaction's tokens are billed but left out of the top-level counts.
  const parts = [usage];
  for (const iteration of usage.list("iterations").map((each) => fieldsOf(API, each))) {
    const type = iteration.text("type");
    if (type === "compaction") parts.push(iteration);
    else if (type !== "message") usage.fail("it spans several models, so price each of its iterations");
  }
  const sum = (countOf: (part: Fields) => number): number =>
    parts.reduce((total, part) => total + countOf(part), 0);

  const speed = usage.text("speed");
  const tier = usage.text("service_tier");
  const region = usage.text("inference_geo");
  return usageOf(
    {
      input: sum((part) => part.required("input_tokens")),
      ...splitOutput(
        sum((part) => part.required("output_tokens")),
        usage.count("output_tokens_details.thinking_tokens"),
        0,
      ),
      cacheRead: sum((part) => part.count("cache_read_input_tokens")),
      cacheWrite: sum((part) =>
        part.has("cache_creation_input_tokens")
          ? part.without("cache_creation_input_tokens", hourWrites(part))
          : part.count("cache_creation.ephemeral_5m_input_tokens"),
      ),
      cacheWrite1h: sum(hourWrites),
    },
    // Both at once make a name that no tariff has, so that the call is unpriced and not mispriced.
    [speed, tier].filter((name) => name && name !== "standard").join("+") || (speed ?? tier),
    region === "not_available" ? undefined : region,
  );
}

function hourWrites(usage: Fields): number {
  return usage.count("cache_creation.ephemeral_1h_input_tokens");
}
