import { createAnswers, type Answers } from '#shared/cells/answers.ts';
import { tickAt, type Queries } from '#shared/cells/scene.ts';
import type { CellEngine } from './engine/engine.ts';

/** More than there can be queries, so that a tick and a row share one exact sort key. */
const ROWS_PER_TICK = 2 ** 24;

type OnProgress = (tick: number, lastTick: number) => void;

/** Runs an engine from tick 0 to the last query. Every query must name a living cell. */
export function answerQueries(
  engine: CellEngine,
  queries: Queries,
  onProgress?: OnProgress,
): Answers {
  const run = new QueryRun(engine, queries);
  run.advance(Infinity, onProgress);
  return run.answers;
}

/** `answerQueries` in slices, for a caller that must stay responsive. */
export class QueryRun {
  readonly answers: Answers;
  readonly lastTick: number;
  tick = 0;
  readonly #engine: CellEngine;
  readonly #ids: Uint32Array;
  readonly #keys: Float64Array;
  #answered = 0;

  constructor(engine: CellEngine, { seconds, id }: Queries) {
    this.#engine = engine;
    this.#ids = id;
    this.#keys = seconds.map((time, row) => tickAt(time) * ROWS_PER_TICK + row).sort();
    this.answers = createAnswers(id.length);
    this.lastTick = Math.floor((this.#keys.at(-1) ?? 0) / ROWS_PER_TICK);
  }

  /** Runs at most `maxTicks` further. Returns whether every query is now answered. */
  advance(maxTicks: number, onProgress?: OnProgress): boolean {
    const stopTick = this.tick + maxTicks;
    const report = (ticksDone: number): void => onProgress?.(this.tick + ticksDone, this.lastTick);
    for (; this.#answered < this.#keys.length; this.#answered++) {
      const key = this.#keys[this.#answered];
      const dueTick = Math.floor(key / ROWS_PER_TICK);
      const ticks = Math.min(dueTick, stopTick) - this.tick;
      if (ticks > 0) {
        this.#engine.advance(ticks, report);
        this.tick += ticks;
        report(0);
      }
      if (this.tick < dueTick) return false;
      this.#answer(key - dueTick * ROWS_PER_TICK);
    }
    return true;
  }

  #answer(row: number): void {
    const cell = this.#engine.cell(this.#ids[row]);
    if (!cell) throw new RangeError(`There is no cell ${this.#ids[row]}`);
    this.answers.x[row] = cell.x;
    this.answers.y[row] = cell.y;
    this.answers.colour[row] = cell.colour;
  }
}
