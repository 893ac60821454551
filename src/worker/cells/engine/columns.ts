import type { CellTable } from '#shared/cells/scene.ts';
import type { Kernel } from './kernel.ts';

/** The kernel's `Rows`: the cells by id. */
export interface RowColumns extends CellTable {
  slot: Int32Array;
}

/** The kernel's `Cells`: the cells by slot. */
export interface SlotColumns extends CellTable {
  id: Int32Array;
  from: Float64Array;
}

/** Both lists of addresses begin with the five columns of a table. */
function viewTable(buffer: ArrayBuffer, addresses: Uint32Array, length: number): CellTable {
  const [x, y, radius, range, colour] = addresses;
  return {
    x: new Float64Array(buffer, x, length),
    y: new Float64Array(buffer, y, length),
    radius: new Float64Array(buffer, radius, length),
    range: new Float64Array(buffer, range, length),
    colour: new Uint8Array(buffer, colour, length),
  };
}

export function viewRows({ program, exports }: Kernel, length: number): RowColumns {
  const { buffer } = program.memory;
  const addresses = new Uint32Array(buffer, exports.rowColumns(), 6);
  return {
    ...viewTable(buffer, addresses, length),
    slot: new Int32Array(buffer, addresses[5], length),
  };
}

export function viewSlots({ program, exports }: Kernel, length: number): SlotColumns {
  const { buffer } = program.memory;
  const addresses = new Uint32Array(buffer, exports.slotColumns(), 7);
  return {
    ...viewTable(buffer, addresses, length),
    id: new Int32Array(buffer, addresses[5], length),
    from: new Float64Array(buffer, addresses[6], length),
  };
}

/** The list that the kernel has just written. The next call to the kernel may overwrite it. */
export function viewResults({ program, exports }: Kernel, length: number): Int32Array {
  return new Int32Array(program.memory.buffer, exports.resultsAddress() >>> 0, length);
}
