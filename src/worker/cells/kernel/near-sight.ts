/**
 * Recolours a leaf's cells from its neighbour list, all eight at once. Each cell nearby is counted by
 * those that surely see it, and by those that perhaps do. That nearly always settles the new colour,
 * and only where it does not is the exact rule asked about the cells in doubt.
 *
 * The hottest loops, here and in `nearby.ts`, are `do … while` with no call or branch in them.
 * Otherwise Node 20's compiler moves what is constant back into the loop.
 */
import { Leaf } from './leaf';
import { cells, listOf } from './memory-map';
import { findCellsWithin } from './nearby';
import { beyondRange, beyondSquare, lanesAsVector, spreadLane } from './quantise';
import { certainColours, colourAfter, previousOf, seesPair } from './rules';
import { Counts, Nearby } from './scratch';
import { viewsMayHaveChanged } from './sleep';
import { LEAF_SIZE } from './tree/node';

/** A sum of weights has four bits for each colour. */
const MOST_IN_SUM = 15;

/** For eight colours, 16 to the power of each. */
export function weightsOf(colours: v128): v128 {
  const bytes = i16x8.add(i16x8.mul(colours, i16x8.splat(0x0202)), i16x8.splat(0x0100));
  return i8x16.swizzle(i16x8(0x1, 0x10, 0x100, 0x1000, 0, 0, 0, 0), bytes);
}

function coloursOf(weights: v128): v128 {
  const past = i16x8.add(
    i16x8.gt_s(weights, i16x8.splat(0x1)),
    i16x8.gt_s(weights, i16x8.splat(0x10)),
  );
  return i16x8.neg(i16x8.add(past, i16x8.gt_s(weights, i16x8.splat(0x100))));
}

/** Returns those of the `watchers` that change colour. */
export function recolourFromList(leaf: Leaf, watchers: i32, nearby: Nearby): i32 {
  if (!viewsMayHaveChanged(leaf)) return 0;
  const found = findCellsWithin(leaf, watchers, leaf.range, listOf(leaf).length, nearby);
  const before = coloursOf(leaf.weights);
  countInView(leaf, before, nearby, found);
  const after = coloursFromCounts(before, nearby.surely, nearby.perhaps);

  const undecided = i16x8.bitmask(after) & watchers;
  let recoloured = i16x8.bitmask(i16x8.ne(after, before)) & watchers & ~undecided;
  const address = cells.colour.addressOf(leaf.firstPlace);
  const painted = v128.bitselect(after, v128.load8x8_u(address), lanesAsVector(watchers));
  v128.store64_lane(address, i8x16.narrow_i16x8_u(painted, painted), 0);

  for (let lanes = undecided; lanes !== 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const colour = leaf.frozenColour(lane);
    recoloured |= paint(leaf, lane, colour, exactColour(leaf, lane, colour, nearby.surely));
  }
  return recoloured;
}

/** Gives a cell its new colour. Returns the lane's bit if that is a change. */
export function paint(leaf: Leaf, lane: i32, before: i32, after: i32): i32 {
  cells.colour[leaf.firstPlace + lane] = u8(after);
  return i32(after !== before) << lane;
}

function countInView(leaf: Leaf, colours: v128, nearby: Nearby, found: i32): void {
  // Times one of these, a sum has the count of that colour in its top four bits.
  const three = i16x8.splat(3);
  const toOwn = weightsOf(i16x8.sub(three, colours));
  const toPrevious = weightsOf(v128.and(i16x8.neg(colours), three));
  nearby.surely.clear();
  nearby.perhaps.clear();

  const x = leaf.x;
  const y = leaf.y;
  const range = leaf.range;
  let entry = nearby.cells.addressOf(0);
  const end = nearby.cells.addressOf(found);
  do {
    const stop = min(entry + MOST_IN_SUM * sizeof<usize>(), end);
    let surely = i16x8.splat(0);
    let perhaps = i16x8.splat(0);
    do {
      const other = load<Leaf>(entry);
      const beyondX = beyondRange(x, spreadLane(other, offsetof<Leaf>('x')), range);
      const beyondY = beyondRange(y, spreadLane(other, offsetof<Leaf>('y')), range);
      const weight = spreadLane(other, offsetof<Leaf>('weights'));
      const isIn = isInView(beyondX, beyondY, spreadLane(other, offsetof<Leaf>('innerRadius')));
      const isOut = isOutOfView(beyondX, beyondY, spreadLane(other, offsetof<Leaf>('outerRadius')));
      surely = i16x8.add(surely, v128.and(weight, isIn));
      perhaps = i16x8.add(perhaps, v128.andnot(weight, isOut));
    } while ((entry += sizeof<usize>()) < stop);
    addSums(nearby.surely, surely, toOwn, toPrevious);
    addSums(nearby.perhaps, perhaps, toOwn, toPrevious);
  } while (entry < end);

  // Each has counted itself.
  const itself = i16x8.neg(range);
  const isSure = isInView(itself, itself, leaf.innerRadius);
  nearby.surely.addOwn(isSure);
  nearby.perhaps.addOwn(i16x8.splat(-1));
}

