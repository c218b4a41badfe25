/** Lays rows out in columns: the first `textColumns` to the left, and the figures after them to the right. */
export function table(rows: readonly (readonly string[])[], textColumns: number = 1): string[] {
  const widths: number[] = [];
  for (const row of rows)
    row.forEach((cell, column) => (widths[column] = Math.max(widths[column] ?? 0, cell.length)));
  return rows.map((row) =>
    row
      .map((cell, column) =>
        column < textColumns ? cell.padEnd(widths[column]!) : cell.padStart(widths[column]!),
      )
      .join("  "),
  );
}

export function countText(count: number): string {
  return count.toLocaleString("en-US");
}
