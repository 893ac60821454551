/**
 * The fast path for rows in their usual form, in WebAssembly: it needs no warming up, which for
 * JavaScript takes longer than simulating a scene of 100,000 cells does. See kernel/index.ts.
 */
import kernelBase64 from './kernel/index.ts?wasm';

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

type Constant = 'BATCH_ROWS' | 'TEXT_BYTES' | 'NUMBERS_AT' | 'COLOURS_AT' | 'TEXT_AT';

/** The exports of kernel/index.ts. */
interface KernelExports extends WebAssembly.Exports, Record<Constant, WebAssembly.Global<'i32'>> {
  scanRows: (...parameters: (number | boolean)[]) => number;
  stoppedAt: () => number;
}

interface Kernel extends Record<Constant, number>, Pick<KernelExports, 'scanRows' | 'stoppedAt'> {
  memory: ArrayBuffer;
}

/** The kernel reads eight bytes at a time, so its text needs room after the closing zero. */
const PADDING_BYTES = 8;
const PAGE_BYTES = 2 ** 16;

let kernel: Kernel | undefined;
let loadedBlock: WeakRef<Uint8Array> | undefined;

/** Reads plain rows into the columns, from `firstRow` on. Returns their number and their end. */
export function scanPlainRows(
  text: RowText,
  layout: RowLayout,
  firstRow: number,
): { rows: number; end: number } {
  kernel ??= startKernel();
  const { block, start, commasSeparate, marksSeen } = text;
  if (block.length + PADDING_BYTES > kernel.TEXT_BYTES) return { rows: 0, end: start };
  const { memory } = kernel;
  if (loadedBlock?.deref() !== block) {
    const copy = new Uint8Array(memory, kernel.TEXT_AT);
    copy.set(block);
    copy[block.length] = 0;
    loadedBlock = new WeakRef(block);
  }

  const { numbers, colour, maxFirst, maxRest } = layout;
  const batchRows = kernel.BATCH_ROWS;
  const maxRows = Math.min(batchRows, numbers[0].length - firstRow);
  const shape = [numbers.length, colour !== undefined, maxFirst, maxRest];
  const rows = kernel.scanRows(start, maxRows, ...shape, commasSeparate, marksSeen);
  if (rows === 0) return { rows, end: start };

  for (const [index, column] of numbers.entries()) {
    const address = kernel.NUMBERS_AT + 8 * index * batchRows;
    column.set(new Float64Array(memory, address, rows), firstRow);
  }
  colour?.set(new Uint8Array(memory, kernel.COLOURS_AT, rows), firstRow);
  return { rows, end: kernel.stoppedAt() };
}

function startKernel(): Kernel {
  const binary = Uint8Array.from(atob(kernelBase64), (character) => character.charCodeAt(0));
  const memory = new WebAssembly.Memory({ initial: 1 });
  const instance = new WebAssembly.Instance(new WebAssembly.Module(binary), { env: { memory } });
  const exports = instance.exports as KernelExports;
  memory.grow(Math.ceil((exports.TEXT_AT.value + exports.TEXT_BYTES.value) / PAGE_BYTES));
  return {
    memory: memory.buffer,
    scanRows: exports.scanRows,
    stoppedAt: exports.stoppedAt,
    BATCH_ROWS: exports.BATCH_ROWS.value,
    TEXT_BYTES: exports.TEXT_BYTES.value,
    NUMBERS_AT: exports.NUMBERS_AT.value,
    COLOURS_AT: exports.COLOURS_AT.value,
    TEXT_AT: exports.TEXT_AT.value,
  };
}
