/**
 * Finds which of a leaf's cells have nothing near this tick's step, all eight at once. Where many would
 * have to sweep their paths one by one, that leaves only the few that are about to touch.
 */
import { Leaf } from './leaf';
import { cells, world } from './memory-map';
import { Nearby, appendLanes } from './nearby';
import { spreadLane } from './quantise';
import { forwardX, forwardY } from './rules';

/** For fewer cells than this, sweeping is quicker. */
const FEWEST_CELLS = 4;

export function lanesWithClearStep(leaf: Leaf, lanes: i32, nearby: Nearby): i32 {
  if (popcnt(lanes) < FEWEST_CELLS || !leaf.hasNearLanes) return 0;
  const count = listNearCells(leaf, nearby);

  const x = leaf.x;
  const y = leaf.y;
  const colours = v128.load8x8_u(cells.colour.addressOf(leaf.firstSlot));
  const towardsX = forwardX(colours);
  const towardsY = forwardY(colours);
  const radius = leaf.outerRadius;
  const twoSteps = i16x8.splat(i16(2 * world.stepQuanta));
  const stepBehind = i16x8.splat(i16(-world.stepQuanta));

  // Each cell meets itself on the list, so it is clear if it meets just one.
  let met = i16x8.splat(0);
  let i = 0;
  do {
    const other = changetype<Leaf>(nearby.cells[i]);
    const dx = i16x8.sub(spreadLane(other, offsetof<Leaf>('x'), 0), x);
    const dy = i16x8.sub(spreadLane(other, offsetof<Leaf>('y'), 0), y);
    const ahead = i16x8.add(i16x8.mul(dx, towardsX), i16x8.mul(dy, towardsY));
    const reach = i16x8.add(radius, spreadLane(other, offsetof<Leaf>('outerRadius'), 0));

    // An octagon around the two discs: on its slanted sides, 1.5 stands for √2.
    const straight = i16x8.max_u(i16x8.abs(dx), i16x8.abs(dy));
    const slant = i16x8.sub_sat_u(
      i16x8.add_sat_u(i16x8.abs(dx), i16x8.abs(dy)),
      i16x8.shr_u(reach, 1),
    );
    const isNear = i16x8.le_u(i16x8.max_u(straight, slant), i16x8.add(reach, twoSteps));
    met = i16x8.sub(met, v128.and(isNear, i16x8.gt_s(ahead, stepBehind)));
  } while (++i < count);
  return lanes & i16x8.bitmask(i16x8.eq(met, i16x8.splat(1)));
}

function listNearCells(leaf: Leaf, nearby: Nearby): i32 {
  const list = leaf.list;
  const length = i32(leaf.listLength);
  let count = 0;
  let entry = 0;
  do {
    count = appendLanes(
      nearby,
      count,
      changetype<usize>(list.leaves[entry]),
      list.nearLanes[entry],
    );
  } while (++entry < length);
  return count;
}
