import type { MachineLoad } from './machine-load.ts';
import { savingMs, threadsWorthUsing } from './sharing.ts';

/** More helpers start once they would have saved this much: about what one takes to start. */
const START_COST_MS = 20;

/** A pass that has run this long for each thread starts more helpers without waiting for its end. */
const LONG_PASS_MS = 100;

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

  /** How many of those threads to use for this work. */
  threadsFor(workMs: number, tasks: number): number {
    return Math.min(this.#threadsWanted(workMs, tasks), this.threads);
  }

  notePassDone(workMs: number, tasks: number): void {
    const wanted = this.#threadsWanted(workMs, tasks);
    if (wanted <= this.threads) return;
    this.#missedMs += savingMs(workMs, this.threads, wanted);
    if (this.#missedMs >= START_COST_MS) this.#growTowards(wanted);
  }

  notePassUnderWay(elapsedMs: number, workLeftMs: number, tasksLeft: number): void {
    if (elapsedMs < LONG_PASS_MS * this.threads) return;
    this.#growTowards(this.#threadsWanted(workLeftMs, tasksLeft));
  }

  #threadsWanted(workMs: number, tasks: number): number {
    if (this.#isExact) return Math.min(this.#most, tasks);
    return Math.min(this.#load.threads, tasks, threadsWorthUsing(workMs));
  }

  /** It at most doubles, since passes are also slow for a while as their code is compiled. */
  #growTowards(threads: number): void {
    this.#missedMs = 0;
    this.raiseTo(Math.min(threads, 2 * this.threads));
  }
}
