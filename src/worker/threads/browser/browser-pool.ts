import { MAX_THREADS } from '#shared/limits.ts';
import type { Helper, HelperEvents, HelperOptions } from '../helpers.ts';
import { Pool } from '../pool.ts';
import HelperWorker from './helper.ts?worker&inline';

/** A pool that shares a pass among as many cores as it is worth. It needs shared memory. */
export function createBrowserPool(listeners: Pick<HelperOptions, 'warn' | 'onCountChange'>): Pool {
  const cores = navigator.hardwareConcurrency;
  const threads = Math.min(cores, MAX_THREADS);
  return new Pool({
    threads,
    cores,
    exact: false,
    isBesidePage: true,
    spawn: spawnBrowserHelper,
    ...listeners,
  });
}

export function spawnBrowserHelper({ onReady, onDeath }: HelperEvents): Helper {
  const worker = new HelperWorker({ name: 'helper' });
  worker.onmessage = onReady;
  worker.onerror = (event) => {
    // The pool survives a helper's death, which the page must not take for this worker's own.
    event.preventDefault();
    onDeath();
  };
  return {
    assign: (assignment) => worker.postMessage(assignment),
    terminate: () => worker.terminate(),
  };
}
