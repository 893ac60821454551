/**
 * Runs jobs strictly in order. A job that finds the queue idle runs at once; one that returns a
 * promise, as a seek does, holds up those behind it until that settles.
 */
export class CommandQueue {
  readonly #yieldToHost: (callback: () => void) => void;
  readonly #waiting: (() => void)[] = [];
  #isBusy = false;

  /** Jobs that had to wait are run one a task, so that each one's reply is sent before the next. */
  constructor(yieldToHost: (callback: () => void) => void) {
    this.#yieldToHost = yieldToHost;
  }

  async run<Value>(job: () => Value | Promise<Value>): Promise<Value> {
    if (this.#isBusy) await new Promise<void>((start) => this.#waiting.push(start));
    this.#isBusy = true;
    try {
      const outcome = job();
      return outcome instanceof Promise ? await outcome : outcome;
    } finally {
      const next = this.#waiting.shift();
      if (next) this.#yieldToHost(next);
      else this.#isBusy = false;
    }
  }
}
