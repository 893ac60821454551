/** A step is first seen on the animation frame after it ran, so about this late at most. */
const MAX_LATENESS_MS = 25;

/**
 * How far the picture has glided through the latest step. Steps come at even intervals but are seen
 * at uneven ones, so each glide starts when the last one ended, not when its step was first seen.
 */
export class StepClock {
  #tick = NaN;
  #startMs = -Infinity;
  #lengthMs = 0;

  /**
   * From 0 to 1. It is 1 at once after anything but a single step forward, and for the rest of a
   * step once `stepMs` has been 0.
   */
  progress(tick: number, stepMs: number, nowMs: number): number {
    if (tick !== this.#tick) {
      const dueMs = this.#startMs + stepMs;
      const isOnBeat = dueMs >= nowMs - MAX_LATENESS_MS;
      this.#startMs = isOnBeat ? Math.min(dueMs, nowMs) : nowMs;
      this.#lengthMs = tick === this.#tick + 1 ? stepMs : 0;
      this.#tick = tick;
    }
    if (stepMs === 0) this.#lengthMs = 0;
    return this.#lengthMs > 0 ? Math.min((nowMs - this.#startMs) / this.#lengthMs, 1) : 1;
  }
}
