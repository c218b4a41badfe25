/** `token-tariff/prices`. Nothing here touches a file, the network or a Node API. */
export type { ModelId } from "../prices.generated.ts";
export { cost, costWithTariff, createLookup, findModel, listModels, snapshotDate } from "./bundled.ts";
export type { LookupOptions } from "./bundled.ts";
export type { Request } from "./call.ts";
export type { AnyModelId, Call, FoundModel, Lookup, ModelInfo } from "./lookup.ts";
export { formatMoney, formatRate, formatUsd } from "./money.ts";
export type * from "./result.ts";
export { CATEGORIES } from "./tariff.ts";
export type * from "./tariff.ts";
export { printable } from "./values.ts";
export { type AiSdkUsage, fromAiSdk } from "./usage/ai-sdk.ts";
export { type AnthropicUsage, fromAnthropic } from "./usage/anthropic.ts";
export { type BedrockUsage, fromBedrock } from "./usage/bedrock.ts";
export { fromGemini, type GeminiUsage } from "./usage/gemini.ts";
export {
  fromOpenAIChat,
  fromOpenAIResponses,
  type OpenAIChatUsage,
  type OpenAIResponsesUsage,
} from "./usage/openai.ts";
export { fromResponse, type ResponseUsage } from "./usage/response.ts";
export type { Usage } from "./usage/fields.ts";
export { fromOpenCode, type OpenCodeTokens } from "./usage/opencode.ts";
