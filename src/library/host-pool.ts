/**
 * Threads on whichever host the library finds itself. It imports no module of Node's and holds its
 * helpers' scripts, so that no bundler needs to be told of either.
 */
import { spawnBrowserHelper } from '#worker/threads/browser/browser-pool.ts';
import NODE_HELPER from '#worker/threads/node/helper.ts?script-text';
import { asHelper } from '#worker/threads/node/node-helper.ts';
import { Pool } from '#worker/threads/pool.ts';

const { process: host } = globalThis as { process?: Partial<NodeJS.Process> };

/** A page may not wait for a thread, and only an isolated worker has shared memory. */
const IS_ISOLATED_WORKER =
  'DedicatedWorkerGlobalScope' in globalThis &&
  crossOriginIsolated &&
  'SharedArrayBuffer' in globalThis;

export const IS_NODE = !IS_ISOLATED_WORKER && host?.getBuiltinModule !== undefined;

/** A pool that shares every pass among `threads`, or else the calling thread alone. */
export function createHostPool(threads: number): Pool {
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
