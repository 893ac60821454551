/** Finds the few cells that are near this tick's step, for all of a leaf's cells at once. */
import { Leaf } from './leaf';
import { cells, listOf, world } from './memory-map';
import { Encounter, Nearby, findCellsWithin } from './nearby';
import { spreadLane } from './quantise';
import { forwardX, forwardY } from './rules';
import { LEAF_SIZE } from './tree/node';

/** Writes an encounter for each cell that might stop one of the `lanes`, from `end` on. Returns the new end. */
export function findEncounters(leaf: Leaf, lanes: i32, nearby: Nearby, end: Encounter): Encounter {
  const list = listOf(leaf);
  const step = i16x8.splat(i16(world.stepQuanta));
  const ownReach = i16x8.add(leaf.outerRadius, i16x8.add(step, step));
  const found = findCellsWithin(leaf, lanes, ownReach, list.touching, nearby);

  const x = leaf.x;
  const y = leaf.y;
  const firstSlot = leaf.firstSlot;
  const colours = v128.load8x8_u(cells.colour.addressOf(firstSlot));
  const towardsX = forwardX(colours);
  const towardsY = forwardY(colours);
  // The cells of a leaf that is too wide may seem to be anywhere.
  const behind = i16x8.splat(list.hasWideLeaf ? i16.MIN_VALUE : i16(-world.stepQuanta));

  let i = 0;
  do {
    const other = changetype<Leaf>(nearby.cells[i]);
    const dx = i16x8.sub(spreadLane(other, offsetof<Leaf>('x')), x);
    const dy = i16x8.sub(spreadLane(other, offsetof<Leaf>('y')), y);
    const ahead = i16x8.add(i16x8.mul(dx, towardsX), i16x8.mul(dy, towardsY));
    const reach = i16x8.add_sat_s(ownReach, spreadLane(other, offsetof<Leaf>('outerRadius')));

    // An octagon around the two discs: on its slanted sides, 1.5 stands for √2.
    const straight = i16x8.max_s(i16x8.abs(dx), i16x8.abs(dy));
    const slant = i16x8.sub_sat_s(
      i16x8.add_sat_s(i16x8.abs(dx), i16x8.abs(dy)),
      i16x8.shr_u(reach, 1),
    );
    const isFar = i16x8.gt_s(i16x8.max_s(straight, slant), reach);
    const clear = i16x8.bitmask(v128.or(isFar, i16x8.lt_s(ahead, behind)));

    const lane = (changetype<usize>(other) - changetype<usize>(leaf)) / sizeof<u16>();
    const itself = i32(lane < usize(LEAF_SIZE)) << i32(lane);
    const met = lanes & ~(clear | itself);
    end.other = changetype<usize>(other);
    end.firstSlot = firstSlot;
    end.lanes = met;
    end = end.after(i32(met !== 0));
  } while (++i < found);
  return end;
}
