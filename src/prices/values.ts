/** Helpers for values that come from outside. */

export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Replaces control and invisible formatting characters, so that text is safe to show in a terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu, "\uFFFD");
}

/** A bad value, briefly, for an error message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return `"${printable(value.slice(0, 80))}"`;
  if (Array.isArray(value)) return "a list";
  return isRecord(value) && !(value instanceof Date) ? "an object" : String(value);
}
