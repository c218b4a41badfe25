/** Gets a catalog from a URL or a file, as parsed JSON. */
import { createReadStream } from "node:fs";
import { errorText } from "../text.ts";
import { InputError } from "./errors.ts";

export const V2_FEED = "https://models.dev/experimental/v2.0/api.json?type=chat";

export interface FetchLimits {
  /** After decompression. */
  readonly maxBytes: number;
  /** How long the server may be silent. */
  readonly idleMs: number;
  /** For all tries together. */
  readonly totalMs: number;
  readonly retries: number;
  /** It doubles with each retry. A Retry-After header replaces it. */
  readonly firstPauseMs: number;
}

const MB = 1024 * 1024;
const LIMITS: FetchLimits = {
  maxBytes: 128 * MB,
  idleMs: 30_000,
  totalMs: 600_000,
  retries: 4,
  firstPauseMs: 1000,
};

export function isUrl(source: string): boolean {
  return /^https?:\/\//i.test(source);
}

export async function fetchCatalog(
  source: string = V2_FEED,
  limits: Partial<FetchLimits> = {},
): Promise<unknown> {
  const applied = { ...LIMITS, ...limits };
  // A mirror's URL may carry a secret in its query or before its host.
  const shown = isUrl(source) ? source.replace(/\/\/[^/]*@/, "//").replace(/[?#].*/, "") : source;
  try {
    const file = (): Promise<string> =>
      textOf(applied.maxBytes, createReadStream(source, { highWaterMark: MB }));
    return parseBody(await (isUrl(source) ? download(source, applied) : file()));
  } catch (error) {
    // undici says only "fetch failed", and keeps the reason as the cause.
    const reason = errorText((error as Error).cause ?? error) || errorText(error);
    throw new InputError(`Cannot read the catalog at ${shown}: ${reason.replace(source, shown)}`);
  }
}

async function download(url: string, limits: FetchLimits): Promise<string> {
  // Loaded here, since it takes longer than a whole update from a file.
  const { EnvHttpProxyAgent, fetch, RetryAgent } = await import("undici");
  const { idleMs, totalMs } = limits;
  const agent = new EnvHttpProxyAgent({
    connectTimeout: idleMs,
    headersTimeout: idleMs,
    bodyTimeout: idleMs,
  });
  const dispatcher = new RetryAgent(agent, {
    maxRetries: limits.retries,
    minTimeout: limits.firstPauseMs,
    maxTimeout: totalMs,
    statusCodes: [429, ...Array.from({ length: 100 }, (_, index) => 500 + index)],
    errorCodes: NETWORK_ERRORS,
    throwOnError: false,
  });
  const signal = AbortSignal.timeout(totalMs);
  try {
    for (let restarts = 0; ; restarts++) {
      const response = await fetch(url, { dispatcher, signal });
      if (!response.ok) throw new Error(`the server answered HTTP ${response.status}`);
      try {
        return await textOf(limits.maxBytes, (response.body ?? []) as AsyncIterable<Uint8Array>);
      } catch (error) {
        // undici resumes a broken body only where the server offers ranges. Otherwise it ends in a TypeError.
        if (!(error instanceof TypeError)) throw error;
        if (restarts >= limits.retries) throw new Error("the answer was cut off on every try");
      }
    }
  } finally {
    await agent.destroy();
  }
}

/** undici's own list, with time-outs and passing DNS failures added. */
const NETWORK_ERRORS = [
  "ECONNRESET",
  "ECONNREFUSED",
  "ENOTFOUND",
  "ENETDOWN",
  "ENETUNREACH",
  "EHOSTDOWN",
  "EHOSTUNREACH",
  "EPIPE",
  "UND_ERR_SOCKET",
  "ETIMEDOUT",
  "EAI_AGAIN",
  "UND_ERR_CONNECT_TIMEOUT",
  "UND_ERR_HEADERS_TIMEOUT",
  "UND_ERR_BODY_TIMEOUT",
];

async function textOf(maxBytes: number, body: AsyncIterable<Uint8Array>): Promise<string> {
  const chunks: Uint8Array[] = [];
  let bytes = 0;
  for await (const chunk of body) {
    bytes += chunk.length;
    if (bytes > maxBytes) throw new Error(`it is larger than the limit of ${maxBytes / MB} MB`);
    chunks.push(chunk);
  }
  return new TextDecoder().decode(Buffer.concat(chunks));
}

function parseBody(body: string): unknown {
  if (!/\S/.test(body)) throw new Error("it is empty");
  if (/^\s*</.test(body))
    throw new Error("it is an HTML page, which is how models.dev answers an unknown path");
  try {
    return JSON.parse(body);
  } catch (error) {
    throw new Error(`it is cut off or not JSON (${errorText(error)})`);
  }
}
