/**
 * One cell's sight query, kept for showing. It is the walk of `colourFromTally`, in the same order
 * and with the same tests, but it goes on to the end, and counts cells where that one counts
 * colours.
 *
 * It writes only to the first thread's scratch. A list of places goes in the spare words, and the
 * visits after them. They fit, since the scratch has eight words for each leaf, a visit takes four,
 * and a tree has fewer than two nodes for each leaf.
 */
import { ENTERED, PRUNED, TESTED, WHOLE } from '#shared/cells/frame-constants.ts';
import { sureViewOf, viewOf } from './far-sight';
import { Leaf } from './leaf';
import { SPARE_SCRATCH_WORDS, laneOf, leafAt, leafOf, scratchOf, tree } from './memory-map';
import { seenExactly } from './near-sight';
import { Box, contains, maxX, maxY, meets, minX, minY } from './tree/box';
import { Column } from './tree/column';
import { Node } from './tree/node';

@unmanaged
class Visit {
  node: Node;
  verdict: i32;
  /** The cells below the node, less the one that is looking. */
  others: i32;
  /** Of a tested leaf: those of them that are seen. */
  seenLanes: i32;
}

function visitAt(number: i32): Visit {
  const first = scratchOf(0) + SPARE_SCRATCH_WORDS * sizeof<i32>();
  return changetype<Visit>(first + usize(number) * offsetof<Visit>());
}

/** Visits the nodes level by level, and returns how many. The list of visits is its own queue. */
export function walkSight(place: i32): i32 {
  const outer = viewOf(place);
  const inner = sureViewOf(place);
  visitAt(0).node = tree.root;
  let end = 1;
  for (let number = 0; number < end; number++) {
    const visit = visitAt(number);
    const node = visit.node;
    visit.verdict = verdictOn(node, outer, inner);
    if (visit.verdict === ENTERED) {
      visitAt(end++).node = node.low;
      visitAt(end++).node = node.high;
    } else {
      visit.others = countOthers(node, place);
    }
    if (visit.verdict === TESTED) {
      const leaf = leafAt(node.leaf);
      visit.seenLanes = seenExactly(place, leaf) & otherLanes(leaf, place);
    }
  }
  sumEntered(end);
  return end;
}

/** The root holds the cell itself, so it is opened untested. */
function verdictOn(node: Node, outer: Box, inner: Box): i32 {
  if (node !== tree.root) {
    if (!meets(node.box, outer)) return PRUNED;
    if (contains(inner, node.box)) return WHOLE;
  }
  return node.isLeaf ? TESTED : ENTERED;
}

/** The nodes' tallies will not do, since a tick keeps them only while many cells see far. */
function countOthers(top: Node, place: i32): i32 {
  let count = 0;
  for (let node = top; node !== top.skip; node = node.isLeaf ? node.skip : node.low) {
    if (node.isLeaf) count += popcnt(otherLanes(leafAt(node.leaf), place));
  }
  return count;
}

function otherLanes(leaf: Leaf, place: i32): i32 {
  return leaf.occupied & ~(i32(leaf === leafOf(place)) << laneOf(place));
}

/** Pairs of children were queued in the order of their parents, so both are met again from the end. */
function sumEntered(end: i32): void {
  let child = end;
  for (let number = end - 1; number >= 0; number--) {
    if (visitAt(number).verdict !== ENTERED) continue;
    child -= 2;
    visitAt(number).others = visitAt(child).others + visitAt(child + 1).others;
  }
}

// The rest read the last walk's visits, by their numbers.

export function visitVerdict(number: i32): i32 {
  return visitAt(number).verdict;
}

export function visitDepth(number: i32): i32 {
  return visitAt(number).node.depth;
}

/** The sides from 0 to 3 are minX, minY, maxX and maxY. */
export function visitSide(number: i32, side: i32): f64 {
  const box = visitAt(number).node.box;
  if (side < 2) return side === 0 ? minX(box) : minY(box);
  return side === 2 ? maxX(box) : maxY(box);
}

export function visitOthers(number: i32): i32 {
  return visitAt(number).others;
}

/** How many cells this visit found, apart from those that later visits find below it. */
export function visitFound(number: i32): i32 {
  const visit = visitAt(number);
  if (visit.verdict === WHOLE) return visit.others;
  return visit.verdict === TESTED ? popcnt(visit.seenLanes) : 0;
}

/** For a place below a node that was tested or counted whole. */
export function isFoundInVisit(number: i32, place: i32): bool {
  const visit = visitAt(number);
  return visit.verdict === WHOLE || ((visit.seenLanes >> laneOf(place)) & 1) !== 0;
}

/**
 * Lists as many of the other cells' places below a node as the spare words hold, and returns how
 * many.
 */
export function listPlacesInVisit(number: i32, place: i32): i32 {
  const top = visitAt(number).node;
  const places = changetype<Column<i32>>(scratchOf(0));
  let count = 0;
  for (let node = top; node !== top.skip; node = node.isLeaf ? node.skip : node.low) {
    if (!node.isLeaf) continue;
    const leaf = leafAt(node.leaf);
    for (let lanes = otherLanes(leaf, place); lanes !== 0; lanes &= lanes - 1) {
      if (count === SPARE_SCRATCH_WORDS) return count;
      places[count++] = leaf.firstPlace + ctz(lanes);
    }
  }
  return count;
}
