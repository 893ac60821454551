/** Times the first ticks of a world. Building its index and starting threads are not timed. */
import type { IndexName } from '#shared/cells/scene.ts';
import { clamp } from '#shared/cells/shapes.ts';
import type { Steps } from '#shared/steps.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { CellEngine, type CellState } from './engine/engine.ts';
import { sample } from './smaller-worlds.ts';

/** Short ticks run back to back for this long, so that pauses do not leave each one a cold cache. */
const STRETCH_MS = 5;

export interface Contender {
  index: IndexName;
  pool: Pool;
  budget: TimeBudget;
}

export interface RunLength {
  mostTicks: number;
  leastMs: number;
  /** The part of the budget's share that it may use. */
  portion: number;
}

interface Timing {
  ticks: number;
  tickMs: number;
  threads: number;
  froze: boolean;
}

/**
 * Runs at least one tick, and then up to `mostTicks` within the budget's share. If that is over
 * before `leastMs`, the same ticks are run again and again, and the earlier half only warm the code
 * up.
 */
export function* timeTicks(
  world: CellState,
  contender: Contender,
  { mostTicks, leastMs, portion }: RunLength,
): Steps<Timing> {
  const { nowMs, shareMs } = contender.budget;
  const startMs = nowMs();
  const first = yield* timeRound(world, contender, mostTicks, startMs + portion * shareMs);
  const roundMs = nowMs() - startMs;
  const lastStartMs = startMs + Math.min(leastMs, shareMs - roundMs);

  const ticksMs = [first.tickMs];
  // A coarse clock may have seen no time pass, from which no rate follows.
  while (nowMs() < lastStartMs || meanOfLaterHalf(ticksMs) === 0) {
    const again = yield* timeRound(world, contender, first.ticks, Infinity);
    ticksMs.push(again.tickMs);
  }
  return { ...first, tickMs: meanOfLaterHalf(ticksMs) };
}

function meanOfLaterHalf(values: number[]): number {
  const later = values.slice(values.length >> 1);
  return later.reduce((sum, value) => sum + value) / later.length;
}

/** It ends with a tick that changes nothing, since the engine would run no more after that. */
function* timeRound(
  world: CellState,
  { index, pool, budget }: Contender,
  mostTicks: number,
  endMs: number,
): Steps<Timing> {
  const engine = new CellEngine(world, { index, pool });
  let ticks = 0;
  let timedMs = 0;
  const wantsTick = (atMs: number): boolean =>
    ticks === 0 || (ticks < mostTicks && !engine.frozen && atMs + timedMs / ticks <= endMs);
  try {
    engine.waitForHelpers();
    while (wantsTick(budget.nowMs())) {
      yield budget.progress;
      const startMs = budget.nowMs();
      const earlierMs = timedMs;
      let atMs: number;
      do {
        engine.step();
        ticks++;
        atMs = budget.nowMs();
        timedMs = earlierMs + (atMs - startMs);
      } while (atMs < startMs + STRETCH_MS && wantsTick(atMs));
    }
    yield budget.progress;
    return { ticks, tickMs: timedMs / ticks, threads: engine.threads, froze: engine.frozen };
  } finally {
    engine.dispose();
  }
}

/*
 * A tick cannot be stopped once it has begun, and one by brute force may take hours. So none is begun
 * until a tick on a quarter of the cells has shown what it will cost.
 */

/** A tick of this many cells is quick with any index. */
const SAFE_CELLS = 256;
/** Each trial has this many times the cells of the one before. */
const GROWTH = 4;
const TRIAL = { mostTicks: 1, leastMs: 10, portion: 1 };
/** The part of a figure's share that one tick of a sample may take. */
const SAMPLE_PORTION = 0.1;

interface AffordableSample {
  cells: number;
  /** How many times as long a tick of the whole world is expected to take. */
  slowdown: number;
}

/** All the cells, if a tick of them fits the budget and `longestTickMs`, or else as many as will. */
export function* affordableSample(
  world: CellState,
  contender: Contender,
  longestTickMs: number,
): Steps<AffordableSample> {
  const { index, budget } = contender;
  const count = world.cells.colour.length;
  const sizes = trialSizes(count);
  let lastTickMs = Infinity;
  for (const [trial, cells] of sizes.entries()) {
    const { tickMs } = yield* timeTicks(sample(world, cells), contender, TRIAL);
    // Brute force's cost per cell grows with the count. A tree's is taken to grow as it last did.
    const costGrowth = index === 'brute' ? GROWTH : clamp(tickMs / lastTickMs / GROWTH, 1, GROWTH);
    const slowdown = sizes.slice(trial).reduce((factor) => factor * costGrowth, count / cells);

    const allowedMs = Math.min(longestTickMs, budget.longestTickMs);
    const allowedSampleMs = Math.min(allowedMs, SAMPLE_PORTION * budget.shareMs);
    const wholeFits = tickMs * slowdown <= allowedMs;
    const nextFits = trial + 1 < sizes.length && tickMs * GROWTH * costGrowth <= allowedSampleMs;
    if (!wholeFits && !nextFits) return { cells, slowdown };
    lastTickMs = tickMs;
  }
  return { cells: count, slowdown: 1 };
}

/** Ascending, and without the whole. */
function trialSizes(count: number): number[] {
  if (count <= SAFE_CELLS) return [];
  const smaller = Math.round(count / GROWTH);
  return [...trialSizes(smaller), smaller];
}

/** No figure needs more of the limit than this, however few there are. */
const LARGEST_SHARE = 0.2;

/** Shares a time limit among figures that are taken in turn. What one leaves goes to the others. */
export class TimeBudget {
  readonly nowMs: () => number;
  readonly #limitMs: number;
  readonly #figures: number;
  #figuresDone = 0;
  #endMs: number;

  constructor(limitMs: number, figures: number, nowMs: () => number) {
    this.nowMs = nowMs;
    this.#limitMs = limitMs;
    this.#figures = figures;
    this.#endMs = nowMs() + limitMs;
  }

  get progress(): number {
    return this.#figuresDone / this.#figures;
  }

  /** How long the figure in hand may take from now. */
  get shareMs(): number {
    const evenShareMs = this.#leftMs / (this.#figures - this.#figuresDone);
    return Math.min(evenShareMs, LARGEST_SHARE * this.#limitMs);
  }

  /**
   * One whole tick is worth more than a share, since without it a figure is only an estimate. Half is
   * kept back, for later figures and in case the tick takes longer than was expected.
   */
  get longestTickMs(): number {
    return this.#leftMs / 2;
  }

  countFigure(): void {
    this.#figuresDone++;
  }

  /** Runs an action whose time does not count against the limit. */
  exempt<Value>(action: () => Value): Value {
    const startMs = this.nowMs();
    const value = action();
    this.#endMs += this.nowMs() - startMs;
    return value;
  }

  get #leftMs(): number {
    return this.#endMs - this.nowMs();
  }
}
