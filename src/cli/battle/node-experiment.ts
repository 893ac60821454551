import { Worker } from 'node:worker_threads';
import {
  runExperiment,
  type Experiment,
  type MatchThread,
  type Watch,
} from '#shared/battle/balance/experiment.ts';
import type { Report } from '#shared/battle/balance/report.ts';

/** The build puts every script in one folder. */
const THREAD_SCRIPT = new URL('./match-thread.js', import.meta.url);

/** Runs a balance experiment on threads of its own, which end with it. */
export async function runNodeExperiment(
  experiment: Experiment,
  threadCount: number,
  watch?: Watch,
): Promise<Report> {
  const threads = Array.from({ length: threadCount }, spawnMatchThread);
  try {
    return await runExperiment(experiment, threads, watch);
  } finally {
    for (const thread of threads) thread.terminate();
  }
}

function spawnMatchThread(): MatchThread {
  const worker = new Worker(THREAD_SCRIPT);
  let fail: (error: Error) => void = () => undefined;
  worker.on('error', (error) => fail(error));
  return {
    play: (batch) =>
      new Promise((resolve, reject) => {
        fail = reject;
        worker.once('message', resolve);
        worker.postMessage(batch);
      }),
    terminate: () => void worker.terminate(),
  };
}
