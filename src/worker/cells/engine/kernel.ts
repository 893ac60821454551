/** Instances of the kernel in ../kernel, and their memories. */
import { SHARED_BINARY, UNSHARED_BINARY, instantiate, type Exports } from '#build/cells-kernel.ts';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { compileWasm } from '#shared/wasm.ts';
import type { Program } from '#worker/threads/task-board.ts';

export type KernelExports = Exports;

/** The compiled kernel on one memory. */
export interface Kernel {
  program: Program;
  exports: KernelExports;
  isShared: boolean;
}

/** The kernel for one kind of memory. */
interface Build {
  binary: string;
  module?: WebAssembly.Module;
  /** Released kernels. The next engine takes one over, unless the collector has taken it first. */
  spares: WeakRef<Kernel>[];
}

const PAGE_BYTES = 2 ** 16;
/** All that 32-bit WebAssembly can address. */
const MAX_PAGES = 2 ** 16;

/** Only helpers need shared memory. It is slow to grow if there are many, and is collected very late. */
const SHARED: Build = { binary: SHARED_BINARY, spares: [] };
const UNSHARED: Build = { binary: UNSHARED_BINARY, spares: [] };

export function acquireKernel(isShared: boolean): Kernel {
  const { spares } = isShared ? SHARED : UNSHARED;
  let kernel: Kernel | undefined;
  while (!kernel && spares.length > 0) kernel = spares.pop()?.deref();
  return kernel ?? createKernel(isShared);
}

export function releaseKernel(kernel: Kernel): void {
  (kernel.isShared ? SHARED : UNSHARED).spares.push(new WeakRef(kernel));
}

export function copyKernel({ program: { memory }, isShared }: Kernel): Kernel {
  const copy = createKernel(isShared);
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
    throw new InputError(message('memory.worldTooLarge', Math.ceil(bytes / 2 ** 20)));
  }
}

function createKernel(isShared: boolean): Kernel {
  const build = isShared ? SHARED : UNSHARED;
  const module = (build.module ??= compileWasm(build.binary));
  const memory = createMemory(MAX_PAGES, isShared);
  const exports = instantiate(module, { env: { memory } });
  exports.fillTables();
  return { program: { module, memory }, exports, isShared };
}

/** Shared memory reserves its largest size at once, which a phone may refuse. */
function createMemory(maximum: number, shared: boolean): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: 1, maximum, shared });
  } catch (cause) {
    if (maximum > MAX_PAGES / 64) return createMemory(maximum / 2, shared);
    throw new InputError(message('memory.tooManyWorlds'), { cause });
  }
}
