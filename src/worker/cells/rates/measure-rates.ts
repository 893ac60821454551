/** Ticks per second for each index, within a time limit: for `rgby bench` and the page alike. */
import { isEstimate, type Rate } from '#shared/cells/rates.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import type { Steps } from '#shared/steps.ts';
import type { Pool } from '#worker/threads/pool.ts';
import type { CellState } from '../engine/engine.ts';
import { sample } from '../smaller-worlds.ts';
import { affordableSample } from './affordable-sample.ts';
import { TimeBudget } from './time-budget.ts';
import { timeTicks, type Contender, type RunLength } from './time-ticks.ts';

/** A figure from less time than this would be mostly noise. */
const LEAST_FIGURE_MS = 250;
/** The first index takes only this much of its share, so that a slower one can match its ticks. */
const FIRST_PORTION = 0.7;
/** More ticks of a sample would not make an estimate much surer. */
const ESTIMATE_PORTION = 0.15;

interface RatePlan {
  /** Each is made when its turn comes, outside the limit. None may have deleted rows. */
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