/** Certainly: the diamond inside the disc meets the view. */
function isInView(beyondX: v128, beyondY: v128, innerRadius: v128): v128 {
  return i16x8.lt_s(beyondSquare(beyondX, beyondY), innerRadius);
}

/** Certainly: the square around the disc misses it. */
function isOutOfView(beyondX: v128, beyondY: v128, outerRadius: v128): v128 {
  return i16x8.gt_s(i16x8.max_s(beyondX, beyondY), outerRadius);
}

function addSums(counts: Counts, sums: v128, toOwn: v128, toPrevious: v128): void {
  counts.add(
    i16x8.shr_u(i16x8.mul(sums, toOwn), 12),
    i16x8.shr_u(i16x8.mul(sums, toPrevious), 12),
    i16x8.shr_u(i16x8.mul(sums, i16x8.splat(0x1111)), 12),
  );
}

/** For eight cells. One whose colour is not certain gets `UNDECIDED`. */
export function coloursFromCounts(colours: v128, surely: Counts, perhaps: Counts): v128 {
  return certainColours<u16>(
    colours,
    surely.own,
    surely.previous,
    surely.seen,
    i16x8.sub(perhaps.own, surely.own),
    i16x8.sub(perhaps.previous, surely.previous),
    i16x8.sub(perhaps.seen, surely.seen),
  );
}

/** Adds those of the cells in doubt that one cell really sees to those that it `surely` does. */
function exactColour(leaf: Leaf, lane: i32, colour: i32, surely: Counts): i32 {
  const x = spreadLane(leaf, offsetof<Leaf>('x'), lane);
  const y = spreadLane(leaf, offsetof<Leaf>('y'), lane);
  const range = spreadLane(leaf, offsetof<Leaf>('range'), lane);
  let own = surely.at(offsetof<Counts>('own'), lane);
  let previous = surely.at(offsetof<Counts>('previous'), lane);
  let seen = surely.at(offsetof<Counts>('seen'), lane);

  const list = listOf(leaf);
  for (let i = 0, length = i32(list.length); i < length; i++) {
    const other = list.leaf(i);
    const beyondX = beyondRange(other.x, x, range);
    const beyondY = beyondRange(other.y, y, range);
    const isIn = isInView(beyondX, beyondY, other.innerRadius);
    const isSettled = v128.or(isIn, isOutOfView(beyondX, beyondY, other.outerRadius));
    const inDoubt = other.occupied & ~(i16x8.bitmask(isSettled) | (i32(i === 0) << lane));
    if (inDoubt === 0) continue;
    const lanes = inDoubt & seenExactly(leaf.firstPlace + lane, other);
    own += popcnt(lanes & other.lanesOf(colour));
    previous += popcnt(lanes & other.lanesOf(previousOf(colour)));
    seen += popcnt(lanes);
  }
  return colourAfter(colour, own, previous, seen);
}

/** The lanes of a leaf that the cell sees, by the rule itself. */
export function seenExactly(place: i32, leaf: Leaf): i32 {
  const x = f64x2.splat(cells.x[place]);
  const y = f64x2.splat(cells.y[place]);
  const range = f64x2.splat(cells.range[place]);
  let seen = 0;
  for (let lane = 0; lane < LEAF_SIZE; lane += 2) {
    const pair = leaf.firstPlace + lane;
    const offsetX = f64x2.sub(cells.x.vectorAt(pair), x);
    const offsetY = f64x2.sub(cells.y.vectorAt(pair), y);
    seen |= seesPair(offsetX, offsetY, range, cells.radius.vectorAt(pair)) << lane;
  }
  return seen;
}
