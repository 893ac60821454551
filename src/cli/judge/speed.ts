/** Measures a program's ticks per second, apart from the time that it takes to start and read. */
import { TICKS_PER_SECOND } from '#shared/cells/constants.ts';
import type { Cell } from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';
import { LONG_TICKS } from '#worker/cells/judge/clock.ts';
import type { TestResult } from '#worker/cells/judge/examinee.ts';
import { roundedCell, type Layout } from '#worker/cells/judge/layout.ts';

/** How to make a scene like one of the course's two large ones, with any number of cells. */
interface LargePlan {
  name: 'dense' | 'sparse';
  /** The number of cells in the course's scene of this kind. */
  courseCells: number;
  /** Each cell starts somewhere in a square of its own, with this side. */
  plotSide: number;
  /** A dense crowd of several colours soon freezes. One of a single colour turns in every tick. */
  colourCount: number;
  radius: [least: number, most: number];
  range: [least: number, most: number];
}

export const LARGE_PLANS: readonly LargePlan[] = [
  {
    name: 'dense',
    courseCells: 2000,
    plotSide: 2,
    colourCount: 1,
    radius: [0.85, 0.99],
    range: [2.5, 3.5],
  },
  {
    name: 'sparse',
    courseCells: 4000,
    plotSide: 54,
    colourCount: 4,
    radius: [10, 20],
    range: [0.5, 1.5],
  },
];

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
  /** Ticks per second at the course's size. NaN if that could not be timed. */
  courseRate: number;
  growth?: number;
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
/** A large scene's width over its height. */
const ASPECT = 1.25;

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
  const courseRate = rates.find(({ cells }) => cells === plan.courseCells)?.ticksPerSecond ?? NaN;
  const verdict = courseRate >= REQUIRED_TICKS_PER_SECOND ? 'passed' : 'too-slow';
  const result = failed ?? { ...results[results.length - 1], verdict };
  return { plan, rates, courseRate, growth: growthPower(rates), result };
}

/** The power of the number of cells with which a tick's time grows, over the sizes that were timed. */
function growthPower(rates: readonly Rate[]): number | undefined {
  const timed = rates.filter(({ isLowerBound }) => !isLowerBound);
  if (timed.length < 2) return undefined;
  const [first, last] = [timed[0], timed[timed.length - 1]];
  return Math.log(first.ticksPerSecond / last.ticksPerSecond) / Math.log(last.cells / first.cells);
}

/** The lowest rate at the course's size, and the steepest growth. Null where there is no figure. */
export function speedSummary(speeds: Speed[]): Record<'ticksPerSecond' | 'growth', number | null> {
  const rates = speeds.map(({ courseRate }) => courseRate);
  const powers = speeds.flatMap(({ growth }) => growth ?? []);
  const figure = (value: number): number | null =>
    Number.isFinite(value) ? Number(value.toPrecision(3)) : null;
  return { ticksPerSecond: figure(Math.min(...rates)), growth: figure(Math.max(...powers)) };
}

/** Runs ever more ticks. If a run reaches the time limit, the rate is that of the one before. */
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
    // A program that starts slowly needs a longer run: its start varies more, and it may have a JIT.
    const goal = Math.max(GOAL_SECONDS, 2 * startSeconds);
    if (seconds > 0.7 * goal || ticks === MOST_TICKS) return measured;
    const growth = goal / Math.max(seconds, goal / MOST_GROWTH);
    ticks = Math.min(Math.ceil(ticks * growth), MOST_TICKS);
  }
}

function largeScene(plan: LargePlan, cellCount: number, random: Random): Layout {
  const columns = Math.ceil(Math.sqrt(cellCount * ASPECT));
  const { plotSide } = plan;
  const cells = Array.from({ length: cellCount }, (_, plot): Cell => {
    const place = [plot % columns, Math.floor(plot / columns)];
    const radius = random.between(...plan.radius);
    const margin = radius + 0.001;
    const [x, y] = place.map((at) => at * plotSide + random.between(margin, plotSide - margin));
    const colour = random.below(plan.colourCount);
    return roundedCell({ x, y, radius, range: random.between(...plan.range), colour }, 8);
  });
  random.shuffle(cells);
  const height = plotSide * Math.ceil(cellCount / columns);
  return { width: plotSide * columns, height, cells };
}
