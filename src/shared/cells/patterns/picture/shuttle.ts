/**
 * Swings a crowd from side to side for ever, under the ordinary rule.
 *
 * The followers start yellow and see the whole world, so all of them change colour at the same tick.
 * Two rows of specks lie still on the floor, a blue and a green, and one speck, the shuttle, runs to
 * and fro between them. The numbers are such that its colour tips the rule:
 *
 * - While the shuttle is yellow, blue is just rare, and yellow followers become blue.
 * - While it is blue, blue followers are just the majority, and become yellow.
 *
 * `count` is that of all the world's cells. `swing`, how far the followers go each way from their
 * start, is a whole number of metres. The specks take twice that of the floor, and a metre more for
 * every 10,000 cells.
 */
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { TICKS_PER_SECOND } from '../../constants.ts';
import { BLIND, BLUE, GREEN, type Layout } from '../layout.ts';

/** Lengths are whole numbers of a speck's radius, which keeps a link's numbers short. */
export const METRE = 10_000;

const SPECK_RADIUS = 1;
const SHUTTLE_HEIGHT = 0.1 * METRE;
const SHUTTLE_RANGE = 0.2 * METRE;

/** At a turn the shuttle sees half a step into a row, so that rounding never changes the tick. */
const SIGHTED_LENGTH = Math.round(METRE / TICKS_PER_SECOND / 2);

/** How many of so many cells must be followers. The rest are specks. */
export function followersAmong(count: number): number {
  const mostWithoutMajority = Math.floor((DEFAULT_RULE.ownOverPercent * (count - 1)) / 100);
  return mostWithoutMajority + 1 - bluesAmong(count);
}

/** The most that are rare to a cell that sees all the others. */
function bluesAmong(count: number): number {
  return Math.ceil((DEFAULT_RULE.previousUnderPercent * (count - 1)) / 100) - 1;
}

export function shuttlePeriod(swing: number): number {
  return (4 * TICKS_PER_SECOND * swing) / METRE;
}

export function addShuttle(layout: Layout, count: number, swing: number): void {
  let x = -SPECK_RADIUS;
  const addRow = (colour: number, length: number): void => {
    for (let place = 0; place < length; place++) {
      x += 2 * SPECK_RADIUS;
      layout.add(x, SPECK_RADIUS, SPECK_RADIUS, BLIND, colour);
    }
  };
  const blues = bluesAmong(count);
  const middleToRow = swing + SHUTTLE_RANGE - SIGHTED_LENGTH;

  // These queue at the left wall. Among them the shuttle sees only its own colour, and turns yellow.
  addRow(BLUE, blues - 1);
  layout.add(x + middleToRow, SHUTTLE_HEIGHT, SPECK_RADIUS, SHUTTLE_RANGE, BLUE);
  x += 2 * middleToRow;
  // A green speck holds the last blue in place. Here the shuttle sees that blue is rare.
  addRow(GREEN, 1);
  addRow(BLUE, 1);
  addRow(GREEN, count - followersAmong(count) - blues - 2);
}
