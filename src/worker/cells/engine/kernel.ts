/** Instances of the kernel in ../kernel, and their memories. */
import { SHARED_BINARY, UNSHARED_BINARY, instantiate, type Exports } from '#build/cells-kernel.ts';
import { InputError } from '#shared/input-error.ts';
import { compileWasm } from '#shared/wasm.ts';
import type { Program } from '#worker/threads/task-board.ts';

export type KernelExports = Exports;

export type Bounds = [minX: number, minY: number, maxX: number, maxY: number];

/** The compiled kernel on one memory. */
export interface Kernel {
  program: Program;
  exports: KernelExports;
}

const PAGE_BYTES = 2 ** 16;
/** All that 32-bit WebAssembly can address. */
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
  const module = (compiled ??= compileWasm(CAN_SHARE ? SHARED_BINARY : UNSHARED_BINARY));
  const memory = createMemory(MAX_PAGES);
  const exports = instantiate(module, { env: { memory } });
  exports.fillTables();
  return { program: { module, memory }, exports };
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
