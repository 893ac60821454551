import type { Worker } from 'node:worker_threads';
import type { Helper, HelperEvents } from '../helpers.ts';

/** Makes a new thread a helper that does not keep the process alive. */
export function asHelper(worker: Worker, { onReady, onDeath }: HelperEvents): Helper {
  worker.on('message', onReady).on('error', onDeath).on('exit', onDeath).unref();
  return {
    assign: (assignment) => worker.postMessage(assignment),
    terminate: () => void worker.terminate(),
  };
}
