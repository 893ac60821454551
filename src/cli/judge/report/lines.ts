/** Laying out a report, as a list of lines. */
import { stripVTControlCharacters } from 'node:util';
import { printable } from '#shared/quote.ts';
import { rounded } from '#worker/cells/judge/layout.ts';

const LONGEST_LINE = 300;

/** What a program or a compiler printed, fit to be shown. */
export function linesOf(text: string): string[] {
  return stripVTControlCharacters(text)
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '')
    .map((line) =>
      printable(line.length > LONGEST_LINE ? `${line.slice(0, LONGEST_LINE)}…` : line),
    );
}

/** A percentage as people are shown it. Only full marks show as 100. */
export function roundedPercent(percent: number): number {
  return percent < 100 ? Math.min(rounded(percent, 1), 99.9) : 100;
}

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
