import type { Steps } from '#shared/steps.ts';
import { nextTask } from './slices.ts';

/** About half a frame, so that typing and a running world stay smooth. */
const SLICE_MS = 8;

/** Runs long work on the page's thread, a slice at a time. Undefined if it was called off. */
export async function runSteps<Value>(
  steps: Steps<Value>,
  signal: AbortSignal,
): Promise<Value | undefined> {
  for (;;) {
    await nextTask();
    if (signal.aborted) return undefined;
    const endMs = performance.now() + SLICE_MS;
    do {
      const step = steps.next();
      if (step.done) return step.value;
    } while (performance.now() < endMs);
  }
}
