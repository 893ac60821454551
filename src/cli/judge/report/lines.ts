/** Laying out a report, as a list of lines. */

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** An indented table, with each column as wide as its longest entry. */
export function table(rows: readonly (readonly (string | number)[])[]): string[] {
  const widthOf = (column: number): number =>
    Math.max(...rows.map((row) => `${row[column]}`.length));
  return indented(
    rows.map((row) =>
      row
        .map((entry, column) => `${entry}`.padEnd(widthOf(column)))
        .join('  ')
        .trimEnd(),
    ),
  );
}
