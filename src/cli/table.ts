/** One very long id overflows its own row, and does not push every row off the screen. */
const WIDEST_COLUMN = 48;

/** Lays rows out in columns: the first to the left, and the figures after it to the right. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths = (rows[0] ?? []).map((_, column) =>
    Math.min(WIDEST_COLUMN, Math.max(...rows.map((row) => row[column]!.length))),
  );
  return rows.map((row) =>
    row
      .map((cell, column) => (column === 0 ? cell.padEnd(widths[0]!) : cell.padStart(widths[column]!)))
      .join("  "),
  );
}

export function countText(count: number): string {
  return count.toLocaleString("en-US");
}
