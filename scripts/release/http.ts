import { EnvHttpProxyAgent, interceptors, request } from "undici";
import { z } from "zod";
import { errorText } from "../text.ts";
import { pauseMs } from "./pause.ts";

const TIMEOUT_MS = 60_000;

const dispatcher = new EnvHttpProxyAgent({ headersTimeout: TIMEOUT_MS, bodyTimeout: TIMEOUT_MS }).compose(
  // Never POST: one whose answer was lost may have had its effect.
  interceptors.retry({ methods: ["GET", "PATCH"], minTimeout: pauseMs(2), maxTimeout: pauseMs(60) }),
  interceptors.redirect({ maxRedirections: 3 }),
);

export interface Call {
  readonly method: "GET" | "POST" | "PATCH";
  readonly url: string;
  readonly headers?: Record<string, string>;
  readonly json?: unknown;
}

export class HttpError extends Error {
  /** Undefined when there was no answer. */
  readonly status: number | undefined;
  /** The service itself said 404, in JSON. A proxy's error page says nothing about what exists. */
  readonly notFound: boolean;

  constructor(call: Call, status: number | undefined, detail: string) {
    super(`${call.method} ${call.url} ${status ? `answered ${status}` : "failed"}: ${detail.slice(0, 300)}`);
    this.status = status;
    this.notFound = status === 404 && detail.trimStart().startsWith("{");
  }
}

/** The body of a successful answer. */
export async function fetchBytes(call: Call): Promise<Buffer> {
  let status: number;
  let bytes: Buffer;
  try {
    const answer = await request(call.url, {
      dispatcher,
      method: call.method,
      headers: { "user-agent": "price-release", "content-type": "application/json", ...call.headers },
      body: JSON.stringify(call.json),
    });
    status = answer.statusCode;
    bytes = Buffer.from(await answer.body.arrayBuffer());
  } catch (error) {
    throw new HttpError(call, (error as { statusCode?: number }).statusCode, errorText(error));
  }
  if (status >= 300) throw new HttpError(call, status, bytes.toString());
  return bytes;
}

/** An empty body is read as `undefined`. */
export async function fetchJson<T>(call: Call, schema: z.ZodType<T>): Promise<T> {
  const text = (await fetchBytes(call)).toString();
  try {
    return schema.parse(text === "" ? undefined : JSON.parse(text));
  } catch (error) {
    const cause = error instanceof z.ZodError ? z.prettifyError(error) : errorText(error);
    throw new Error(`${call.method} ${call.url} gave an answer that cannot be understood: ${cause}`);
  }
}

/** For `.catch()`: only a clear 404 means absent. */
export function absentIfNotFound(error: unknown): undefined {
  if (error instanceof HttpError && error.notFound) return undefined;
  throw error;
}
