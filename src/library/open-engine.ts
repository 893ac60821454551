/**
 * An engine with a memory and threads of its own, on whichever host the library finds itself. This
 * imports no module of Node's and holds its helpers' scripts, so no bundler needs to be told of either.
 */
import { CellEngine, type CellState } from '#worker/cells/engine/engine.ts';
import { spawnBrowserHelper } from '#worker/threads/browser/browser-pool.ts';
import NODE_HELPER from '#worker/threads/node/helper.ts?script-text';
import { asHelper } from '#worker/threads/node/node-helper.ts';
import { Pool } from '#worker/threads/pool.ts';

export interface OpenEngine {
  readonly engine: CellEngine;
  /** Ends the threads, and leaves the memory to the next engine. */
  dispose(): void;
}

const { process: host } = globalThis as { process?: Partial<NodeJS.Process> };

/** A page may not wait for a thread, and only an isolated worker has shared memory. */
const IS_ISOLATED_WORKER =
  'DedicatedWorkerGlobalScope' in globalThis &&
  crossOriginIsolated &&
  'SharedArrayBuffer' in globalThis;

/** Ends the threads of an engine that nobody disposed of. They would hold its memory for ever. */
const forgotten = new FinalizationRegistry<Pool>((pool) => pool.stop());

export function openEngine(state: CellState, threads: number): OpenEngine {
  const pool = createPool(threads);
  try {
    const engine = new CellEngine(state, { pool, hasMirror: true });
    const opened = {
      engine,
      dispose(): void {
        pool.stop();
        engine.dispose();
      },
    };
    forgotten.register(opened, pool);
    return opened;
  } catch (error) {
    pool.stop();
    throw error;
  }
}

/** So that the count of threads is final from the start. A browser starts none during a wait. */
export function waitForThreads(engine: CellEngine): void {
  if (!IS_ISOLATED_WORKER) engine.waitForHelpers();
}

export function withEngine<Result>(
  state: CellState,
  threads: number,
  use: (engine: CellEngine) => Result,
): Result {
  const opened = openEngine(state, threads);
  try {
    return use(opened.engine);
  } finally {
    opened.dispose();
  }
}

/** A pool that shares every pass among `threads`, or else the calling thread alone. */
function createPool(threads: number): Pool {
  if (threads === 1) return new Pool();
  if (IS_ISOLATED_WORKER) {
    const cores = navigator.hardwareConcurrency;
    return new Pool({ threads, cores, exact: true, spawn: spawnBrowserHelper });
  }
  if (!host?.getBuiltinModule) return new Pool();

  const { Worker } = host.getBuiltinModule('node:worker_threads');
  // The program's own flags, such as a loader's or --input-type, are not for this script.
  const options = { eval: true, execArgv: [], env: {} };
  return new Pool({
    threads,
    cores: host.getBuiltinModule('node:os').availableParallelism(),
    exact: true,
    spawn: (events) => asHelper(new Worker(NODE_HELPER, options), events),
  });
}
