import { MAX_THREADS } from '../../../shared/limits.ts';
import type { MatchResult, MatchThread } from '../../../shared/battle/balance/batch.ts';

/** One thread a core. They stay between experiments, so that their code stays warm. */
export function spawnMatchThreads(): MatchThread[] {
  return Array.from({ length: Math.min(navigator.hardwareConcurrency, MAX_THREADS) }, spawn);
}

function spawn(): MatchThread {
  const worker = new Worker(new URL('../../../worker/battle/match-thread.ts', import.meta.url), {
    type: 'module',
  });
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
