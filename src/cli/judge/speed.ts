/** Measures a program's ticks per second, apart from the time that it takes to start and read. */
import { TICKS_PER_SECOND } from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';
import { LONG_TICKS } from '#worker/cells/judge/clock.ts';
import type { Layout } from '#worker/cells/judge/layout.ts';
import { largeScene, type LargePlan } from './large-scenes.ts';
import type { TestResult } from './test-case.ts';

export interface Rate {
  cells: number;
  ticksPerSecond: number;
  /** The run was too short to time, and the true rate is higher. */
  isLowerBound: boolean;
}

export interface Speed {
  plan: LargePlan;
  /** For each size that could be timed, from the smallest. */
  rates: Rate[];
  /** It passes with right answers, at the required rate or more at the course's size. */
  result: TestResult;
}

export const REQUIRED_TICKS_PER_SECOND = TICKS_PER_SECOND;

/** As multiples of the course's number of cells. */
const SIZES = [0.25, 1, 4];
const MOST_TICKS = LONG_TICKS - 1;
/** Ticks are added until they take about this long. */
const GOAL_SECONDS = 1;
const SHORTEST_TIMED_SECONDS = 0.1;
const MOST_GROWTH = 16;

/** `firstTick` is the earliest at which the program answers. */
export async function measureSpeed(
  plan: LargePlan,
  runTo: (layout: Layout, tick: number) => Promise<TestResult>,
  firstTick: number,
): Promise<Speed> {
  const rates: Rate[] = [];
  const results: TestResult[] = [];
  for (const size of SIZES) {
    const layout = largeScene(plan, size * plan.courseCells, Random.fromSeed(0));
    const { rate, result } = await timeTicks((ticks) => runTo(layout, firstTick + ticks));
    if (rate) rates.push(rate);
    // The largest size only shows the growth.
    if (size <= 1) results.push(result);
    if (!rate || (size === 1 && rate.ticksPerSecond < REQUIRED_TICKS_PER_SECOND)) break;
  }
  const failed = results.find(({ verdict }) => verdict !== 'passed');
  const rate = rates.find(({ cells }) => cells === plan.courseCells);
  const isQuick = rate !== undefined && rate.ticksPerSecond >= REQUIRED_TICKS_PER_SECOND;
  const result = failed ?? {
    ...results[results.length - 1],
    verdict: isQuick ? 'passed' : 'too-slow',
  };
  return { plan, rates, result };
}

/** The power of the number of cells with which a tick's time grows, over the sizes that were timed. */
export function growthPower(rates: readonly Rate[]): number | undefined {
  const timed = rates.filter(({ isLowerBound }) => !isLowerBound);
  if (timed.length < 2) return undefined;
  const [first, last] = [timed[0], timed[timed.length - 1]];
  return Math.log(first.ticksPerSecond / last.ticksPerSecond) / Math.log(last.cells / first.cells);
}

/** The worse of the scenes: at the course's size, and in growth. Null where there is no figure. */
export function speedSummary(speeds: Speed[]): Record<'ticksPerSecond' | 'growth', number | null> {
  const rates = speeds.map(({ plan, rates }) => {
    return rates.find(({ cells }) => cells === plan.courseCells)?.ticksPerSecond ?? NaN;
  });
  const powers = speeds.flatMap(({ rates }) => growthPower(rates) ?? []);
  const figure = (value: number): number | null =>
    Number.isFinite(value) ? Number(value.toPrecision(3)) : null;
  return { ticksPerSecond: figure(Math.min(...rates)), growth: figure(Math.max(...powers)) };
}

/** A longer run that reaches the time limit leaves the rate of the one before it. */
async function timeTicks(
  runFor: (ticks: number) => Promise<TestResult>,
): Promise<{ rate?: Rate; result: TestResult }> {
  const first = await runFor(0);
  if (!first.trial.reply.given) return { result: first };
  const startSeconds = Math.min(first.trial.reply.seconds, (await runFor(0)).trial.reply.seconds);
  let measured: { rate: Rate; result: TestResult } | undefined;
  for (let ticks = 1; ;) {
    const result = await runFor(ticks);
    const { layout, reply } = result.trial;
    if (!reply.given) return (result.verdict === 'time-out' && measured) || { result };
    const seconds = reply.seconds - startSeconds;
    const rate = {
      cells: layout.cells.length,
      ticksPerSecond: ticks / Math.max(seconds, SHORTEST_TIMED_SECONDS),
      isLowerBound: seconds < SHORTEST_TIMED_SECONDS,
    };
    measured = { rate, result };
    // A slow start varies by more, and a compiler that works as it goes needs longer to settle.
    const goal = Math.max(GOAL_SECONDS, 2 * startSeconds);
    if (seconds > 0.7 * goal || ticks === MOST_TICKS) return measured;
    const growth = goal / Math.max(seconds, goal / MOST_GROWTH);
    ticks = Math.min(Math.ceil(ticks * growth), MOST_TICKS);
  }
}
