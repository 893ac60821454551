/**
 * Finds the single cells that are near a leaf, among the leaves on its list, as in the cluster
 * lists of molecular dynamics. Each of those is then spread across the lanes, and tested against
 * all eight.
 */
import { Leaf } from './leaf';
import { NEIGHBOURS_IN_HEAD, laneOffsets, listOf } from './memory-map';
import { coarseBox, lanesThatMayEnter } from './paths';
import { distances, lanesAsVector, spreadLane } from './quantise';
import { Nearby } from './scratch';
import { Box } from './tree/box';
import { LEAF_SIZE } from './tree/node';

/**
 * Lists the cells that may now be within `reach` of one of a leaf's `lanes`, from the first so many
 * `leaves` on its list, and returns how many. Those lanes are among them.
 */
export function findCellsWithin(
  leaf: Leaf,
  lanes: i32,
  reach: v128,
  leaves: i32,
  nearby: Nearby,
): i32 {
  // Coordinates wrap around, so the box is found from one of the cells.
  const x = spreadLane(leaf, offsetof<Leaf>('x'), ctz(lanes));
  const y = spreadLane(leaf, offsetof<Leaf>('y'), ctz(lanes));
  const isWanted = lanesAsVector(lanes);
  const dx = i16x8.sub(leaf.x, x);
  const dy = i16x8.sub(leaf.y, y);
  const sides = greatestOfEach(
    v128.and(i16x8.sub(reach, dx), isWanted),
    v128.and(i16x8.add(reach, dx), isWanted),
    v128.and(i16x8.sub(reach, dy), isWanted),
    v128.and(i16x8.add(reach, dy), isWanted),
  );
  const left = i16x8.shuffle(sides, sides, 0, 0, 0, 0, 0, 0, 0, 0);
  const right = i16x8.shuffle(sides, sides, 1, 1, 1, 1, 1, 1, 1, 1);
  const bottom = i16x8.shuffle(sides, sides, 2, 2, 2, 2, 2, 2, 2, 2);
  const top = i16x8.shuffle(sides, sides, 3, 3, 3, 3, 3, 3, 3, 3);
  // A distance from its centre can only seem too short. One from a side could wrap the other way.
  const centreX = i16x8.add(x, i16x8.shr_s(i16x8.sub(right, left), 1));
  const centreY = i16x8.add(y, i16x8.shr_s(i16x8.sub(top, bottom), 1));
  const halfWidth = i16x8.avgr_u(left, right);
  const halfHeight = i16x8.avgr_u(bottom, top);

  const list = listOf(leaf);
  let end = nearby.cells.addressOf(0);
  let index = 0;
  do {
    // The head of the list, and then any tail.
    const last = index === 0 ? min(leaves, NEIGHBOURS_IN_HEAD) : leaves;
    let entry = list.addressOf(index);
    const stop = entry + usize(last - index) * sizeof<Leaf>();
    do {
      const other = load<Leaf>(entry);
      const beyondX = i16x8.sub_sat_u(distances(other.x, centreX), halfWidth);
      const beyondY = i16x8.sub_sat_u(distances(other.y, centreY), halfHeight);
      const outside = i16x8.bitmask(i16x8.gt_s(i16x8.max_s(beyondX, beyondY), other.outerRadius));
      end = appendLanes(end, changetype<usize>(other), other.occupied & ~outside);
    } while ((entry += sizeof<Leaf>()) < stop);
    index = last;
  } while (index < leaves);
  return nearby.countBefore(end);
}

/** The greatest lane of each of four vectors, in the first four lanes. */
function greatestOfEach(a: v128, b: v128, c: v128, d: v128): v128 {
  const first = greaterOfHalves(a, b);
  const second = greaterOfHalves(c, d);
  const all = i16x8.max_s(
    i32x4.shuffle(first, second, 0, 4, 1, 5),
    i32x4.shuffle(first, second, 2, 6, 3, 7),
  );
  return i16x8.max_s(all, i32x4.shuffle(all, all, 2, 3, 0, 1));
}

/** Those of `a` are in the even lanes, and those of `b` in the odd. */
function greaterOfHalves(a: v128, b: v128): v128 {
  return i16x8.max_s(
    i16x8.shuffle(a, b, 0, 8, 1, 9, 2, 10, 3, 11),
    i16x8.shuffle(a, b, 4, 12, 5, 13, 6, 14, 7, 15),
  );
}

export enum Among {
  all,
  jammed,
  unjammed,
}

/** The same for a forecast: lists the paths of the cells that may enter a box before it ends. */
export function findCellsEntering(
  leaf: Leaf,
  box: Box,
  leaves: i32,
  among: Among,
  nearby: Nearby,
): i32 {
  const coarse = coarseBox(box);
  const ifJammed = among === Among.unjammed ? 0 : -1;
  const ifUnjammed = among === Among.jammed ? 0 : -1;
  const list = listOf(leaf);
  let end = nearby.cells.addressOf(0);
  let erratic = 0;
  let i = 0;
  do {
    const other = list.leaf(i);
    const wanted = (other.jammed & ifJammed) | (~i32(other.jammed) & ifUnjammed);
    const lanes = lanesThatMayEnter(other, coarse) & wanted;
    erratic |= lanes & other.erratic;
    end = appendLanes(end, changetype<usize>(other.paths), lanes);
  } while (++i < leaves);
  nearby.hasErraticCell = erratic !== 0;
  return nearby.countBefore(end);
}

/** Adds some lanes of a struct to the cells that are listed up to `end`, and returns the new end. */
export function appendLanes(end: usize, struct: usize, lanes: i32): usize {
  // Eight entries are written, and the next struct's go over those that were not needed.
  const offsets = usize(lanes) * LEAF_SIZE * sizeof<u32>();
  const start = i32x4.splat(i32(struct));
  const low = i32x4.add(start, v128.load(offsets, laneOffsets));
  const high = i32x4.add(start, v128.load(offsets, laneOffsets + sizeof<v128>()));
  v128.store(end, low);
  v128.store(end, high, sizeof<v128>());
  return end + popcnt(lanes) * sizeof<usize>();
}
