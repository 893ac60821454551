import type { IndexName } from '#shared/cells/scene.ts';
import { MAX_BRUTE_FORCE_TICK_MS } from '#shared/limits.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { CellEngine } from './engine/engine.ts';
import { sample } from './smaller-worlds.ts';

const SMALLEST_TRIAL_CELLS = 250;
/** A trial's tick that takes this long is long enough to scale up from. */
const ENOUGH_TRIAL_MS = 8;
/** A verdict holds until the world has grown or shrunk by this factor. */
const VERDICT_RANGE = 1.4;

/**
 * Keeps an engine on the index that was asked for, unless that is brute force and its ticks would
 * keep Pause waiting. No index changes a result, so this may depend on a clock.
 */
export class IndexChoice {
  readonly #engine: CellEngine;
  readonly #pool: Pool;
  readonly #nowMs: () => number;
  /** What a tick by brute force takes, as measured when the world had this many cells. */
  #verdict: { tickMs: number; count: number } | undefined;
  #lastTickMs = 0;

  constructor(engine: CellEngine, pool: Pool, nowMs: () => number) {
    this.#engine = engine;
    this.#pool = pool;
    this.#nowMs = nowMs;
  }

  /** Null unless brute force was asked for and found too slow. */
  get slowBruteForceMs(): number | null {
    const tickMs = this.#verdict?.tickMs ?? 0;
    return tickMs > MAX_BRUTE_FORCE_TICK_MS ? tickMs : null;
  }

  /** Call after the wanted index or the cells change. Returns whether the engine was indexed anew. */
  update(wanted: IndexName): boolean {
    const engine = this.#engine;
    if (wanted !== 'brute') this.#verdict = undefined;
    else if (!this.#hasVerdict()) this.#verdict = { tickMs: this.#tryOut(), count: engine.count };

    const index = this.slowBruteForceMs === null ? wanted : 'kd';
    if (engine.index === index) return false;
    engine.index = index;
    this.#lastTickMs = 0;
    return true;
  }

  /**
   * Runs a tick, and times it in case the trial was too hopeful. One slow tick may be the machine's
   * fault, so it takes two in a row.
   */
  step(): void {
    const engine = this.#engine;
    if (engine.index !== 'brute') {
      engine.step();
      return;
    }
    const tickMs = this.#timeStep(engine);
    this.#verdict = { tickMs: Math.min(tickMs, this.#lastTickMs), count: engine.count };
    this.#lastTickMs = tickMs;
  }

  #hasVerdict(): boolean {
    if (!this.#verdict) return false;
    const counts = [this.#verdict.count, this.#engine.count];
    return Math.max(...counts) <= VERDICT_RANGE * Math.min(...counts);
  }

  /** Times ever larger samples of the cells. Brute force grows with the square of their number. */
  #tryOut(): number {
    if (this.#engine.count <= SMALLEST_TRIAL_CELLS) return 0;
    const world = this.#engine.view();
    const rows = world.cells.colour.length;
    for (let size = SMALLEST_TRIAL_CELLS; ; size *= 2) {
      const trial = new CellEngine(sample(world, size), { index: 'brute', pool: this.#pool });
      // A frozen world's second tick would cost nothing, and setting the rule wakes it.
      const timeAwake = (): number => {
        trial.rule = world.rule;
        return this.#timeStep(trial);
      };
      const tickMs = Math.min(timeAwake(), timeAwake());
      const scale = this.#engine.count / Math.max(trial.count, 1);
      trial.dispose();
      if (tickMs >= ENOUGH_TRIAL_MS || size >= rows) return tickMs * scale * scale;
    }
  }

  #timeStep(engine: CellEngine): number {
    const startMs = this.#nowMs();
    engine.step();
    return this.#nowMs() - startMs;
  }
}
