/**
 * Random crowds in which a missed cell shows. Many cells start less than a step from another, and
 * each view ends just beyond a cell that decides the watcher's next colour.
 */
import type { Cell, Rule } from '#shared/cells/scene.ts';
import type { Point } from '#shared/cells/shapes.ts';
import type { Random } from '#shared/random.ts';
import { LONG_TICKS, SHORT_TICKS } from '../clock.ts';
import { ticksFrom } from '../examinee.ts';
import { COLOURS, rounded, roundedCell, toArena, type Layout } from '../layout.ts';
import { afterTicks } from '../plain/program.ts';
import { Quirks } from '../plain/quirks.ts';
import { newColour } from '../plain/recolour.ts';
import type { TestName } from '../topics.ts';

export interface Crowd extends Layout {
  test: TestName;
  /** Every cell is asked about at each. */
  ticks: number[];
}

type Span = [least: number, most: number];

interface Plan {
  test: TestName;
  count: number;
  size: [width: number, height: number];
  radius: Span;
  /** How many others a cell sees. Under a rule that needs more, the most is raised. */
  sees?: Span;
  /** The radii of the first few cells, which are then shuffled among the rest. */
  giants?: number[];
  /** The side of a square that holds them all, if the world is not to be filled. */
  patch?: number;
  /** They stand on whole coordinates, and so share them, and lie on the lines that halve the world. */
  isOnLattice?: boolean;
  ticks?: number[];
}

const SHORT_RUN = ticksFrom(1, SHORT_TICKS);
const LONG_RUN = ticksFrom(1, LONG_TICKS).filter((tick) => tick % 10 < 3);

/** None has more than about a million pairs over all its ticks, so that brute force passes. */
const PLANS: Plan[] = [
  { test: 'large-cells', count: 200, size: [4000, 3000], radius: [10, 20] },
  { test: 'mixed-sizes', count: 300, size: [70, 60], radius: [0.1, 0.5], giants: [9, 6, 6, 4, 3] },
  { test: 'small-cells', count: 300, size: [96, 96], radius: [0.004, 0.012], patch: 0.7 },
  { test: 'tall-world', count: 200, size: [12, 300], radius: [0.4, 0.7] },
  { test: 'wide-world', count: 200, size: [300, 12], radius: [0.4, 0.7] },
  { test: 'split-lines', count: 400, size: [32, 32], radius: [0.48, 0.495], isOnLattice: true },
  { test: 'hundreds-in-view', count: 600, size: [30, 30], radius: [0.1, 0.2], sees: [260, 599] },
  { test: 'large-crowd', count: 1100, size: [80, 64], radius: [0.3, 0.6] },
  { test: 'journey', count: 100, size: [20, 16], radius: [0.3, 0.3], ticks: SHORT_RUN },
  { test: 'small-world', count: 300, size: [1, 1], radius: [0.01, 0.01], ticks: ticksFrom(1, 6) },
  { test: 'long-run', count: 30, size: [70, 70], radius: [1, 2], ticks: LONG_RUN },
];

/** More than a step, so that a crowd does the same in its first tick wherever it is put. */
const WALL_GAP = 0.1;

export function createCrowds(rule: Rule, random: Random): Crowd[] {
  return PLANS.map((plan) => {
    const [width, height] = plan.size;
    const layout = { width, height, cells: placedCells(plan, rule, random) };
    const { x, y } = afterTicks(toArena(layout), 1, new Quirks(rule));
    const sees = plan.sees ?? [1, 24 + 2 * Math.max(rule.ownAtLeast, rule.previousAtLeast)];
    const moved = layout.cells.map((cell, id) => ({ ...cell, x: x[id], y: y[id] }));
    const cells = layout.cells.map((cell, id) => {
      return { ...cell, range: tippingRange(moved[id], moved, sees, rule, random) };
    });
    return { test: plan.test, width, height, cells, ticks: plan.ticks ?? [1] };
  });
}

