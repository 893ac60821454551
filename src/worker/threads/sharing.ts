/**
 * How widely to share a pass, going by its cost: the time that it takes all threads together. These
 * choices decide only which thread runs a task, so the clock cannot reach a result.
 */
import type { MachineLoad } from './machine-load.ts';

/** What one more thread adds to a pass: waking it, and moving data to its cache. */
const THREAD_COST_MS = 0.0125;
/** The least cost at which two threads are quicker than one. */
export const WORTH_SHARING_MS = 4 * THREAD_COST_MS;
/** A claim takes well under a microsecond, even when threads contend for it. */
const CLAIM_WORTH_MS = 0.02;
/** Fewer would leave threads waiting for the last one to finish. */
const LEAST_CLAIMS_PER_THREAD = 4;
/** More helpers start once they would have saved this much: about what one takes to start. */
const START_COST_MS = 20;
/** A pass that has run this long for each thread starts more helpers without waiting for its end. */
const LONG_PASS_MS = 100;
/** Enough passes to span a few ticks. */
const RECENT_PASSES = 32;

/** How many of a pass's tasks a thread should claim at once: one, if no time is known. */
export function tasksPerClaim(msPerTask: number, tasks: number, threads: number): number {
  if (msPerTask === 0) return 1;
  const most = Math.floor(tasks / (threads * LEAST_CLAIMS_PER_THREAD));
  return Math.max(1, Math.min(Math.ceil(CLAIM_WORTH_MS / msPerTask), most));
}

/** What one world's passes have lately cost, and how many threads they woke. */
export class PassHistory {
  /** By kind of pass: the costs of its last three runs. */
  readonly #costsMs: number[][] = [];
  readonly #threads = new Uint8Array(RECENT_PASSES).fill(1);
  #passes = 0;

  /** The most threads that a recent pass was offered to. */
  get mostThreads(): number {
    return Math.max(...this.#threads);
  }

  /** A median, so that a run in which the thread lost its core does not count. */
  expectedMs(pass: number): number | undefined {
    if (!(pass in this.#costsMs)) return undefined;
    const [a, b, c] = this.#costsMs[pass];
    return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  }

  record(pass: number, costMs: number, threads: number): void {
    const [, b, c] = this.#costsMs[pass] ?? [costMs, costMs, costMs];
    this.#costsMs[pass] = [b, c, costMs];
    this.#threads[this.#passes++ % RECENT_PASSES] = threads;
  }
}

/** How many threads a pool has had a use for. A helper takes 8 MB, so none starts before that. */
export class ThreadDemand {
  /** Counting the owner. It never falls. */
  threads = 1;
  readonly #most: number;
  readonly #isExact: boolean;
  readonly #load: MachineLoad;
  /** What helpers that have not been started would have saved. */
  #missedMs = 0;

  constructor(most: number, isExact: boolean, load: MachineLoad) {
    this.#most = most;
    this.#isExact = isExact;
    this.#load = load;
  }

  raiseTo(threads: number): void {
    this.threads = Math.max(this.threads, Math.min(threads, this.#most));
  }

  /** How many of those threads to use for a pass of this cost. */
  threadsFor(costMs: number, tasks: number): number {
    return Math.min(this.#threadsWanted(costMs, tasks), this.threads);
  }

  notePassDone(costMs: number, tasks: number): void {
    const { threads } = this;
    const wanted = this.#threadsWanted(costMs, tasks);
    if (wanted <= threads) return;
    this.#missedMs += costMs / threads - costMs / wanted - THREAD_COST_MS * (wanted - threads);
    if (this.#missedMs >= START_COST_MS) this.#growTowards(wanted);
  }

  notePassUnderWay(elapsedMs: number, costLeftMs: number, tasksLeft: number): void {
    if (elapsedMs < LONG_PASS_MS * this.threads) return;
    this.#growTowards(this.#threadsWanted(costLeftMs, tasksLeft));
  }

  #threadsWanted(costMs: number, tasks: number): number {
    if (this.#isExact) return Math.min(this.#most, tasks);
    // The `n` for which `costMs / n + THREAD_COST_MS * n` is least: 2 from 50 µs, 32 from 13 ms.
    const quickest = Math.max(1, Math.floor(Math.sqrt(costMs / THREAD_COST_MS)));
    return Math.min(this.#load.threads, tasks, quickest);
  }

  /** It at most doubles, since passes are also slow for a while as their code is compiled. */
  #growTowards(threads: number): void {
    this.#missedMs = 0;
    this.raiseTo(Math.min(threads, 2 * this.threads));
  }
}
