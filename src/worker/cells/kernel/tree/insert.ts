/** Makes room in a built tree for one more item. The next rebuild restores the balance. */
import { tree } from '../memory-map';
import { Box, emptyBox, maxX, maxY, minX, minY, union } from './box';
import { addChildren, initialise } from './build';
import { Node, SCATTERED } from './node';

/** Finds the leaf whose region is nearest to a point, and grows the boxes above it to cover `box`. */
export function growPathTo(x: f64, y: f64, box: Box): Node {
  let node = tree.root;
  while (!node.isLeaf) {
    node.box = union(node.box, box);
    node.leaf = SCATTERED;
    const isLow = distanceTo(node.low.region, x, y) < distanceTo(node.high.region, x, y);
    node = isLow ? node.low : node.high;
  }
  return node;
}

function distanceTo(region: Box, x: f64, y: f64): f64 {
  return max(max(minX(region) - x, x - maxX(region)), max(minY(region) - y, y - maxY(region)));
}

/**
 * Turns a leaf into the parent of its old self and of an empty leaf, which is returned. That one
 * takes over the region, so the next items there join it.
 */
export function addLeafBeside(node: Node, number: i32, box: Box): Node {
  addChildren(tree, node);
  initialise(node.low, node.first, node.end, node.depth + 1, node.high);
  node.low.leaf = node.leaf;
  node.low.box = node.box;
  node.low.region = emptyBox();

  initialise(node.high, node.end, node.end, node.depth + 1, node.skip);
  node.high.leaf = number;
  node.high.box = box;
  node.high.region = node.region;
  node.box = union(node.box, box);
  node.leaf = SCATTERED;
  return node.high;
}
