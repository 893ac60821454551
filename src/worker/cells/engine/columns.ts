import { MirrorColumnAt, RowColumnAt, SlotColumnAt } from '#build/cells-kernel.ts';
import { DELETED, createCellTable, type CellTable } from '#shared/cells/scene.ts';
import type { Kernel } from './kernel.ts';
import type { Ids } from './row-ids.ts';

export const CELL_FIELDS = ['x', 'y', 'radius', 'range', 'colour'] as const;

export type Sizes = Pick<CellTable, 'radius' | 'range'>;

/** The kernel's `Rows`: the cells in the order of their ids. */
export interface RowColumns extends CellTable {
  slot: Int32Array;
}

/** The kernel's `Cells`: the cells by slot. */
export interface SlotColumns extends CellTable {
  row: Int32Array;
}

export function viewRows({ program: { memory } }: Kernel, length: number): RowColumns {
  const { buffer } = memory;
  return {
    ...viewTable(buffer, RowColumnAt, length),
    slot: new Int32Array(buffer, addressAt(buffer, RowColumnAt.slot), length),
  };
}

export function viewSlots({ program: { memory } }: Kernel, length: number): SlotColumns {
  const { buffer } = memory;
  return {
    ...viewTable(buffer, SlotColumnAt, length),
    // The kernel knows a cell only by its row, which it calls its id.
    row: new Int32Array(buffer, addressAt(buffer, SlotColumnAt.id), length),
  };
}

export function viewMirror({ program: { memory } }: Kernel, length: number): CellTable {
  return viewTable(memory.buffer, MirrorColumnAt, length);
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

export function firstRows({ x, y, radius, range, colour }: CellTable, count: number): CellTable {
  return {
    x: x.subarray(0, count),
    y: y.subarray(0, count),
    radius: radius.subarray(0, count),
    range: range.subarray(0, count),
    colour: colour.subarray(0, count),
  };
}

function viewTable(
  buffer: ArrayBuffer,
  at: Record<keyof CellTable, number>,
  length: number,
): CellTable {
  return {
    x: new Float64Array(buffer, addressAt(buffer, at.x), length),
    y: new Float64Array(buffer, addressAt(buffer, at.y), length),
    radius: new Float64Array(buffer, addressAt(buffer, at.radius), length),
    range: new Float64Array(buffer, addressAt(buffer, at.range), length),
    colour: new Uint8Array(buffer, addressAt(buffer, at.colour), length),
  };
}

function addressAt(buffer: ArrayBuffer, field: number): number {
  return new Uint32Array(buffer, field, 1)[0];
}

/** The list that the kernel has just written. The next call to the kernel may overwrite it. */
export function viewResults({ program, exports }: Kernel, length: number): Int32Array {
  return new Int32Array(program.memory.buffer, exports.resultsAddress() >>> 0, length);
}