function placedCells(plan: Plan, rule: Rule, random: Random): Cell[] {
  const [width, height] = plan.size;
  // In each half of the world, one colour has about the share at which rule 1 starts to fire.
  const leaders = [random.pick(COLOURS), random.pick(COLOURS)];
  const strays = Math.min(Math.max((100 - rule.ownOverPercent) / 75, 0.1), 0.9);
  const anywhere = (): Point => {
    const [x, y] = plan.size.map((size) =>
      plan.patch ? size / 3 + random.between(0, plan.patch) : random.between(0, size),
    );
    return plan.isOnLattice ? { x: Math.round(x), y: Math.round(y) } : { x, y };
  };
  const beside = (other: Cell, radius: number): Point => {
    const [x, y] = [random.between(-1, 1), random.between(-1, 1)];
    const scale = (other.radius + radius + random.between(0.005, 0.05)) / Math.sqrt(x * x + y * y);
    return { x: other.x + scale * x, y: other.y + scale * y };
  };

  const cells: Cell[] = [];
  while (cells.length < plan.count) {
    const radius = plan.giants?.at(cells.length) ?? random.between(...plan.radius);
    const isBeside = cells.length > 0 && !plan.isOnLattice && !plan.ticks && random.chance(0.6);
    const { x, y } = isBeside ? beside(random.pick(cells), radius) : anywhere();
    const isClear = (other: Cell): boolean => {
      const [dx, dy, reach] = [other.x - x, other.y - y, other.radius + radius + 0.002];
      return dx * dx + dy * dy > reach * reach;
    };
    if (Math.min(x, y, width - x, height - y) < radius + WALL_GAP || !cells.every(isClear))
      continue;
    const leader = leaders[plan.sees || x / width < y / height ? 0 : 1];
    const colour = random.chance(plan.ticks ? 0.7 : strays) ? random.pick(COLOURS) : leader;
    cells.push(roundedCell({ x, y, radius, range: 0, colour }, 4));
  }
  random.shuffle(cells);
  return cells;
}

/** A range with which the furthest cell in view decides the watcher's colour, if there is one. */
function tippingRange(
  watcher: Cell,
  cells: Cell[],
  [least, most]: Span,
  rule: Rule,
  random: Random,
): number {
  const others = cells.filter((other) => other !== watcher);
  const needed = others.map((other) => rangeToSee(watcher, other));
  const sorted = new Float64Array(needed).sort();
  const limit = sorted[Math.min(most, sorted.length) - 1];
  const nearest: number[] = [];
  for (let at = 0; at < needed.length; at++) if (needed[at] <= limit) nearest.push(at);
  nearest.sort((a, b) => needed[a] - needed[b]);

  const quirks = new Quirks(rule);
  const counts = [0, 0, 0, 0];
  let outcome = watcher.colour;
  const tipping = nearest.flatMap((other, at) => {
    counts[others[other].colour]++;
    const before = outcome;
    outcome = newColour(watcher.colour, counts, quirks);
    return outcome !== before && at + 1 >= least ? [at] : [];
  });
  // With the fewest cells in view, a missed cell is easiest to tell from one that is counted twice.
  const choices = random.chance(0.4) ? tipping.slice(0, 1) : tipping;
  const last = choices.length > 0 ? random.pick(choices) : least - 1 + random.below(3);
  const range = random.between(sorted[last], sorted.at(last + 1) ?? sorted[last] + 1);
  return rounded(Math.max(range, 0.01), 4);
}

/** The half-side at which a square first meets the other's disc: at a side, or else at a corner. */
function rangeToSee(watcher: Point, { x, y, radius }: Cell): number {
  const [dx, dy] = [Math.abs(x - watcher.x), Math.abs(y - watcher.y)];
  const skew = Math.abs(dx - dy);
  if (skew >= radius) return Math.max(dx, dy) - radius;
  return (dx + dy - Math.sqrt(2 * radius * radius - skew * skew)) / 2;
}
