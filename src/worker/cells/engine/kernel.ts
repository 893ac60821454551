import { InputError } from '#shared/input-error.ts';
import type { Program, RunTask } from '#worker/threads/task-board.ts';
import kernelBase64 from '../kernel/index.ts?wasm';

/** The same numbers as in ../kernel/passes.ts. */
export const Pass = {
  plan: 0,
  commit: 1,
  apply: 2,
  recolour: 3,
  listNeighbours: 4,
  fillSlots: 5,
  updateRows: 6,
  markOverlapping: 7,
  splitOnce: 8,
  splitFully: 9,
  refit: 10,
  tally: 11,
} as const;

export const LEAF_SIZE = 8;

/** WebAssembly returns a truth value as a number. */
type Flag = 0 | 1;

/** The exports of ../kernel/index.ts. */
export interface KernelExports extends WebAssembly.Exports {
  runTask: RunTask;

  setWalls: (width: number, height: number) => void;
  setRule: (own: number, ownPercent: number, previous: number, previousPercent: number) => void;
  setScale: (skin: number, nearRange: number, quantaPerUnit: number) => void;
  setLeavesPerTask: (leaves: number) => void;
  setTaskDepth: (depth: number) => void;
  setEveryoneAwake: (isAwake: boolean) => void;

  layOutRows: (capacity: number) => number;
  layOutSlots: (spareSlots: number, threads: number) => number;
  rowColumns: () => number;
  slotColumns: () => number;
  resultsAddress: () => number;

  beginTree: (index: number, rowCount: number) => void;
  numberLeaves: () => void;
  leafCount: () => number;
  leafExtent: (leaf: number) => number;
  fillSlot: (slot: number, id: number) => void;
  vacateSlot: (slot: number) => void;

  beginTick: () => void;
  refitTop: () => void;
  tallyTop: () => void;
  somethingChanged: () => Flag;
  someoneEscaped: () => Flag;
  someoneLooksFar: () => Flag;

  drawBlock: (slot: number, count: number, unitsPerMetre: number) => number;
  colourBefore: (slot: number) => number;
  countColour: (colour: number, slots: number) => number;
  listOverlapping: () => number;
  listOutside: () => number;
  listSlotsNear: (minX: number, minY: number, maxX: number, maxY: number) => number;
  listRegions: (...args: [...bounds: Bounds, minSize: number, most: number]) => number;

  signOf: (colour: number) => number;
  gapToWall: (colour: number, along: number, radius: number) => number;
  gapToContact: (ahead: number, side: number, reach: number) => number;
  sees: (offsetX: number, offsetY: number, range: number, radius: number) => Flag;
  overlaps: (offsetX: number, offsetY: number, reach: number) => Flag;
  colourAfter: (colour: number, own: number, previous: number, seen: number) => number;
}

export type Bounds = [minX: number, minY: number, maxX: number, maxY: number];

/** The compiled kernel on one memory. */
export interface Kernel {
  program: Program;
  exports: KernelExports;
}

const PAGE_BYTES = 2 ** 16;
const MAX_PAGES = 2 ** 16;
const CAN_SHARE = typeof SharedArrayBuffer !== 'undefined';

let compiled: WebAssembly.Module | undefined;

/** Shared memory is collected very late, so the last one released is kept for the next engine. */
let spare: Kernel | undefined;

export function acquireKernel(): Kernel {
  const kernel = spare ?? createKernel();
  spare = undefined;
  return kernel;
}

export function releaseKernel(kernel: Kernel): void {
  spare = kernel;
}

export function copyKernel({ program: { memory } }: Kernel): Kernel {
  const copy = createKernel();
  reserve(copy, memory.buffer.byteLength);
  new Uint8Array(copy.program.memory.buffer).set(new Uint8Array(memory.buffer));
  return copy;
}

/** Grows the memory to at least `bytes`. Pages cost nothing until they are touched. */
export function reserve({ program: { memory } }: Kernel, bytes: number): void {
  const missing = Math.ceil((bytes - memory.buffer.byteLength) / PAGE_BYTES);
  try {
    if (missing > 0) memory.grow(missing);
  } catch {
    const megabytes = Math.ceil(bytes / 2 ** 20);
    throw new InputError(`This world needs ${megabytes} MB of memory, which is not available.`);
  }
}

function createKernel(): Kernel {
  const module = (compiled ??= new WebAssembly.Module(kernelBinary()));
  const memory = createMemory(MAX_PAGES);
  const { exports } = new WebAssembly.Instance(module, { env: { memory } });
  return { program: { module, memory }, exports: exports as KernelExports };
}

/** Shared memory reserves its largest size at once, which a phone may refuse. */
function createMemory(maximum: number): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: 1, maximum, shared: CAN_SHARE });
  } catch (error) {
    if (maximum <= MAX_PAGES / 64) throw error;
    return createMemory(maximum / 2);
  }
}

function kernelBinary(): Uint8Array<ArrayBuffer> {
  const text = atob(kernelBase64);
  const binary = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) binary[i] = text.charCodeAt(i);
  if (!CAN_SHARE) {
    // The byte after the import's name and kind holds its flags: 1 has a maximum, 2 is shared.
    const memoryImport = '\x03env\x06memory\x02';
    binary[text.indexOf(memoryImport) + memoryImport.length] = 1;
  }
  return binary;
}
