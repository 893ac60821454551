/** Times the first ticks of a world. Building its index and starting threads are not timed. */
import type { IndexName } from '#shared/cells/scene.ts';
import type { Steps } from '#shared/steps.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { CellEngine, type CellState } from '../engine/engine.ts';
import type { TimeBudget } from './time-budget.ts';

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
 * Runs at least one tick, and then up to `mostTicks` within the budget's share. If that is over before
 * `leastMs`, the same ticks are run again and again, and the earlier half only warm the code up.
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
