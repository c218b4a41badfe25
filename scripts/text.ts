/** Keeps outside text, such as anything from the feed, inert wherever the scripts show it. */

/** One line for a log, a terminal or a commit message. */
export function plainText(text: string): string {
  return (
    text
      .replace(/[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]+/gu, " ")
      // The Actions runner obeys `##[command]` anywhere in a line, and `::command::` at its start.
      .replaceAll("##[", "## [")
      .replace(/^(\s*):(?=:)/, "$1: ")
  );
}

/** Prose in Markdown, a table cell included: no markup, link, mention or issue reference. */
export function markdownText(text: string): string {
  return (
    plainText(text)
      .replace(/[\\`*_[\]<>|~&$!]/g, "\\$&")
      // GitHub links these even when they are escaped; an empty comment splits them invisibly.
      .replace(/[@#](?=\w)|:(?=\/\/)|\bwww(?=\.)/gi, "$&<!---->")
  );
}

/** A code span in Markdown, a table cell included. */
export function markdownCode(text: string): string {
  return `\`${plainText(text).replaceAll("`", "'").replaceAll("|", "¦")}\``;
}

/** What went wrong, on one line. */
export function errorText(error: unknown): string {
  return plainText(error instanceof Error ? error.message : String(error));
}
