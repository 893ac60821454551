/**
 * Runs calls strictly in order. A call that finds the queue idle runs at once; one that returns a
 * promise, as a seek does, holds up those behind it until that settles.
 */
export class CommandQueue {
  readonly #yieldToHost: (callback: () => void) => void;
  readonly #waiting: (() => void)[] = [];
  #isBusy = false;

  /**
   * Calls that had to wait yield to the host in between, so that each reply is sent before the
   * next.
   */
  constructor(yieldToHost: (callback: () => void) => void) {
    this.#yieldToHost = yieldToHost;
  }

  async run<Value>(call: () => Value | Promise<Value>): Promise<Value> {
    if (this.#isBusy) await new Promise<void>((start) => this.#waiting.push(start));
    this.#isBusy = true;
    try {
      const outcome = call();
      return outcome instanceof Promise ? await outcome : outcome;
    } finally {
      const next = this.#waiting.shift();
      if (next) this.#yieldToHost(next);
      else this.#isBusy = false;
    }
  }
}
