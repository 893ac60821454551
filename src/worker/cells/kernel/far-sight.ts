/**
 * Recolours a cell that has no neighbour list for all of its view, from the colour counts in the
 * tree. Nodes wholly in view are counted at once; those on the edge of the view are opened, largest
 * first, only until the outcome is certain. `search.ts` retraces that walk for the page to show.
 */
import { Leaf } from './leaf';
import { cells, leafAt, tree, world } from './memory-map';
import { seenExactly } from './near-sight';
import { UNDECIDED, certainColours, previousOf } from './rules';
import { World } from './state';
import { Box, contains, meets, squareAround, squareWithin } from './tree/box';
import { Column } from './tree/column';
import { NO_NODE, Node } from './tree/node';
import { firstLeaf, nextLeaf } from './tree/walk';

/** Looking into a leaf costs about as much as bringing the counts of this many up to date. */
const LEAVES_TALLIED_PER_LOOK = 4;

/** While few cells look far, it is quicker that they look into every leaf in view. */
export function isTallyWorthwhile(): bool {
  return world.farLeaves > world.leafCapacity / LEAVES_TALLIED_PER_LOOK;
}

/** Notes how many leaves these cells have in view, until that has settled the question. */
export function countFarLeaves(leaf: Leaf, lanes: i32): void {
  for (; lanes !== 0 && !isTallyWorthwhile(); lanes &= lanes - 1) {
    const view = viewOf(leaf.firstPlace + ctz(lanes));
    let leaves = 0;
    for (let node = firstLeaf(view); node !== NO_NODE; node = nextLeaf(node, view)) leaves++;
    atomic.add<i32>(changetype<usize>(world) + offsetof<World>('farLeaves'), leaves);
  }
}

export function colourWithoutTally(place: i32, colour: i32): i32 {
  const view = viewOf(place);
  let seen = lessItself(colour);
  for (let node = firstLeaf(view); node !== NO_NODE; node = nextLeaf(node, view)) {
    seen = i32x4.add(seen, seenInLeaf(place, node));
  }
  return colourFromCounts(colour, seen, i32x4.splat(0));
}

/** The cell sees nothing in a box that misses this one. */
export function viewOf(place: i32): Box {
  return squareAround(cells.x[place], cells.y[place], cells.range[place]);
}

/** It sees everything in a box that lies within this one. */
export function sureViewOf(place: i32): Box {
  return squareWithin(cells.x[place], cells.y[place], cells.range[place]);
}

/** Counts that start at minus one for the cell itself, which it will find. */
function lessItself(colour: i32): v128 {
  return i32x4.eq(i32x4(0, 1, 2, 3), i32x4.splat(colour));
}

/** Brings a subtree's counts up to date, trusting those that are already at `talliedDepth`. */
export function tally(node: Node, talliedDepth: i32): void {
  if (node.depth === talliedDepth) return;
  if (node.isLeaf) {
    const leaf = leafAt(node.leaf);
    const counts = i8x16.popcnt(i32x4.splat(leaf.colours));
    node.tally = i32x4.extend_low_i16x8_u(i16x8.extend_low_i8x16_u(counts));
    node.changed = leaf.changed;
  } else {
    tally(node.low, talliedDepth);
    tally(node.high, talliedDepth);
    node.tally = i32x4.add(node.low.tally, node.high.tally);
    node.changed = node.low.changed | node.high.changed;
  }
}

export function colourFromTally(place: i32, colour: i32, scratch: usize): i32 {
  const outer = viewOf(place);
  const inner = sureViewOf(place);
  const edge = changetype<Column<Node>>(scratch);
  edge[0] = tree.root;

  let seen = lessItself(colour);
  let unsure = tree.root.tally;
  let first = 0;
  let end = 1;
  while (true) {
    const outcome = colourFromCounts(colour, seen, unsure);
    if (outcome !== UNDECIDED) return outcome;

    for (const stop = min(end, first + 8); first < stop; first++) {
      const node = edge[first];
      unsure = i32x4.sub(unsure, node.tally);
      if (node.isLeaf) {
        seen = i32x4.add(seen, seenInLeaf(place, node));
        continue;
      }
      for (let side = 0; side < 2; side++) {
        const child = side === 0 ? node.low : node.high;
        const isInside = i32(contains(inner, child.box));
        const isOnEdge = i32(meets(child.box, outer)) & ~isInside;
        seen = i32x4.add(seen, v128.and(child.tally, i32x4.splat(-isInside)));
        unsure = i32x4.add(unsure, v128.and(child.tally, i32x4.splat(-isOnEdge)));
        edge[end] = child;
        end += isOnEdge;
      }
    }
  }
}

function seenInLeaf(place: i32, node: Node): v128 {
  const leaf = leafAt(node.leaf);
  const lanes = seenExactly(place, leaf);
  return i32x4(
    popcnt(lanes & leaf.lanesOf(0)),
    popcnt(lanes & leaf.lanesOf(1)),
    popcnt(lanes & leaf.lanesOf(2)),
    popcnt(lanes & leaf.lanesOf(3)),
  );
}

function colourFromCounts(colour: i32, seen: v128, unsure: v128): i32 {
  const previous = previousOf(colour);
  const outcomes = certainColours<i32>(
    i32x4.splat(colour),
    countOf(seen, colour),
    countOf(seen, previous),
    totalOf(seen),
    countOf(unsure, colour),
    countOf(unsure, previous),
    totalOf(unsure),
  );
  return i32x4.extract_lane(outcomes, 0);
}

/** In every lane, as is the total. */
function countOf(counts: v128, colour: i32): v128 {
  return i8x16.swizzle(counts, i32x4.splat(0x03020100 + colour * 0x04040404));
}

function totalOf(counts: v128): v128 {
  const pairs = i32x4.add(counts, i32x4.shuffle(counts, counts, 2, 3, 0, 1));
  return i32x4.add(pairs, i32x4.shuffle(pairs, pairs, 1, 0, 3, 2));
}
