/** Recognises which API a response is from. */
import { fromAiSdk } from "./ai-sdk.ts";
import { type Usage, valueAt } from "./fields.ts";
import { fromOpenCode } from "./opencode.ts";
import { type Marked, PROVIDERS, readMarked } from "./recognise.ts";

/** With whatever the response says of its model and time. */
export interface ResponseUsage extends Usage {
  readonly model?: string;
  readonly provider?: string;
  readonly at?: number;
}

/** Tried before the providers, since they reuse those providers' keys. */
const FRAMEWORKS: readonly Marked[] = [
  [fromOpenCode, "cache.read"],
  [fromAiSdk, "inputTokenDetails", "cachedInputTokens", "^providerMetadata", "^totalUsage"],
];

/** Reads a response of any supported API, or its usage object. Throws on a shape that it does not know. */
export function fromResponse(response: unknown): ResponseUsage {
  const first = (...paths: string[]): unknown =>
    paths.map((path) => valueAt(response, path)).find((value) => value !== undefined);
  const usage = readMarked(response, FRAMEWORKS) ?? readMarked(response, PROVIDERS);
  if (!usage) throw new TypeError("No token usage of a known API was found");

  const model = first("model.id", "model.modelId", "model", "modelVersion", "modelId", "response.modelId");
  const provider = first("model.providerID");
  const at = timeOf(first("created", "created_at", "createTime", "time.created", "response.timestamp"));
  return {
    ...usage,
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
