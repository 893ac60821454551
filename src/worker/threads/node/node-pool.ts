import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { MAX_THREADS } from '#shared/limits.ts';
import { Pool, type Helper } from '../pool.ts';

/** The build puts every script in one folder. */
const HELPER_SCRIPT = new URL('./helper.js', import.meta.url);

/** A pool of exactly `threads` threads, or else of one a core for jobs that are large enough. */
export function createNodePool(threads?: number): Pool {
  const cores = availableParallelism();
  return new Pool({
    threads: threads ?? Math.min(cores, MAX_THREADS),
    cores,
    exact: threads !== undefined,
    spawn: () => spawnNodeHelper(HELPER_SCRIPT),
    onHelperLost: () => {
      process.stderr.write('rgby: a helper thread stopped answering; its work was done again\n');
    },
  });
}

/** Starts a helper that, once ready, does not keep the process alive. */
export function spawnNodeHelper(script: URL): Helper {
  const worker = new Worker(script);
  // The pool needs no word of a death: it notices an unfinished task, and waits for nothing else.
  const ready = new Promise<void>((resolve) => {
    for (const event of ['message', 'error', 'exit']) worker.on(event, () => resolve());
  }).then(() => worker.unref());
  return {
    ready,
    assign: (assignment) => worker.postMessage(assignment),
    terminate: () => void worker.terminate(),
  };
}
