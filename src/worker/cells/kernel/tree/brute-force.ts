/**
 * No index at all: items stay in the order given and every box is endless, so each query visits
 * every item. The tree only strings the leaves together.
 */
import { Box, emptyBox, endlessBox } from './box';
import { middleOf } from './kd-tree';
import { BRUTE_FORCE, Node, tree } from './tree';

export function splitInOrder(node: Node): i32 {
  node.low.region = emptyBox();
  node.high.region = emptyBox();
  return middleOf(node);
}

/** The box that the index keeps for a leaf whose items need `box`. */
export function keptBox(box: Box): Box {
  return tree.index === BRUTE_FORCE ? endlessBox() : box;
}
