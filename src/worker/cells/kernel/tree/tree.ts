/**
 * The shape that all three indexes share: a binary tree of boxes with at most eight items a leaf.
 * They differ only in where they split (`kd-tree.ts`, `quadtree.ts`, `brute-force.ts`).
 */
import { Box, meets } from './box';

export const LEAF_SIZE = 8;

/** In the order of `INDEX_NAMES`. */
export const KD_TREE = 0;
export const QUADTREE = 1;
export const BRUTE_FORCE = 2;

@unmanaged
export class Node {
  /** Covers every item below, whole, wherever it has moved since the tree was built. */
  box: Box;
  /** The number of items below in each of four classes. */
  tally: v128;
  /** The first of two children, which are adjacent; `NO_NODE` in a leaf. */
  low: Node;
  /** Where a walk goes on when it has finished with this subtree. */
  skip: Node;
  /** A leaf's number, counting from left to right. */
  leaf: i32;
  /** Not zero if an item below has changed lately. */
  changed: i32;

  /** The part of the plane that the node was given, and its range of points, when it was built. */
  region: Box;
  first: i32;
  end: i32;
  depth: i32;

  get high(): Node {
    return changetype<Node>(changetype<usize>(this.low) + NODE_BYTES);
  }

  get isLeaf(): bool {
    return this.low === NO_NODE;
  }
}

export const NODE_BYTES: usize = 80;
export const NO_NODE = changetype<Node>(0);

@unmanaged
class Tree {
  nodeCount: i32;
  index: i32;
  root: Node;
  points: usize;
}

/** Threads share memory but not globals, so whatever they all read has a fixed address. */
export const tree = changetype<Tree>(64);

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
 * Cuts the tree into `2 ** depth` tasks, and gives one task's subtree. A leaf above that depth
 * goes to one of the tasks whose path it is on, and the others get `NO_NODE`.
 */
export function subtreeOf(task: i32, depth: i32): Node {
  let node = tree.root;
  for (let bit = depth - 1; bit >= 0; bit--) {
    if (node.isLeaf) return (task & ((2 << bit) - 1)) === 0 ? node : NO_NODE;
    node = ((task >> bit) & 1) === 0 ? node.low : node.high;
  }
  return node;
}
