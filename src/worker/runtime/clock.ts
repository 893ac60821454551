/** Time, as a host supplies it. */
export interface Clock {
  nowMs(): number;
  /**
   * Calls back after a delay, and returns a way to cancel. With no delay it must not be throttled,
   * and must still let waiting messages in first.
   */
  schedule(callback: () => void, delayMs: number): () => void;
}
