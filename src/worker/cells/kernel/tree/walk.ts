/** Walks over the tree, which are the same for all three indexes. */
import { tree } from '../memory-map';
import { Box, meets } from './box';
import { NO_NODE, Node } from './node';

function leafFrom(node: Node, box: Box): Node {
  while (node !== NO_NODE) {
    if (!meets(node.box, box)) node = node.skip;
    else if (node.isLeaf) break;
    else node = node.low;
  }
  return node;
}

/** With `nextLeaf`, walks the leaves that meet a box. It needs no stack, and ends with `NO_NODE`. */
export function firstLeaf(box: Box): Node {
  return leafFrom(tree.root, box);
}

export function nextLeaf(previous: Node, box: Box): Node {
  return leafFrom(previous.skip, box);
}

/**
 * Cuts a tree into `2 ** depth` tasks, and gives one task's subtree. A leaf above that depth
 * goes to one of the tasks whose path it is on, and the others get `NO_NODE`.
 */
export function subtreeOf(root: Node, task: i32, depth: i32): Node {
  let node = root;
  for (let bit = depth - 1; bit >= 0; bit--) {
    if (node.isLeaf) return (task & ((2 << bit) - 1)) === 0 ? node : NO_NODE;
    node = ((task >> bit) & 1) === 0 ? node.low : node.high;
  }
  return node;
}
