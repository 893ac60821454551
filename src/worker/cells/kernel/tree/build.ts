/**
 * Builds the draft of the next tree, from the top. Threads may split different nodes at the same
 * time.
 */
import { draft, world } from '../memory-map';
import { boxAround, union } from './box';
import { splitInOrder } from './brute-force';
import { spansGap, splitAcrossGap, splitAtMedian } from './kd-tree';
import { Index, LEAF_SIZE, NODE_BYTES, NO_NODE, Node, Tree } from './node';
import { boundsOf } from './points';
import { splitAtCentre, squareFrom } from './quadtree';

export function plantRoot(points: i32, widestLeaf: f64): void {
  const region = union(boxAround(0, 0, world.width, world.height), boundsOf(0, points));
  draft.widestLeaf = widestLeaf;
  draft.nodeCount = 1;
  draft.root.region = draft.index === Index.quad ? squareFrom(region) : region;
  initialise(draft.root, 0, points, 0, NO_NODE);
}

export function initialise(node: Node, first: i32, end: i32, depth: i32, skip: Node): void {
  node.low = NO_NODE;
  node.skip = skip;
  node.first = first;
  node.end = end;
  node.depth = depth;
}

/** Returns false if the tree has no room for them. */
export function addChildren(tree: Tree, node: Node): bool {
  const number = atomic.add<i32>(changetype<usize>(tree) + offsetof<Tree>('nodeCount'), 2);
  if (number + 2 > tree.mostNodes) return false;
  node.low = changetype<Node>(changetype<usize>(tree.root) + usize(number) * NODE_BYTES);
  return true;
}

/** Splits a node and its descendants, as far down as `lastDepth`. */
export function split(node: Node, lastDepth: i32): void {
  if (node.depth > lastDepth) return;
  const isFew = node.end - node.first <= LEAF_SIZE;
  if (isFew && !(draft.index === Index.kd && spansGap(node))) return;

  if (!addChildren(draft, node)) return;
  const middle = isFew ? splitAcrossGap(node) : splitPoints(node);
  initialise(node.low, node.first, middle, node.depth + 1, node.high);
  initialise(node.high, middle, node.end, node.depth + 1, node.skip);

  split(node.low, lastDepth);
  split(node.high, lastDepth);
}

function splitPoints(node: Node): i32 {
  if (draft.index === Index.kd) return splitAtMedian(node);
  return draft.index === Index.quad ? splitAtCentre(node) : splitInOrder(node);
}
