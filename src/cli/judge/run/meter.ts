/** Holds a running program against its limits, from samples of what it uses. */
import type { Usage } from './usage.ts';

export interface Limits {
  /** Of CPU time, and again of time spent idle. */
  seconds: number;
  megabytes: number;
}

/** Why a run's output does not count, with the words that go after "The program". */
export interface Failure {
  verdict: 'crash' | 'time-out' | 'out-of-memory' | 'endless-output';
  what: string;
}

export const MEGABYTE = 2 ** 20;
export const SAMPLE_INTERVAL_MS = 25;
/** Enough for a thread for each cell of the course's largest scene. */
export const MOST_THREADS = 5000;
const MOST_PROCESSES = 200;
/** In time limits. It ends a program whose work is done by processes too brief to be sampled. */
const LONGEST_RUN = 30;

export class Meter {
  readonly #limits: Limits;
  readonly #startMs = performance.now();
  #sampledMs = this.#startMs;
  #cpuSeconds = 0;
  #idleSeconds = 0;
  #watchedSeconds = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** How long it has run, without the time for which other programs had the cores. */
  get seconds(): number {
    const sampled = (this.#sampledMs - this.#startMs) / 1000;
    const since = (performance.now() - this.#sampledMs) / 1000;
    return Math.min(sampled, this.#cpuSeconds + this.#idleSeconds) + since;
  }

  add(usage: Usage): Failure | undefined {
    const nowMs = performance.now();
    // While `rgby` is suspended, a program may be waiting for it to take its output.
    const elapsed = Math.min(nowMs - this.#sampledMs, 4 * SAMPLE_INTERVAL_MS) / 1000;
    this.#sampledMs = nowMs;
    this.#watchedSeconds += elapsed;
    if (usage.cpuSeconds > this.#cpuSeconds) this.#cpuSeconds = usage.cpuSeconds;
    else if (!usage.wantsCore()) this.#idleSeconds += elapsed;
    return this.#breach(usage);
  }

  #breach({ memoryBytes, processes, threads }: Usage): Failure | undefined {
    const { seconds, megabytes } = this.#limits;
    if (processes > MOST_PROCESSES || threads > MOST_THREADS) {
      const what = `started over ${MOST_PROCESSES} processes or ${MOST_THREADS} threads`;
      return { verdict: 'crash', what };
    }
    if (memoryBytes > megabytes * MEGABYTE) return outOfMemory(this.#limits);
    if (this.#cpuSeconds > seconds) {
      return { verdict: 'time-out', what: `was still running after ${seconds} s of CPU time` };
    }
    if (this.#idleSeconds > seconds || this.#watchedSeconds > LONGEST_RUN * seconds) {
      return { verdict: 'time-out', what: `was still running after ${seconds} s` };
    }
    return undefined;
  }
}

export function outOfMemory({ megabytes }: Limits): Failure {
  return { verdict: 'out-of-memory', what: `ran out of memory, with a limit of ${megabytes} MB` };
}
