import {
  Box,
  height,
  longerSide,
  maxX,
  maxY,
  minX,
  minY,
  partAbove,
  partBelow,
  width,
} from './box';
import { splitAtMedian } from './kd-tree';
import { Node } from './node';
import { boundsOf, partition } from './points';

/** Below this depth, or where floats cannot tell points apart, they are halved by count instead. */
const MAX_DEPTH = 64;

export function squareFrom(box: Box): Box {
  const side = longerSide(box);
  return partBelow(partBelow(box, 0, f32(minX(box) + side)), 1, f32(minY(box) + side));
}

/**
 * Splits the node's region through its centre: a square into left and right, and each of those
 * into two squares. An empty half gets no node. Returns where the upper half's points begin.
 */
export function splitAtCentre(node: Node): i32 {
  const bounds = boundsOf(node.first, node.end);
  let region = node.region;
  while (node.depth < MAX_DEPTH) {
    const axis = 1.5 * width(region) > height(region) ? 0 : 1;
    const start = axis === 0 ? minX(region) : minY(region);
    const end = axis === 0 ? maxX(region) : maxY(region);
    const centre = f32((start + end) / 2);
    if (centre <= start || centre >= end) break;

    if ((axis === 0 ? maxX(bounds) : maxY(bounds)) < centre) {
      region = partBelow(region, axis, centre);
    } else if ((axis === 0 ? minX(bounds) : minY(bounds)) >= centre) {
      region = partAbove(region, axis, centre);
    } else {
      node.low.region = partBelow(region, axis, centre);
      node.high.region = partAbove(region, axis, centre);
      return partition(node.first, node.end, axis, centre);
    }
  }
  return splitAtMedian(node);
}
