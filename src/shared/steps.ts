/**
 * A long computation that pauses now and then, so that whoever runs it can do other things in
 * between. At a pause it may yield its progress, from 0 to 1.
 */
export type Steps<Value> = Generator<number | undefined, Value, undefined>;

/** How much a step copies or hashes: a few milliseconds' worth. */
export const STEP_BYTES = 2 ** 20;

/** Runs all the steps at once. */
export function complete<Value>(steps: Steps<Value>): Value {
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
