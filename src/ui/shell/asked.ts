/** A value that the worker has been asked for, and that the frame on screen may not show yet. */
export class Asked<Value> {
  #value: Value | undefined;
  #unanswered = 0;

  get value(): Value | undefined {
    return this.#value;
  }

  async ask(value: Value | undefined, call: () => Promise<void>): Promise<void> {
    this.#value = value;
    this.#unanswered++;
    try {
      await call();
    } finally {
      this.#unanswered--;
    }
  }

  /** A frame that is read after the last reply knows best. */
  noteFrame(): void {
    if (this.#unanswered === 0) this.#value = undefined;
  }
}
