/** Enough passes to span a few ticks. */
const RECENT_PASSES = 32;

/** What one world's passes have lately cost, and how many threads they woke. */
export class PassHistory {
  /** By kind of pass: the work of its last three runs. */
  readonly #workMs = new Map<number, { a: number; b: number; c: number }>();
  readonly #threads = new Uint8Array(RECENT_PASSES).fill(1);
  #passes = 0;

  /** The most threads that a recent pass was offered to. */
  get mostThreads(): number {
    return Math.max(...this.#threads);
  }

  /** A median, so that a run in which the thread lost its core does not count. */
  expectedMs(pass: number): number | undefined {
    const runs = this.#workMs.get(pass);
    if (!runs) return undefined;
    const { a, b, c } = runs;
    return Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  }

  /** `workMs` is the time of all threads together. */
  record(pass: number, workMs: number, threads: number): void {
    const runs = this.#workMs.get(pass);
    if (runs) {
      runs.a = runs.b;
      runs.b = runs.c;
      runs.c = workMs;
    } else {
      this.#workMs.set(pass, { a: workMs, b: workMs, c: workMs });
    }
    this.#threads[this.#passes++ % RECENT_PASSES] = threads;
  }
}
