/**
 * A circuit is a rectangle that cells run around clockwise for ever, under the ordinary rule.
 *
 * A cell's colour is its direction, so to turn it must change colour. Just outside each corner
 * stands a signpost: a clump of specks that face each other and so never move. A runner sees too
 * little to change colour anywhere else, but at the corner the clump comes into view, and its mix
 * of colours makes the rule fire.
 *
 * Lengths here are in steps, the distance that a cell moves in one tick.
 */
import type { Pose } from '../explanation.ts';
import { HEADINGS, type Disc } from '../scene.ts';
import { BLIND, BLUE, GREEN, RED, YELLOW, type Layout } from './layout.ts';

export interface Circuit {
  left: number;
  bottom: number;
  width: number;
  height: number;
}

export const RUNNER_RANGE = 5;
export const MAX_RUNNER_RADIUS = 4.2;

export interface SignpostSizes {
  /**
   * How far outside its corner a signpost stands, on both axes: about half a step inside a runner's
   * range, so that rounding can never change the tick of a turn.
   */
  offset: number;
  speckRadius: number;
}

const USUAL_SIZES: SignpostSizes = { offset: RUNNER_RANGE - 0.5, speckRadius: 0.01 };

interface Signpost {
  /** The corner: 0 for the left or bottom side, 1 for the right or top. */
  corner: [x: number, y: number];
  /** How many steps further to the right it stands. */
  beyond: number;
  specks: [red: number, green: number, blue: number, yellow: number];
}

const SIGNPOSTS: readonly Signpost[] = [
  // Red sees that yellow is rare, and becomes yellow.
  { corner: [0, 1], beyond: 0, specks: [4, 4, 2, 1] },
  // Yellow runs one step past the corner, sees that blue is rare, and comes back as blue.
  { corner: [1, 1], beyond: 1, specks: [0, 0, 1, 1] },
  // There it sees that green is rare, and becomes green.
  { corner: [1, 1], beyond: 0, specks: [10, 1, 0, 0] },
  // Green sees mostly its own colour, and becomes blue.
  { corner: [1, 0], beyond: 0, specks: [1, 3, 0, 0] },
  // Blue sees that green is rare, and after one step as green, that red is rare too.
  { corner: [0, 0], beyond: 0, specks: [1, 1, 4, 5] },
];

export const SPECKS_PER_CIRCUIT = SIGNPOSTS.flatMap((post) => post.specks).reduce((a, b) => a + b);

/** The perimeter, and one step out and back at two of the corners. */
export function lapTicks({ width, height }: Circuit): number {
  return 2 * (width + height) + 4;
}

/** Where a runner is, `tick` ticks into a lap. A lap starts one step below the bottom left. */
export function runnerAt({ left, bottom, width, height }: Circuit, tick: number): Pose {
  const right = left + width;
  const top = bottom + height;
  const sinceTopLeft = tick - height - 1;
  const sinceTopRight = sinceTopLeft - width - 2;
  const sinceBottomRight = sinceTopRight - height;

  if (sinceTopLeft < 0) return { x: left, y: top + sinceTopLeft, colour: RED };
  if (sinceTopLeft <= width) return { x: left + sinceTopLeft, y: top, colour: YELLOW };
  if (sinceTopRight < 0) return { x: right + 1, y: top, colour: BLUE };
  if (sinceBottomRight < 0) return { x: right, y: top - sinceTopRight, colour: GREEN };
  if (sinceBottomRight < width) return { x: right - sinceBottomRight, y: bottom, colour: BLUE };
  return { x: left, y: bottom, colour: GREEN };
}

export function addSignposts(layout: Layout, circuit: Circuit, sizes = USUAL_SIZES): void {
  const { left, bottom, width, height } = circuit;
  const { offset, speckRadius: radius } = sizes;
  for (const { corner, beyond, specks } of SIGNPOSTS) {
    const x = corner[0] === 0 ? left - offset : left + width + offset + beyond;
    const y = corner[1] === 0 ? bottom - offset : bottom + height + offset;
    specks.forEach((count, colour) => addQueue(layout, { x, y, radius }, colour, count));
  }
}

/** Specks in line, pressing toward (x, y), where they meet the queue of the opposite colour. */
function addQueue(layout: Layout, { x, y, radius }: Disc, colour: number, count: number): void {
  const heading = HEADINGS[colour];
  // The sideways queues pass above the upright ones.
  const row = heading.x === 0 ? y : y + 10 * radius;
  for (let place = 0; place < count; place++) {
    const back = (2 * place + 1) * radius;
    layout.add(x - heading.x * back, row - heading.y * back, radius, BLIND, colour);
  }
}
