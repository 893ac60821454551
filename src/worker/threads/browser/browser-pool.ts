import { MAX_THREADS } from '#shared/limits.ts';
import { Pool, type Helper } from '../pool.ts';
import HelperWorker from './helper.ts?worker&inline';

/** A pool of one thread a core, for jobs that are large enough. It needs shared memory. */
export function createBrowserPool(onHelperLost: () => void): Pool {
  const cores = navigator.hardwareConcurrency;
  const threads = Math.min(cores, MAX_THREADS);
  return new Pool({ threads, cores, exact: false, spawn: spawnBrowserHelper, onHelperLost });
}

function spawnBrowserHelper(): Helper {
  const worker = new HelperWorker({ name: 'helper' });
  const ready = new Promise<void>((resolve) => {
    worker.onmessage = () => resolve();
    worker.onerror = (event) => {
      // The pool survives a helper's death, which the page must not take for this worker's own.
      event.preventDefault();
      resolve();
    };
  });
  return {
    ready,
    assign: (assignment) => worker.postMessage(assignment),
    terminate: () => worker.terminate(),
  };
}
