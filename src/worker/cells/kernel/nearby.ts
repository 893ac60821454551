/**
 * Finds what may come near a leaf: first the leaves, and then single cells, as in the cluster lists of
 * molecular dynamics. Each of those is then spread across the lanes, and tested against all eight.
 */
import { coarseBox, lanesThatMayEnter } from './courses';
import { Leaf } from './leaf';
import { cells, leafAt, world } from './memory-map';
import { fitsInQuanta, isTooWide } from './quantise';
import { setBitsOf } from './tables';
import { Box, meets, squareAround } from './tree/box';
import { Column } from './tree/column';
import { NO_NODE } from './tree/node';
import { firstLeaf, nextLeaf } from './tree/walk';

const MOST_NEAR_LEAVES = 160;

export enum Among {
  all,
  jammed,
  unjammed,
}

/** In a thread's scratch. The two arrays follow the fields. */
@unmanaged
export class Nearby {
  /** For `forecast/lasting-colours.ts`, which reads them a lane at a time. */
  own: v128;
  previous: v128;
  seen: v128;

  leafCount: i32;
  /** One of the leaves is too wide for the coarse tests, or has an erratic cell. */
  hasWideLeaf: bool;
  hasErraticCell: bool;

  get leaves(): Column<Leaf> {
    return changetype<Column<Leaf>>(changetype<usize>(this) + ARRAYS_AT);
  }

  /** Each is the address of a struct of its leaf, moved along so that the cell is in lane 0. */
  get cells(): Column<usize> {
    return changetype<Column<usize>>(this.leaves.addressOf(MOST_NEAR_LEAVES));
  }
}

const ARRAYS_AT = (offsetof<Nearby>() + sizeof<v128>() - 1) & -sizeof<v128>();

/**
 * Lists the leaves that meet the view around a leaf, that leaf first. Returns false if there are too
 * many, or if the view is too wide for the coarse tests.
 */
export function findLeavesNear(leaf: Leaf, view: Box, nearby: Nearby): bool {
  if (!fitsInQuanta(leaf, view)) return false;
  nearby.hasWideLeaf = false;
  nearby.leaves[0] = leaf;
  let count = 1;
  let erratic = 0;
  for (let node = firstLeaf(view); node !== NO_NODE; node = nextLeaf(node, view)) {
    const other = leafAt(node.leaf);
    if (isTooWide(other)) {
      if (!hasCellThatMayEnter(other, view)) continue;
      nearby.hasWideLeaf = true;
    }
    if (count === MOST_NEAR_LEAVES) return false;
    nearby.leaves[count] = other;
    count += i32(other !== leaf);
    erratic |= other.erratic;
  }
  nearby.leafCount = count;
  nearby.hasErraticCell = erratic !== 0;
  return true;
}

/** A wide leaf often spans empty space, with its cells far away at either end. */
function hasCellThatMayEnter(leaf: Leaf, view: Box): bool {
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    const slot = leaf.firstSlot + ctz(lanes);
    // It may have drifted by the skin one way, and may yet go as far the other.
    const reach = cells.radius[slot] + 2 * world.skin;
    if (meets(squareAround(cells.x[slot], cells.y[slot], reach), view)) return true;
  }
  return false;
}

/** Lists the courses of those leaves' cells that may enter a box, and returns how many. */
export function findCellsEntering(box: Box, among: Among, nearby: Nearby): i32 {
  const coarse = coarseBox(box);
  const ifJammed = among === Among.unjammed ? 0 : -1;
  const ifUnjammed = among === Among.jammed ? 0 : -1;
  let count = 0;
  let i = 0;
  do {
    const other = nearby.leaves[i];
    const wanted = (other.jammed & ifJammed) | (~i32(other.jammed) & ifUnjammed);
    const lanes = lanesThatMayEnter(other, coarse) & wanted;
    count = appendLanes(nearby, count, changetype<usize>(other.courses), lanes);
  } while (++i < nearby.leafCount);
  return count;
}

/** Adds some lanes of a struct to the `count` cells that are listed, and returns the new count. */
export function appendLanes(nearby: Nearby, count: i32, struct: usize, lanes: i32): i32 {
  // Eight entries are written, and the next struct's go over those that were not needed.
  const offsets = i16x8.shl(setBitsOf(lanes), 1);
  const start = i32x4.splat(i32(struct));
  const entries = nearby.cells.addressOf(count);
  v128.store(entries, i32x4.add(start, i32x4.extend_low_i16x8_u(offsets)));
  v128.store(entries, i32x4.add(start, i32x4.extend_high_i16x8_u(offsets)), sizeof<v128>());
  return count + popcnt(lanes);
}
