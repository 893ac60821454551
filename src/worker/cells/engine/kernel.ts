/** Instances of the kernel in ../kernel, and their memories. */
import {
  SHARED_BINARY,
  TABLES_END,
  UNSHARED_BINARY,
  instantiate,
  type Exports,
} from '#build/cells-kernel.ts';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { compileWasm } from '#shared/wasm.ts';
import type { Program } from '#worker/threads/task-board.ts';

export type KernelExports = Exports;

export type Bounds = [minX: number, minY: number, maxX: number, maxY: number];

/** The compiled kernel on one memory. */
export interface Kernel {
  program: Program;
  exports: KernelExports;
  isShared: boolean;
}

export interface ParkedKernel {
  image: Uint8Array;
  memoryBytes: number;
}

/** The kernel for one kind of memory. */
interface Build {
  binary: string;
  module?: WebAssembly.Module;
  /** The last kernel that was released. */
  spare?: Kernel;
}

const PAGE_BYTES = 2 ** 16;
/** All that 32-bit WebAssembly can address. */
const MAX_PAGES = 2 ** 16;
/** A memory that is worth keeping whoever used it: about 10,000 cells. */
export const SMALL_MEMORY_BYTES = 2 ** 22;

/** Only helpers need shared memory. It is slow to grow if there are many, and is collected very late. */
const SHARED: Build = { binary: SHARED_BINARY };
const UNSHARED: Build = { binary: UNSHARED_BINARY };

/** Shared kernels that go on being reused until the collector has really taken them. */
const looseSpares: WeakRef<Kernel>[] = [];

export function acquireKernel(isShared: boolean): Kernel {
  const build = isShared ? SHARED : UNSHARED;
  let kernel = build.spare;
  build.spare = undefined;
  while (isShared && !kernel && looseSpares.length > 0) kernel = looseSpares.pop()?.deref();
  return kernel ?? createKernel(isShared);
}

/** Keeps the kernel for the next engine. */
export function releaseKernel(kernel: Kernel): void {
  (kernel.isShared ? SHARED : UNSHARED).spare = kernel;
}

/** For a program that may make no more engines: lets the collector have all but a small spare. */
export function loosenSpares(): void {
  if (SHARED.spare) looseSpares.push(new WeakRef(SHARED.spare));
  SHARED.spare = undefined;
  if (UNSHARED.spare && sizeOf(UNSHARED.spare) > SMALL_MEMORY_BYTES) UNSHARED.spare = undefined;
}

/** Releases an unshared kernel, and keeps all that outlasts a call: from the tables to the scratch. */
export function parkKernel(kernel: Kernel): ParkedKernel {
  const { program, exports } = kernel;
  const image = new Uint8Array(program.memory.buffer).slice(TABLES_END, exports.resultsAddress());
  releaseKernel(kernel);
  return { image, memoryBytes: sizeOf(kernel) };
}

export function unparkKernel({ image, memoryBytes }: ParkedKernel): Kernel {
  const kernel = acquireKernel(false);
  reserve(kernel, memoryBytes);
  new Uint8Array(kernel.program.memory.buffer).set(image, TABLES_END);
  return kernel;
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

function sizeOf({ program: { memory } }: Kernel): number {
  return memory.buffer.byteLength;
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
