import type { Series } from '#shared/protocol.ts';
import type { Measurement } from '#shared/session/session.ts';

/** Every tick has a row in a history up to this long. Longer ones keep every 2nd, 4th, 8th... */
const MAX_ROWS = 2048;

/** What a world measured over its history, thinned evenly as the history grows. */
export class Measurements {
  readonly #firstTick: number;
  #rows: Measurement[];

  constructor(firstTick: number, rows: readonly Measurement[]) {
    this.#firstTick = firstTick;
    this.#rows = [...rows];
  }

  get rows(): readonly Measurement[] {
    return this.#rows;
  }

  /** False for a tick that has been measured before, or that thinning would drop. */
  isDue(tick: number): boolean {
    const last = this.#rows.at(-1);
    if (!last) return true;
    const stride = this.#strideAt(tick);
    return Math.floor(tick / stride) > Math.floor(last.tick / stride);
  }

  add(row: Measurement): void {
    this.#rows.push(row);
    this.#thinFor(row.tick);
  }

  /** Adds the rows that are due after `fromTick` and up to `toTick`, for ticks that were not run. */
  fill(fromTick: number, toTick: number, valuesAt: (tick: number) => readonly number[]): void {
    const stride = this.#strideAt(toTick);
    const after = Math.max(fromTick, this.#rows.at(-1)?.tick ?? 0);
    for (let tick = (Math.floor(after / stride) + 1) * stride; tick <= toTick; tick += stride) {
      this.#rows.push({ tick, values: valuesAt(tick) });
    }
    this.#thinFor(toTick);
  }

  /** Puts `rows` in place of those from `tick` on, and returns the ones that were there. */
  replaceFrom(tick: number, rows: readonly Measurement[]): Measurement[] {
    const kept = this.#rows.findLastIndex((row) => row.tick < tick) + 1;
    return this.#rows.splice(kept, Infinity, ...rows);
  }

  #thinFor(lastTick: number): void {
    if (this.#rows.length <= MAX_ROWS + 1) return;
    const stride = this.#strideAt(lastTick);
    this.#rows = this.#rows.filter(
      ({ tick }, at, rows) =>
        at === 0 || Math.floor(tick / stride) > Math.floor(rows[at - 1].tick / stride),
    );
  }

  #strideAt(tick: number): number {
    let stride = 1;
    while (stride * MAX_ROWS < tick - this.#firstTick) stride *= 2;
    return stride;
  }
}

export function toSeries(rows: readonly Measurement[]): Series {
  return {
    ticks: Float64Array.from(rows, (row) => row.tick),
    columns: (rows.at(-1)?.values ?? []).map((_, column) =>
      Float64Array.from(rows, (row) => row.values[column]),
    ),
  };
}
