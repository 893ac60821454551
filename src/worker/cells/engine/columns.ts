/**
 * Cells as columns: views of those in the kernel's memory, and copies. Rows are in the order of their
 * ids, and close up when cells are removed. Ids never change.
 */
import { FieldOffset, TableAt } from '#build/cells-kernel.ts';
import { DELETED } from '#shared/cells/constants.ts';
import { createCellTable, type CellTable } from '#shared/cells/scene.ts';
import type { Kernel } from './kernel.ts';

/** The ids of a world from which cells have been removed. Nothing ever writes to them. */
export interface Ids {
  /** Ascending. They are floats because a long-lived world may give out more than 32 bits can count. */
  byRow: Float64Array;
  /** The id of the next cell to be added. */
  next: number;
}

/** Translates between ids and rows, for the rows that were loaded and for any that follow them. */
export class RowIds {
  readonly #listed: Float64Array;
  /** How many ids have no row. Past the listed rows, an id is its row plus this. */
  readonly #skipped: number;

  constructor(ids: Ids | undefined) {
    this.#listed = ids?.byRow ?? new Float64Array();
    this.#skipped = ids ? ids.next - ids.byRow.length : 0;
  }

  idOf(row: number): number {
    return row < this.#listed.length ? this.#listed[row] : row + this.#skipped;
  }

  /** Negative for an id that has lost its row. */
  rowOf(id: number): number {
    const listed = this.#listed;
    if (id - this.#skipped >= listed.length) return id - this.#skipped;
    let [low, high] = [0, listed.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (listed[middle] < id) low = middle + 1;
      else high = middle;
    }
    return listed[low] === id ? low : -1;
  }

  /** The ids of the first `rowCount` rows, which must take in all that were loaded. */
  list(rowCount: number): Float64Array {
    const ids = new Float64Array(rowCount);
    ids.set(this.#listed);
    for (let row = this.#listed.length; row < rowCount; row++) ids[row] = row + this.#skipped;
    return ids;
  }
}

export const CELL_FIELDS = ['x', 'y', 'radius', 'range', 'colour'] as const;

export type Sizes = Pick<CellTable, 'radius' | 'range'>;

/** The kernel's `Rows`: the cells in the order of their ids. */
export interface RowColumns extends CellTable {
  place: Int32Array;
}

/** The kernel's `Cells`: the cells by place. */
export interface PlaceColumns extends CellTable {
  row: Int32Array;
}

export function viewRows({ program }: Kernel, length: number): RowColumns {
  const { buffer } = program.memory;
  const place = new Int32Array(buffer, addressAt(buffer, TableAt.rows + FieldOffset.place), length);
  return { ...viewTable(buffer, TableAt.rows, length), place };
}

export function viewPlaces({ program }: Kernel, length: number): PlaceColumns {
  const { buffer } = program.memory;
  // The kernel knows a cell only by its row, which it calls its id.
  const row = new Int32Array(buffer, addressAt(buffer, TableAt.cells + FieldOffset.id), length);
  return { ...viewTable(buffer, TableAt.cells, length), row };
}

/** The first `length` cells of the table at one of `TableAt`. */
export function viewTable(buffer: ArrayBuffer, table: number, length: number): CellTable {
  return {
    x: new Float64Array(buffer, addressAt(buffer, table + FieldOffset.x), length),
    y: new Float64Array(buffer, addressAt(buffer, table + FieldOffset.y), length),
    radius: new Float64Array(buffer, addressAt(buffer, table + FieldOffset.radius), length),
    range: new Float64Array(buffer, addressAt(buffer, table + FieldOffset.range), length),
    colour: new Uint8Array(buffer, addressAt(buffer, table + FieldOffset.colour), length),
  };
}

function addressAt(buffer: ArrayBuffer, field: number): number {
  return new Uint32Array(buffer, field, 1)[0];
}

/** A copy of some rows, or else of all. It shares `sizes`, which must be those of the same rows. */
export function copyOf(cells: CellTable, rows?: Uint32Array, sizes?: Sizes): CellTable {
  const copy = (column: Float64Array): Float64Array =>
    rows ? pickNumbers(column, rows) : column.slice();
  return {
    x: copy(cells.x),
    y: copy(cells.y),
    radius: sizes?.radius ?? copy(cells.radius),
    range: sizes?.range ?? copy(cells.range),
    colour: rows ? pickColours(cells.colour, rows) : cells.colour.slice(),
  };
}

export function pickNumbers(column: Float64Array, rows: Uint32Array): Float64Array {
  const picked = new Float64Array(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = column[rows[at]];
  return picked;
}

function pickColours(column: Uint8Array, rows: Uint32Array): Uint8Array {
  const picked = new Uint8Array(rows.length);
  for (let at = 0; at < rows.length; at++) picked[at] = column[rows[at]];
  return picked;
}

/** A copy with a row for every id. One that `cells` lacks has the colour `DELETED`, and `blank`. */
export function spreadById(cells: CellTable, { byRow, next }: Ids, blank: number): CellTable {
  const { x, y, radius, range, colour } = createCellTable(next);
  for (const column of [x, y, radius, range]) column.fill(blank);
  colour.fill(DELETED);
  for (let row = 0; row < byRow.length; row++) {
    const id = byRow[row];
    x[id] = cells.x[row];
    y[id] = cells.y[row];
    radius[id] = cells.radius[row];
    range[id] = cells.range[row];
    colour[id] = cells.colour[row];
  }
  return { x, y, radius, range, colour };
}

/** The list that the kernel has just written. The next call to the kernel may overwrite it. */
export function viewResults({ program, exports }: Kernel, length: number): Int32Array {
  return new Int32Array(program.memory.buffer, exports.resultsAddress() >>> 0, length);
}
