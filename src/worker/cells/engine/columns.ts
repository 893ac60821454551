import { RowColumnAt, SlotColumnAt } from '#build/cells-kernel.ts';
import type { CellTable } from '#shared/cells/scene.ts';
import type { Kernel } from './kernel.ts';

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
