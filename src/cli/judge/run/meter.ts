/** Checks a running program against its limits, from samples of what it uses. */
import type { Values } from '#messages/message.ts';
import type { Trouble } from '#worker/cells/judge/examinee.ts';
import type { Usage } from './process-family.ts';

export interface Limits {
  /** The limit on CPU time. The same limit applies separately to time spent idle. */
  seconds: number;
  megabytes: number;
}

/** Why a run's output does not count. */
export interface RunFailure {
  verdict: Trouble;
  ending: Values<'program.failed'>[0];
}

export const MEGABYTE = 2 ** 20;
export const SAMPLE_INTERVAL_MS = 25;
/** Enough for a thread for each cell of the course's largest scene. */
export const MOST_THREADS = 5000;
const MOST_PROCESSES = 200;
/** A multiple of the time limit. It stops a program whose processes are too brief to be sampled. */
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

  add(usage: Usage): RunFailure | undefined {
    const nowMs = performance.now();
    // While `rgby` is suspended, a program may be waiting for it to take its output.
    const elapsed = Math.min(nowMs - this.#sampledMs, 4 * SAMPLE_INTERVAL_MS) / 1000;
    this.#sampledMs = nowMs;
    this.#watchedSeconds += elapsed;
    if (usage.cpuSeconds > this.#cpuSeconds) this.#cpuSeconds = usage.cpuSeconds;
    else if (!usage.wantsCore()) this.#idleSeconds += elapsed;
    return this.#breach(usage);
  }

  #breach({ memoryBytes, processes, threads }: Usage): RunFailure | undefined {
    const { seconds, megabytes } = this.#limits;
    if (processes > MOST_PROCESSES || threads > MOST_THREADS) {
      const most = { processes: MOST_PROCESSES, threads: MOST_THREADS };
      return { verdict: 'crash', ending: { kind: 'processes', ...most } };
    }
    if (memoryBytes > megabytes * MEGABYTE) return outOfMemory(this.#limits);
    if (this.#cpuSeconds > seconds) {
      return { verdict: 'time-out', ending: { kind: 'cpu-time', seconds } };
    }
    if (this.#idleSeconds > seconds || this.#watchedSeconds > LONGEST_RUN * seconds) {
      return { verdict: 'time-out', ending: { kind: 'time', seconds } };
    }
    return undefined;
  }
}

export function outOfMemory({ megabytes }: Limits): RunFailure {
  return { verdict: 'out-of-memory', ending: { kind: 'memory', megabytes } };
}
