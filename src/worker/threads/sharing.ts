/**
 * How widely to share a pass, from the time that it takes. These choices decide only which thread
 * runs a task, so the clock cannot reach a result.
 */

/** What one more thread adds to a pass: waking it, and moving data to its cache. */
const THREAD_COST_MS = 0.0125;

/** The least work for which two threads are quicker than one. */
export const WORTH_SHARING_MS = 4 * THREAD_COST_MS;

/** A claim takes well under a microsecond, even when threads contend for it. */
const CLAIM_WORTH_MS = 0.02;

/** Fewer would leave threads waiting for the last one to finish. */
const LEAST_CLAIMS_PER_THREAD = 4;

/** The `n` for which `workMs / n + THREAD_COST_MS * n` is least: 2 from 50 µs, 32 from 13 ms. */
export function threadsWorthUsing(workMs: number): number {
  return Math.max(1, Math.floor(Math.sqrt(workMs / THREAD_COST_MS)));
}

/** How much sooner the work ends on `more` threads than on `fewer`. */
export function savingMs(workMs: number, fewer: number, more: number): number {
  return workMs / fewer - workMs / more - THREAD_COST_MS * (more - fewer);
}

/** How many of a pass's tasks a thread should claim at once: one, if no time is known. */
export function tasksPerClaim(msPerTask: number, tasks: number, threads: number): number {
  if (msPerTask === 0) return 1;
  const most = Math.floor(tasks / (threads * LEAST_CLAIMS_PER_THREAD));
  return Math.max(1, Math.min(Math.ceil(CLAIM_WORTH_MS / msPerTask), most));
}
