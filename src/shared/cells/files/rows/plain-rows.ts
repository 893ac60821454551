/**
 * The fast path for rows in their usual form, in WebAssembly: it needs no warming up, which for
 * JavaScript takes longer than simulating a scene of 100,000 cells does. See ../kernel.
 */
import {
  BATCH_ROWS,
  BINARY,
  COLOURS_AT,
  COLUMN_BYTES,
  NUMBERS_AT,
  TEXT_AT,
  TEXT_BYTES,
  instantiate,
  type Exports,
} from '#build/rows-kernel.ts';
import { compileWasm } from '#shared/wasm.ts';

/** What the rows must look like, and the columns that they go to. */
export interface RowLayout {
  numbers: (Float64Array | Uint32Array)[];
  /** Rows without a colour end in a whole number. */
  colour?: Uint8Array;
  maxFirst: number;
  maxRest: number;
}

export interface RowText {
  block: Uint8Array;
  start: number;
  commasSeparate: boolean;
  /** A number with any other kind of mark is left to the caller. */
  marksSeen: number;
}

let kernel: Exports | undefined;
let loadedBlock: WeakRef<Uint8Array> | undefined;

/** Reads plain rows into the columns, from `firstRow` on. Returns their number and their end. */
export function scanPlainRows(
  text: RowText,
  layout: RowLayout,
  firstRow: number,
): { rows: number; end: number } {
  kernel ??= instantiate(compileWasm(BINARY));
  const { block, start, commasSeparate, marksSeen } = text;
  if (block.length > TEXT_BYTES) return { rows: 0, end: start };
  const memory = kernel.memory.buffer;
  if (loadedBlock?.deref() !== block) {
    const copy = new Uint8Array(memory, TEXT_AT);
    copy.set(block);
    copy[block.length] = 0;
    loadedBlock = new WeakRef(block);
  }

  const { numbers, colour, maxFirst, maxRest } = layout;
  const maxRows = Math.min(BATCH_ROWS, numbers[0].length - firstRow);
  const shape = [numbers.length, colour !== undefined, maxFirst, maxRest] as const;
  const rows = kernel.scanRows(start, maxRows, ...shape, commasSeparate, marksSeen);
  if (rows === 0) return { rows, end: start };

  for (const [index, column] of numbers.entries()) {
    const address = NUMBERS_AT + index * COLUMN_BYTES;
    column.set(new Float64Array(memory, address, rows), firstRow);
  }
  colour?.set(new Uint8Array(memory, COLOURS_AT, rows), firstRow);
  return { rows, end: kernel.stoppedAt() };
}
