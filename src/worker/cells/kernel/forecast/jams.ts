/**
 * Proves that a cell cannot move. A jam is a chain of cells that stood still in the last tick, each
 * against the next, which ends at a wall or in two that press on each other. Only a change of colour
 * or an edit can free it.
 */
import { isRestless } from '../paths';
import { Leaf } from '../leaf';
import { laneOf, leafOf } from '../memory-map';
import { newlyColouredLanes, stillLanes } from '../sleep';
import { EARLIER, NOBODY, WALL, blockerOf } from '../sweep';

/** Longer chains are left to sleep instead. It also bounds the recursion that frees a jam. */
const LONGEST_CHAIN = 24;

/** Whatever holds a jammed cell is a wall or is jammed too, since its own chain is no longer. */
export function jammedLanes(leaf: Leaf): i32 {
  let jammed = 0;
  for (let lanes = calmLanes(leaf); lanes !== 0; lanes &= lanes - 1) {
    jammed |= i32(isJammed(leaf.firstPlace + ctz(lanes))) << ctz(lanes);
  }
  return jammed;
}

/** Nothing is assumed of the cells of a restless leaf, so no jam can rest on them. */
function calmLanes(leaf: Leaf): i32 {
  return isRestless(newlyColouredLanes(leaf)) ? 0 : stillLanes(leaf);
}

function isJammed(place: i32): bool {
  let behind = NOBODY;
  for (let length = 0; length < LONGEST_CHAIN; length++) {
    const blocker = blockerOf(place);
    if (blocker < 0) return blocker === WALL;
    const ahead = blocker & ~EARLIER;
    if (ahead === behind) return true;
    if (((calmLanes(leafOf(ahead)) >> laneOf(ahead)) & 1) === 0) return false;
    behind = place;
    place = ahead;
  }
  return false;
}

/** The jammed cells of a leaf that one cell holds. */
export function lanesHeldBy(leaf: Leaf, place: i32): i32 {
  let held = 0;
  for (let lanes = leaf.jammed & ~i32(leaf.recoloured); lanes !== 0; lanes &= lanes - 1) {
    held |= i32((blockerOf(leaf.firstPlace + ctz(lanes)) & ~EARLIER) === place) << ctz(lanes);
  }
  return held;
}
