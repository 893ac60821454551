import { Worker } from 'node:worker_threads';

/** One target's share of a run. It ends after `cases` or `seconds`, whichever comes first. */
export interface Job {
  name: string;
  seed: number;
  cases: number;
  seconds: number;
  /** Written by the thread. The number of finished cases is also the number of the current one. */
  counters: Int32Array;
}

export const FINISHED = 0;
export const ACCEPTED = 1;

export interface Caps {
  caseMs: number;
  heapMegabytes: number;
  processMegabytes: number;
}

const CHECK_EVERY_MS = 50;

export function createCounters(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(8));
}

/** Runs a job in a thread of `script`. Resolves to its first fault, or to nothing. */
export function runJob(script: URL, job: Job, caps: Caps): Promise<string | undefined> {
  const worker = new Worker(script, {
    workerData: job,
    resourceLimits: { maxOldGenerationSizeMb: caps.heapMegabytes },
  });
  let fault: string | undefined;
  let current = { index: 0, sinceMs: performance.now() };
  const watch = setInterval(() => {
    const index = Atomics.load(job.counters, FINISHED);
    if (index !== current.index) current = { index, sinceMs: performance.now() };
    if (performance.now() - current.sinceMs > caps.caseMs)
      fault ??= `It ran over ${caps.caseMs} ms`;
    if (process.memoryUsage.rss() > caps.processMegabytes * 2 ** 20) {
      fault ??= `The process grew past ${caps.processMegabytes} MB`;
    }
    if (fault !== undefined) void worker.terminate();
  }, CHECK_EVERY_MS);

  return new Promise((resolve) => {
    worker.on('error', (error) => (fault ??= error.stack ?? error.message));
    worker.on('exit', () => {
      clearInterval(watch);
      resolve(fault);
    });
  });
}
