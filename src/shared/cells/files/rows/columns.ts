/** Columns grow as rows arrive, so that a header that claims too many rows costs no memory. */

const FIRST_ROWS = 2 ** 17;

/** The length for columns that are full at `rows`, and will never need more than `maxRows`. */
export function nextCapacity(rows: number, maxRows: number, firstRows = FIRST_ROWS): number {
  return Math.min(Math.max(firstRows, 8 * rows), maxRows);
}

/** Copies each column of `from` into the start of the longer one in `to`, and returns `to`. */
export function copyColumns<Table extends Record<keyof Table, Column>>(
  from: Table,
  to: Table,
): Table {
  for (const name in from) to[name].set(from[name]);
  return to;
}

type Column = Float64Array | Uint32Array | Uint8Array;
