import { STEP } from '#shared/cells/constants.ts';
import { COLOUR_BITS, FULL_STEP } from '#shared/cells/frame-constants.ts';
import { cells, coordinates, laneOf, leafOf } from '../memory-map';
import { axisOf, signOf } from '../rules';

/**
 * A cell's move in the last tick, as a frame's tag holds it. An edit may since have put the cell
 * anywhere, so what is not a part of a step forward counts as no move.
 */
export function lastMove(slot: i32): i32 {
  const colour = leafOf(slot).frozenColour(laneOf(slot)) & 3;
  const ahead = (coordinates(axisOf(colour))[slot] - cells.from[slot]) * signOf(colour);
  const length = ahead * (f64(FULL_STEP) / STEP) + 0.5;
  return length >= 1 && length < f64(FULL_STEP + 1) ? (i32(length) << COLOUR_BITS) | colour : 0;
}
