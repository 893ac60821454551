/**
 * No index at all: items stay in the order given and every box is endless, so each query visits
 * every item. The tree only strings the leaves together.
 */
import { tree } from '../memory-map';
import { Box, emptyBox, endlessBox } from './box';
import { middleOf } from './kd-tree';
import { Index, Node } from './node';

export function splitInOrder(node: Node): i32 {
  node.low.region = emptyBox();
  node.high.region = emptyBox();
  return middleOf(node);
}

/** The box that the index keeps for a leaf whose items need `box`. */
export function keptBox(box: Box): Box {
  return tree.index === Index.brute ? endlessBox() : box;
}
