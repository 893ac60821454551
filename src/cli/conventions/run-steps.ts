import { setImmediate } from 'node:timers/promises';
import type { Steps } from '#shared/steps.ts';

/** Runs long work with signals, timers and other programs' output let in between its steps. */
export async function runSteps<Value>(
  steps: Steps<Value>,
  onProgress: (share: number) => void,
): Promise<Value> {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
    if (step.value !== undefined) onProgress(step.value);
    await setImmediate();
  }
}
