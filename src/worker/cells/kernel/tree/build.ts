/** Builds the tree from the top. Threads may split different nodes at the same time. */
import { tree } from '../memory-map';
import { Box, union } from './box';
import { splitInOrder } from './brute-force';
import { spansGap, splitAcrossGap, splitAtMedian } from './kd-tree';
import { Index, LEAF_SIZE, NODE_BYTES, NO_NODE, Node, Tree } from './node';
import { boundsOf } from './points';
import { splitAtCentre, squareFrom } from './quadtree';

export function plantRoot(points: i32, area: Box): void {
  const region = union(area, boundsOf(0, points));
  tree.nodeCount = 1;
  tree.root.region = tree.index === Index.quad ? squareFrom(region) : region;
  initialise(tree.root, 0, points, 0, NO_NODE);
}

export function initialise(node: Node, first: i32, end: i32, depth: i32, skip: Node): void {
  node.low = NO_NODE;
  node.skip = skip;
  node.first = first;
  node.end = end;
  node.depth = depth;
}

export function addChildren(node: Node): void {
  const number = atomic.add<i32>(changetype<usize>(tree) + offsetof<Tree>('nodeCount'), 2);
  node.low = changetype<Node>(changetype<usize>(tree.root) + usize(number) * NODE_BYTES);
}

/** Splits a node and its descendants, as far down as `lastDepth`. */
export function split(node: Node, lastDepth: i32): void {
  if (node.depth > lastDepth) return;
  const isFew = node.end - node.first <= LEAF_SIZE;
  if (isFew && !(tree.index === Index.kd && spansGap(node))) return;

  addChildren(node);
  const middle = isFew ? splitAcrossGap(node) : splitPoints(node);
  initialise(node.low, node.first, middle, node.depth + 1, node.high);
  initialise(node.high, middle, node.end, node.depth + 1, node.skip);

  split(node.low, lastDepth);
  split(node.high, lastDepth);
}

function splitPoints(node: Node): i32 {
  if (tree.index === Index.kd) return splitAtMedian(node);
  return tree.index === Index.quad ? splitAtCentre(node) : splitInOrder(node);
}
