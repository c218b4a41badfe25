/** Gemini's prompt count includes the cache but not tool results, and its candidates count leaves thoughts out. */
import { type Count, fieldsOf, splitOutput, type Usage, usageOf, type UsageOr } from "./fields.ts";

export interface GeminiUsage {
  readonly promptTokenCount?: Count;
  readonly cachedContentTokenCount?: Count;
  readonly toolUsePromptTokenCount?: Count;
  readonly candidatesTokenCount?: Count;
  readonly responseTokenCount?: Count;
  readonly thoughtsTokenCount?: Count;
  readonly totalTokenCount?: Count;
  readonly serviceTier?: string | undefined;
  /** Vertex AI */
  readonly trafficType?: string | undefined;
}

/** Takes a `generateContent` response or its `usageMetadata`. */
export function fromGemini(value: UsageOr<"usageMetadata", GeminiUsage>): Usage {
  const usage = fieldsOf("Gemini", value, "usageMetadata");
  const cacheRead = usage.count("cachedContentTokenCount");
  const prompt = usage.required("promptTokenCount") + usage.count("toolUsePromptTokenCount");
  // The Live API has another name for it.
  const output = usage.count("candidatesTokenCount") + usage.count("responseTokenCount");
  const thoughts = usage.count("thoughtsTokenCount");
  // A total with no room for the thoughts means that the output count includes them. Room beyond them is
  // tool results, whose own count some SDKs drop.
  const room = usage.has("totalTokenCount") ? usage.count("totalTokenCount") - prompt - output : thoughts;
  const input =
    usage.without("promptTokenCount", cacheRead) +
    usage.count("toolUsePromptTokenCount") +
    Math.max(0, room - thoughts);
  const tier =
    usage.text("serviceTier") ??
    fieldsOf("Gemini", value).text("serviceTier") ??
    /^ON_DEMAND_(.+)/.exec(usage.text("trafficType") ?? "")?.[1];
  return usageOf(
    { input, ...splitOutput(output, thoughts, Math.min(room, thoughts)), cacheRead },
    geminiMode(tier),
  );
}

export function geminiMode(tier: string | undefined): string | undefined {
  const mode = tier?.toLowerCase().replace(/^service_tier_/, "");
  return mode === "unspecified" ? undefined : mode;
}
