/** The load is judged after this much time in passes: many of a scheduler's rounds. */
const WINDOW_MS = 400;

/**
 * The share of their time for which threads have a core. Below `scarce`, fewer threads may be quicker,
 * and below `busy`, the cores are mostly someone else's. On two cores a page's own drawing takes it to 0.8.
 */
const SHARES = { busy: 0.55, scarce: 0.75 };
/** So many windows in a row, since a few may be spoilt by compiling, or by a write to the disk. */
const WINDOWS_UNTIL = { busy: 2, scarce: 4 };

/** Twice the threads must get this much more CPU time to pay for their waking and their caches. */
const LEAST_GAIN = 1.4;
const WINDOWS_BETWEEN_TRIALS = 8;

/**
 * Whether other programs are taking the cores, and how many threads are then worth using. That
 * depends on whether the system shares its time among threads or among programs, so it is found by
 * trial: now and then a window is run on half or twice the threads.
 */
export class MachineLoad {
  /** The most threads to use. */
  threads: number;
  readonly #most: number;
  #window = { elapsedMs: 0, workMs: 0, stalledMs: 0 };
  #share = 1;
  #busyWindows = 0;
  #scarceWindows = 0;
  /** During a trial: the count before it, and the cores' worth of time that those threads got. */
  #before: { threads: number; cores: number } | undefined;
  #triesFewer = true;
  #windowsToTrial = 0;

  constructor(most: number) {
    this.threads = this.#most = most;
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
    const cores = ranMs / window.elapsedMs;
    this.#noteShare(ranMs / window.workMs);
    if (this.#before) this.#endTrial(this.#before, cores);
    else if (this.#windowsToTrial-- <= 0) this.#beginTrial(cores);
  }

  get #isBusy(): boolean {
    return this.#busyWindows >= WINDOWS_UNTIL.busy;
  }

  /** Giving up pictures and threads raises the share, so it has to rise further to end that. */
  #noteShare(share: number): void {
    const wasBusy = this.#isBusy;
    const isScarce = share < SHARES.scarce;
    this.#share = share;
    this.#scarceWindows = isScarce ? this.#scarceWindows + 1 : 0;
    this.#busyWindows = share < SHARES.busy || (wasBusy && isScarce) ? this.#busyWindows + 1 : 0;
    if (wasBusy !== this.#isBusy) this.#windowsToTrial = 0;
  }

  #beginTrial(cores: number): void {
    const { threads } = this;
    const mayFall = threads > 1 && (this.#isBusy || this.#scarceWindows >= WINDOWS_UNTIL.scarce);
    const mayRise = threads < this.#most;
    if (!mayFall && !mayRise) return;
    const falls = mayFall && (this.#triesFewer || !mayRise);
    this.threads = falls ? Math.ceil(threads / 2) : Math.min(2 * threads, this.#most);
    this.#before = { threads, cores };
  }

  #endTrial(before: { threads: number; cores: number }, cores: number): void {
    const hasFallen = this.threads < before.threads;
    const isMoreBetter = hasFallen
      ? before.cores >= LEAST_GAIN * cores
      : cores >= LEAST_GAIN * before.cores || this.#scarceWindows === 0;
    const isKept = hasFallen !== isMoreBetter;
    if (!isKept) this.threads = before.threads;
    this.#before = undefined;
    this.#triesFewer = !isMoreBetter;
    const goesOn = isKept && this.threads > 1 && this.threads < this.#most;
    this.#windowsToTrial = goesOn ? 0 : WINDOWS_BETWEEN_TRIALS;
  }
}
