/**
 * Tells the time that a thread went without a core from the time that it worked. A browser has no
 * clock of CPU time, but a task that takes far longer than when it last ran was all but surely
 * interrupted. One that is dear every time, as in a pile of cells, was not.
 *
 * The table holds the last time of each task in microseconds, or 0. Whichever thread runs a task
 * writes its entry, and a wrong entry only misjudges one task.
 */
export type TaskTimes = Int32Array;

const ENTRIES = 2 ** 15;
/** Tasks beyond this many share entries with those of the next pass. */
const ENTRIES_PER_PASS = 2053;

/** A scheduler that takes a core away does so for at least about this long. */
const LEAST_STALL_MS = 1.5;
const MOST_GROWTH = 4;

export function createTaskTimes(): TaskTimes {
  return new Int32Array(new SharedArrayBuffer(ENTRIES * Int32Array.BYTES_PER_ELEMENT));
}

/** Records the time of the claim that began with `task`, and returns how much of it was a stall. */
export function stalledMs(times: TaskTimes, pass: number, task: number, tookMs: number): number {
  const entry = (pass * ENTRIES_PER_PASS + task) % ENTRIES;
  const lastMs = times[entry] / 1000;
  times[entry] = 1 + 1000 * tookMs;
  return lastMs > 0 && tookMs > LEAST_STALL_MS + MOST_GROWTH * lastMs ? tookMs - lastMs : 0;
}
