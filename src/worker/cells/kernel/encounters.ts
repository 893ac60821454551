/** Finds the few cells that could stop this tick's step, for all of a leaf's cells at once. */
import { Leaf } from './leaf';
import { cells, listOf, world } from './memory-map';
import { findCellsWithin } from './nearby';
import { DOUBT_QUANTA, spreadLane } from './quantise';
import { forwardX, forwardY } from './rules';
import { Encounter, Nearby } from './scratch';
import { LEAF_SIZE } from './tree/node';

/**
 * Writes an encounter for each cell that might stop one of the `lanes`, from `end` on. Returns the
 * new end.
 */
export function findEncounters(leaf: Leaf, lanes: i32, nearby: Nearby, end: Encounter): Encounter {
  const step = i16x8.splat(i16(world.stepQuanta));
  const halfStep = i16x8.shr_u(step, 1);
  const ownReach = i16x8.add(leaf.outerRadius, i16x8.add(step, halfStep));
  const touching = i32(listOf(leaf).touching);
  const found = findCellsWithin(leaf, lanes, i16x8.add(ownReach, halfStep), touching, nearby);

  // From the middle of its step, a cell reaches half a step further, and the other may come a whole one.
  const firstPlace = leaf.firstPlace;
  const colours = v128.load8x8_u(cells.colour.addressOf(firstPlace));
  const towardsX = forwardX(colours);
  const towardsY = forwardY(colours);
  const x = i16x8.add(leaf.x, i16x8.mul(halfStep, towardsX));
  const y = i16x8.add(leaf.y, i16x8.mul(halfStep, towardsY));
  // A cell behind the start cannot get in the way: to come ahead of it, it would have to pass through.
  const behind = i16x8.sub(i16x8.splat(i16(-DOUBT_QUANTA)), halfStep);

  let i = 0;
  do {
    const other = changetype<Leaf>(nearby.cells[i]);
    const dx = i16x8.sub(spreadLane(other, offsetof<Leaf>('x')), x);
    const dy = i16x8.sub(spreadLane(other, offsetof<Leaf>('y')), y);
    const ahead = i16x8.add(i16x8.mul(dx, towardsX), i16x8.mul(dy, towardsY));
    const reach = i16x8.add(ownReach, spreadLane(other, offsetof<Leaf>('outerRadius')));
    const isClear = v128.or(isFurther(dx, dy, reach), i16x8.lt_s(ahead, behind));
    // Only the radius of a leaf that is too wide takes the reach past 15 bits. It may be anywhere.
    const clear = i16x8.bitmask(v128.andnot(isClear, reach));

    // The leaf's own cells are among those found, and none meets itself.
    const lane = (changetype<usize>(other) - changetype<usize>(leaf)) / sizeof<u16>();
    const itself = i32(lane < usize(LEAF_SIZE)) << i32(lane);
    const met = lanes & ~(clear | itself);
    end.other = changetype<usize>(other);
    end.firstPlace = firstPlace;
    end.lanes = met;
    end = end.after(i32(met !== 0));
  } while (++i < found);
  return end;
}

/** All ones in the lanes where an offset is longer than `reach`. */
function isFurther(dx: v128, dy: v128, reach: v128): v128 {
  const zero = i16x8.splat(0);
  return i16x8.narrow_i32x4_s(
    i32x4.gt_s(squaredLow(dx, dy), squaredLow(reach, zero)),
    i32x4.gt_s(squaredHigh(dx, dy), squaredHigh(reach, zero)),
  );
}

function squaredLow(dx: v128, dy: v128): v128 {
  const offsets = i16x8.shuffle(dx, dy, 0, 8, 1, 9, 2, 10, 3, 11);
  return i32x4.dot_i16x8_s(offsets, offsets);
}

function squaredHigh(dx: v128, dy: v128): v128 {
  const offsets = i16x8.shuffle(dx, dy, 4, 12, 5, 13, 6, 14, 7, 15);
  return i32x4.dot_i16x8_s(offsets, offsets);
}
