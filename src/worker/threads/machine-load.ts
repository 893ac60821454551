/**
 * Notices when other programs are taking the cores. A browser has no clock of CPU time, but a task
 * that takes far longer than when it last ran was almost surely interrupted. That is a stall. A task
 * that is slow every time, as in a pile of cells, is not.
 */

/** Each task's last time in microseconds, or 0. Any thread writes; a race misjudges one task. */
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

/**
 * The load is judged after each window of time in passes, by the share of it for which threads had
 * a core. A machine is busy below the first share, and until it is above the second. On two cores a
 * page's own drawing takes the share to about 0.8, while a command may be over in seconds.
 */
const JUDGING = {
  alone: { windowMs: 150, busy: 0.78, quiet: 0.85 },
  besidePage: { windowMs: 400, busy: 0.55, quiet: 0.75 },
};
/** In a row, since a few may be spoilt by compiling, or by a write to the disk. */
const WINDOWS_UNTIL_BUSY = 3;
/** A busy machine's windows differ by half, so a count of threads is judged by a mean of this many. */
const WINDOWS_IN_MEAN = 12;
/** A scheduler takes a while to give fewer threads the time that the others had. */
const WINDOWS_TO_TRY_FEWER = 6;
const BETWEEN_TRIALS_MS = 4000;

/** Twice the threads must get this much more CPU time to pay for their waking and their caches. */
const LEAST_GAIN = 1.5;

/**
 * Whether other programs are taking the cores, and how many threads are then worth using. That
 * depends on whether the system shares its time among threads or among programs, so it is found by
 * trial: now and then a window is run on half or twice the threads.
 */
export class MachineLoad {
  readonly #most: number;
  readonly #judging: typeof JUDGING.alone;
  #window = { elapsedMs: 0, threadMs: 0, stalledMs: 0 };
  #share = 1;
  #busyWindows = 0;
  /** How often the count of threads is halved. */
  #halvings = 0;
  /** By halvings: the cores' worth of time that passes got. */
  readonly #got = new Map<number, { cores: number; windows: number }>();
  #windowsSinceTrial = 0;
  #trialStep = 1;

  constructor(most: number, isBesidePage: boolean) {
    this.#most = most;
    this.#judging = isBesidePage ? JUDGING.besidePage : JUDGING.alone;
  }

  /** The most threads to use. */
  get threads(): number {
    return this.#threadsAfter(this.#halvings);
  }

  /** The share of its time for which a thread has a core: 1 unless the machine is busy. */
  get coreShare(): number {
    return this.#isBusy ? this.#share : 1;
  }

  /** `threadMs` is the time of all threads together, and `stalledMs` the part of it without a core. */
  notePass(elapsedMs: number, threadMs: number, stalledMs: number): void {
    const window = this.#window;
    window.elapsedMs += elapsedMs;
    window.threadMs += threadMs;
    window.stalledMs += stalledMs;
    if (window.elapsedMs < this.#judging.windowMs) return;
    this.#window = { elapsedMs: 0, threadMs: 0, stalledMs: 0 };

    const ranMs = window.threadMs - window.stalledMs;
    this.#noteWindow(ranMs / window.threadMs, ranMs / window.elapsedMs);
    this.#halvings = this.#nextHalvings();
  }

  get #isBusy(): boolean {
    return this.#busyWindows >= WINDOWS_UNTIL_BUSY;
  }

  #threadsAfter(halvings: number): number {
    return Math.ceil(this.#most / 2 ** halvings);
  }

  #noteWindow(share: number, cores: number): void {
    const wasBusy = this.#isBusy;
    const { busy, quiet } = this.#judging;
    this.#share = share;
    this.#busyWindows = share < (wasBusy ? quiet : busy) ? this.#busyWindows + 1 : 0;
    // If every thread has a core, fewer cannot do better, and figures from another load mean nothing.
    const hasCores = share >= quiet;
    if (wasBusy !== this.#isBusy) this.#got.clear();
    for (const halvings of this.#got.keys()) {
      if (hasCores && halvings >= this.#halvings) this.#got.delete(halvings);
    }

    const got = this.#got.get(this.#halvings) ?? { cores: 0, windows: 0 };
    got.windows = Math.min(got.windows + 1, WINDOWS_IN_MEAN);
    got.cores += (cores - got.cores) / got.windows;
    this.#got.set(this.#halvings, got);
  }

  /** The best so far, or a neighbour of it that is untried, or that is due for another trial. */
  #nextHalvings(): number {
    const [[best]] = [...this.#got]
      .map(([halvings, { cores }]) => [halvings, cores * LEAST_GAIN ** halvings])
      .sort((a, b) => b[1] - a[1]);
    const mayTry = (other: number): boolean =>
      other < best ? other >= 0 : this.#isBusy && this.#threadsAfter(best) > 1;
    const neighbours = [best + this.#trialStep, best - this.#trialStep].filter(mayTry);
    const isDue = ++this.#windowsSinceTrial * this.#judging.windowMs > BETWEEN_TRIALS_MS;
    const isUntried = (other: number): boolean =>
      (this.#got.get(other)?.windows ?? 0) < (other > best ? WINDOWS_TO_TRY_FEWER : 1);
    const trial = neighbours.find((other) => isDue || isUntried(other));
    if (trial === undefined) return best;
    this.#windowsSinceTrial = 0;
    this.#trialStep = best - trial;
    return trial;
  }
}
