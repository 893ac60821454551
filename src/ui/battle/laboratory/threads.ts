import type { MatchResult, MatchThread } from '#shared/battle/balance/batch.ts';
import { MAX_THREADS } from '#shared/limits.ts';
import MatchWorker from '#worker/battle/match-thread.ts?worker&inline';

/** One thread a core. They stay between experiments, so that their code stays warm. */
export function spawnMatchThreads(): MatchThread[] {
  return Array.from({ length: Math.min(navigator.hardwareConcurrency, MAX_THREADS) }, spawn);
}

function spawn(): MatchThread {
  const worker = new MatchWorker({ name: 'match-thread' });
  return {
    play: (batch) =>
      new Promise((resolve, reject) => {
        worker.onmessage = ({ data }: MessageEvent<MatchResult[]>) => resolve(data);
        worker.onerror = (event) => {
          event.preventDefault();
          reject(new Error('A thread stopped before its matches were played.'));
        };
        worker.postMessage(batch);
      }),
    terminate: () => worker.terminate(),
  };
}
