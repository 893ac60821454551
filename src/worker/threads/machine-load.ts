/** The load is judged after this much time in passes: many of a scheduler's rounds. */
const WINDOW_MS = 400;
/** In a row, since a few may be spoilt by compiling, or by a write to the disk. */
const WINDOWS_UNTIL_BUSY = 3;
/** A busy machine's windows differ by half, so a count of threads is judged by a mean of this many. */
const WINDOWS_IN_MEAN = 6;
const WINDOWS_BETWEEN_TRIALS = 10;

/** Twice the threads must get this much more CPU time to pay for their waking and their caches. */
const LEAST_GAIN = 1.5;

/**
 * The share of their time for which threads have a core: a machine is busy below the first, and until
 * it is above the second. On two cores, a page's own drawing takes the share down to about 0.8.
 */
const SHARES = {
  alone: { busy: 0.78, quiet: 0.85 },
  besidePage: { busy: 0.55, quiet: 0.75 },
};

/**
 * Whether other programs are taking the cores, and how many threads are then worth using. That
 * depends on whether the system shares its time among threads or among programs, so it is found by
 * trial: now and then a window is run on half or twice the threads.
 */
export class MachineLoad {
  readonly #most: number;
  readonly #shares: { busy: number; quiet: number };
  #window = { elapsedMs: 0, workMs: 0, stalledMs: 0 };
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
    this.#shares = isBesidePage ? SHARES.besidePage : SHARES.alone;
  }

  /** The most threads to use. */
  get threads(): number {
    return this.#threadsAfter(this.#halvings);
  }

  /** The share of its time for which a thread has a core: 1 unless the machine is busy. */
  get coreShare(): number {
    return this.#isBusy ? this.#share : 1;
  }

  /** `workMs` is the time of all threads together, and `stalledMs` the part of it without a core. */
  notePass(elapsedMs: number, workMs: number, stalledMs: number): void {
    const window = this.#window;
    window.elapsedMs += elapsedMs;
    window.workMs += workMs;
    window.stalledMs += stalledMs;
    if (window.elapsedMs < WINDOW_MS) return;
    this.#window = { elapsedMs: 0, workMs: 0, stalledMs: 0 };

    const ranMs = window.workMs - window.stalledMs;
    this.#noteWindow(ranMs / window.workMs, ranMs / window.elapsedMs);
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
    const { busy, quiet } = this.#shares;
    this.#share = share;
    this.#busyWindows = share < (wasBusy ? quiet : busy) ? this.#busyWindows + 1 : 0;
    // Threads that all have a core beat any fewer, and what was found under another load is void.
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
    const isDue = ++this.#windowsSinceTrial > WINDOWS_BETWEEN_TRIALS;
    const trial = neighbours.find((other) => isDue || !this.#got.has(other));
    if (trial === undefined) return best;
    this.#windowsSinceTrial = 0;
    this.#trialStep = best - trial;
    return trial;
  }
}
