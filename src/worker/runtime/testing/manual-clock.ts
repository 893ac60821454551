/** A clock that moves only when a test says so, which makes every schedule repeatable. */
export class ManualClock {
  timeMs = 0;
  #timers = [];

  nowMs() {
    return this.timeMs;
  }

  schedule(callback, delayMs) {
    const timer = { callback, dueMs: this.timeMs + delayMs };
    this.#timers.push(timer);
    this.#timers.sort((a, b) => a.dueMs - b.dueMs);
    return () => (this.#timers = this.#timers.filter((other) => other !== timer));
  }

  get isIdle() {
    return this.#timers.length === 0;
  }

  async runFor(durationMs) {
    const endMs = this.timeMs + durationMs;
    await flushPromises();
    while (this.timeMs < endMs && this.#timers[0]?.dueMs <= endMs) await this.#runNext();
    this.timeMs = Math.max(this.timeMs, endMs);
  }

  /** Runs timers until the promise settles, and returns its value. */
  async settle(promise) {
    let isSettled = false;
    const watched = promise.finally(() => (isSettled = true));
    watched.catch(() => undefined);
    await flushPromises();
    while (!isSettled) {
      if (this.isIdle) throw new Error('The call would wait for ever: nothing is scheduled.');
      await this.#runNext();
    }
    return watched;
  }

  async #runNext() {
    const { callback, dueMs } = this.#timers.shift();
    this.timeMs = Math.max(this.timeMs, dueMs);
    callback();
    await flushPromises();
  }
}

function flushPromises() {
  return new Promise((resolve) => setImmediate(resolve));
}
