import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import type { Steps } from '#shared/steps.ts';
import type { Clock } from './clock.ts';

/** The most that a command waits for a job, unless one step of it takes longer. */
const SLICE_MS = 15;

export const CANCELLED = message('job.cancelled');

export interface JobControl {
  signal?: AbortSignal;
  /** Called after each slice but the last. */
  onProgress?(fraction: number): void;
}

/**
 * Runs long work in slices, with ticks and commands in between. The first slice runs at once. A job
 * that is cancelled is unwound, so that it frees what it holds, and rejects with an `InputError`.
 */
export async function runInSlices<Value>(
  steps: Steps<Value>,
  clock: Clock,
  control: JobControl = {},
): Promise<Value> {
  for (;;) {
    if (control.signal?.aborted) steps.throw(new InputError(CANCELLED));
    const step = runSlice(steps, clock, clock.nowMs() + SLICE_MS);
    if (step.done) return step.value;

    if (step.value !== undefined) control.onProgress?.(step.value);
    await new Promise<void>((resume) => clock.schedule(resume, 0));
  }
}

/** Takes at least one step, and then more until `endMs`. Returns the last. */
export function runSlice<Value>(
  steps: Steps<Value>,
  clock: Clock,
  endMs: number,
): ReturnType<Steps<Value>['next']> {
  let step = steps.next();
  while (!step.done && clock.nowMs() < endMs) step = steps.next();
  return step;
}
