import { MirrorColumnAt, RowColumnAt, SlotColumnAt } from '#build/cells-kernel.ts';
import type { CellTable } from '#shared/cells/scene.ts';
import type { Kernel } from './kernel.ts';

export const CELL_FIELDS = ['x', 'y', 'radius', 'range', 'colour'] as const;

/** The kernel's `Rows`: the cells by id. */
export interface RowColumns extends CellTable {
  slot: Int32Array;
}

/** The kernel's `Cells`: the cells by slot. */
export interface SlotColumns extends CellTable {
  id: Int32Array;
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
    id: new Int32Array(buffer, addressAt(buffer, SlotColumnAt.id), length),
  };
}

export function viewMirror({ program: { memory } }: Kernel, length: number): CellTable {
  return viewTable(memory.buffer, MirrorColumnAt, length);
}

export function copyOf({ x, y, radius, range, colour }: CellTable): CellTable {
  return {
    x: x.slice(),
    y: y.slice(),
    radius: radius.slice(),
    range: range.slice(),
    colour: colour.slice(),
  };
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
