/** Recolours a cell from its leaf's neighbour list, looking at eight cells at a time. */
import { Leaf } from './leaf';
import { cells } from './memory-map';
import {
  beyondSquare,
  coarseCoordinates,
  coarseRanges,
  distances,
  isWithin,
  spread,
} from './quantise';
import { colourAfter, nextOf, ownSureToCrowd, previousOf, seesPair } from './rules';
import { LEAF_SIZE } from './tree/node';

/** A cell's three counts share one word, ten bits each, so that they share one register. */
const OWN_SHIFT = 20;
const PREVIOUS_SHIFT = 10;
const COUNT_MASK = 0x3ff;

/** The number of cells of each colour on the leaf's list, 16 bits each. */
export function countsAround(leaf: Leaf): u64 {
  let counts: u64 = 0;
  for (let i = 0, count = i32(leaf.listLength); i < count; i++)
    counts += leaf.list.leaves[i].counts;
  return counts;
}

/** How many cells on the list are not of this colour. */
function strangersAround(colour: i32, around: u64): i32 {
  const total = i32((around * 0x0001000100010001) >> 48);
  return total - i32((around >> (16 * colour)) & 0xffff);
}

export function colourFromNear(leaf: Leaf, lane: i32, colour: i32, around: u64): i32 {
  const x = spread(coarseCoordinates(leaf, 0), lane);
  const y = spread(coarseCoordinates(leaf, 1), lane);
  const range = spread(coarseRanges(leaf), lane);
  const crowding = min(ownSureToCrowd(strangersAround(colour, around)), COUNT_MASK);
  // The cell will count itself among its own.
  const enough = (crowding + 1) << OWN_SHIFT;

  let counts = 0;
  let inDoubt: u32 = 0;
  for (let entries = leaf.list.inSight[lane] | 1; entries !== 0; entries &= entries - 1) {
    const other = leaf.list.leaves[ctz(entries)];
    const surely = seenSurely(other, x, y, range);
    const isInDoubt = v128.any_true(v128.andnot(seenPerhaps(other, x, y, range), surely));
    inDoubt |= u32(isInDoubt) << ctz(entries);
    counts += countLanes(other, i16x8.bitmask(surely), colour);
    if (counts >= enough) return nextOf(colour);
  }
  for (; inDoubt !== 0; inDoubt &= inDoubt - 1) {
    const other = leaf.list.leaves[ctz(inDoubt)];
    const counted = i16x8.bitmask(seenSurely(other, x, y, range));
    counts += countLanes(other, seenExactly(leaf.firstSlot + lane, other) & ~counted, colour);
  }

  const previous = (counts >> PREVIOUS_SHIFT) & COUNT_MASK;
  return colourAfter(colour, (counts >> OWN_SHIFT) - 1, previous, (counts & COUNT_MASK) - 1);
}

/** The lanes that are certainly in view: the diamond inside the disc meets it. */
function seenSurely(other: Leaf, x: v128, y: v128, range: v128): v128 {
  const beyond = beyondSquare(distances(other.x, x), distances(other.y, y), range);
  return i16x8.lt_s(beyond, other.innerRadius);
}

/** The lanes that may be in view: the square around the disc meets it. */
function seenPerhaps(other: Leaf, x: v128, y: v128, range: v128): v128 {
  const distance = i16x8.max_u(distances(other.x, x), distances(other.y, y));
  return isWithin(distance, other.outerRadius, range);
}

/** How many of a leaf's `lanes` there are, of the cell's own colour, and of the one before. */
function countLanes(other: Leaf, lanes: i32, colour: i32): i32 {
  const own = popcnt(lanes & other.lanesOf(colour));
  const previous = popcnt(lanes & other.lanesOf(previousOf(colour)));
  return (own << OWN_SHIFT) + (previous << PREVIOUS_SHIFT) + popcnt(lanes);
}

/** The lanes of a leaf that the cell sees, by the rule itself. */
export function seenExactly(slot: i32, leaf: Leaf): i32 {
  const x = f64x2.splat(cells.x[slot]);
  const y = f64x2.splat(cells.y[slot]);
  const range = f64x2.splat(cells.range[slot]);
  let seen = 0;
  for (let lane = 0; lane < LEAF_SIZE; lane += 2) {
    const pair = leaf.firstSlot + lane;
    const offsetX = f64x2.sub(cells.x.vectorAt(pair), x);
    const offsetY = f64x2.sub(cells.y.vectorAt(pair), y);
    seen |= seesPair(offsetX, offsetY, range, cells.radius.vectorAt(pair)) << lane;
  }
  return seen;
}
