/** Ticks per second for each index, within a time limit: for `rgby bench` and the page alike. */
import { message } from '#messages/message.ts';
import {
  MEASURING_SECONDS,
  TABLE_TICKS,
  isEstimate,
  type Rate,
  type WorldRates,
} from '#shared/cells/rates.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_BRUTE_FORCE_TICK_MS } from '#shared/limits.ts';
import type { Steps } from '#shared/steps.ts';
import { Pool } from '#worker/threads/pool.ts';
import type { CellState } from './engine/engine.ts';
import { crop, sample } from './smaller-worlds.ts';
import {
  TimeBudget,
  affordableSample,
  timeTicks,
  type Contender,
  type RunLength,
} from './time-ticks.ts';

/** A figure from less time than this would be mostly noise. */
const LEAST_FIGURE_MS = 250;
/** The first index takes only this much of its share, so that a slower one can match its ticks. */
const FIRST_PORTION = 0.7;
/** More ticks of a sample would not make an estimate much surer. */
const ESTIMATE_PORTION = 0.15;

interface RatePlan {
  /** Each is made only when it is measured, outside the time limit. None may have deleted rows. */
  worlds: readonly (() => CellState)[];
  /** One for each thread count. Their helpers run only while they are being measured. */
  pools: readonly Pool[];
  mostTicks: number;
  limitMs: number;
  /** For a host that must not be kept waiting by a tick, even if the limit has room for it. */
  longestBruteForceTickMs?: number;
  nowMs: () => number;
}

/** A rate for each world, index and pool, in that order. */
export function* measureRates(plan: RatePlan): Steps<Rate[]> {
  const { worlds, pools, limitMs, nowMs } = plan;
  const budget = new TimeBudget(limitMs, worlds.length * INDEX_NAMES.length * pools.length, nowMs);
  const rates: Rate[] = [];
  for (const makeWorld of worlds) {
    const world = budget.exempt(makeWorld);
    let first: Rate | undefined;
    for (const index of INDEX_NAMES) {
      const longestTickMs = index === 'brute' ? plan.longestBruteForceTickMs : undefined;
      for (const pool of pools) {
        const length = runLength(plan.mostTicks, first);
        const rate = yield* measureRate(world, { index, pool, budget }, length, longestTickMs);
        first ??= rate;
        rates.push(rate);
        budget.countFigure();
      }
    }
  }
  return rates;
}

/** Ticks get cheaper as a world settles, so no index may run more of them than the first did. */
function runLength(mostTicks: number, first: Rate | undefined): RunLength {
  const leastMs = LEAST_FIGURE_MS;
  if (!first) return { mostTicks, leastMs, portion: FIRST_PORTION };
  return { mostTicks: isEstimate(first) ? mostTicks : first.ticks, leastMs, portion: 1 };
}

function* measureRate(
  world: CellState,
  contender: Contender,
  length: RunLength,
  longestTickMs = Infinity,
): Steps<Rate> {
  const { index, pool } = contender;
  const cells = world.cells.colour.length;
  pool.warmUp();
  try {
    const part = yield* affordableSample(world, contender, longestTickMs);
    const isWhole = part.cells === cells;
    const portion = isWhole ? length.portion : ESTIMATE_PORTION;
    const timing = yield* timeTicks(sample(world, part.cells), contender, { ...length, portion });
    return {
      cells,
      index,
      threads: timing.threads,
      ticks: isWhole ? timing.ticks : 0,
      ticksPerSecond: 1000 / (timing.tickMs * part.slowdown),
      estimatedFrom: isWhole ? null : part.cells,
      froze: isWhole && timing.froze,
    };
  } finally {
    pool.stop();
  }
}

const MOST_SIZES = 5;
/** From this many cells, each crop is a tenth of the next. Below, a half, to give enough points. */
const TENTHS_FROM_CELLS = 1000;
const FEWEST_CELLS_IN_A_TENTH = 10;

/**
 * The page's job: the rates of a snapshot and of crops of it. They run on one thread, since the
 * world's own pool would give more threads to a slower index.
 */
export function* measureOpenWorld(
  world: CellState,
  tick: number,
  nowMs: () => number,
): Steps<WorldRates> {
  const count = world.cells.colour.length;
  if (count === 0) throw new InputError(message('rates.noCells'));
  const rates = yield* measureRates({
    worlds: cropSizes(count).map((cells) => () => crop(world, cells)),
    pools: [new Pool()],
    mostTicks: TABLE_TICKS,
    limitMs: 1000 * MEASURING_SECONDS,
    longestBruteForceTickMs: MAX_BRUTE_FORCE_TICK_MS,
    nowMs,
  });
  return { tick, rates };
}

/** Ascending, and ending with the whole. */
function cropSizes(count: number): number[] {
  const [step, fewest] = count >= TENTHS_FROM_CELLS ? [10, FEWEST_CELLS_IN_A_TENTH] : [2, 1];
  const sizes: number[] = [];
  for (let size = count; size >= fewest; size = Math.floor(size / step)) sizes.unshift(size);
  return sizes.slice(-MOST_SIZES);
}
