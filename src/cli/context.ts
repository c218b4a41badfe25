/** What a command is given, and how it answers. All output passes through here, so no control character escapes. */
import type { Lookup } from "../prices/index.ts";
import { printable, printableJson } from "../prices/values.ts";

export const EXIT = { ok: 0, noPrice: 1, badInput: 2 } as const;

/** Bad arguments, or a file that cannot be read. */
export class UsageError extends Error {}

export interface Context {
  readonly lookup: Lookup;
  /** Nothing if standard input is a terminal. */
  readonly stdin: () => AsyncIterable<Uint8Array> | undefined;
  readonly out: (text: string) => void;
  readonly err: (text: string) => void;
}

export interface Answer {
  readonly exitCode: number;
  readonly json: unknown;
  readonly lines: readonly string[];
}

export function asText(lines: readonly string[]): string {
  return lines.map((line) => `${printable(line).trimEnd()}\n`).join("");
}

export function asJson(value: unknown): string {
  return `${printableJson(value)}\n`;
}
