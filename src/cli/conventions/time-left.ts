/** The least stretch of time that a rate is taken over, once there has been that much. */
const LEAST_STRETCH_MS = 1000;

interface Mark {
  atMs: number;
  done: number;
}

/**
 * Estimates the time left from the later part of the work so far: at least its last quarter. Ticks
 * get cheaper as code is compiled and a world settles, so the first ones would mislead.
 */
export class TimeLeft {
  readonly #startMs: number;
  #older: Mark;
  #newer: Mark;

  constructor(startMs: number) {
    this.#startMs = startMs;
    this.#older = this.#newer = { atMs: startMs, done: 0 };
  }

  /** In seconds, or `undefined` if nothing has been done lately. */
  estimate(atMs: number, done: number, total: number): number | undefined {
    if (atMs - this.#newer.atMs >= Math.max(LEAST_STRETCH_MS, (atMs - this.#startMs) / 4)) {
      this.#older = this.#newer;
      this.#newer = { atMs, done };
    }
    const lately = done - this.#older.done;
    if (lately <= 0) return undefined;
    return (Math.max(total - done, 0) * (atMs - this.#older.atMs)) / lately / 1000;
  }
}

/** In the largest unit of which there are about two, since an estimate is no better than that. */
export function durationText(seconds: number): string {
  const [minutes, hours, days] = [seconds / 60, seconds / 3600, seconds / 86_400];
  if (days >= 2) return `${Math.round(days)} days`;
  if (hours >= 2) return `${Math.round(hours)} hours`;
  return minutes >= 2 ? `${Math.round(minutes)} minutes` : `${Math.ceil(seconds)} s`;
}
