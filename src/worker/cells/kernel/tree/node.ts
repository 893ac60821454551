/**
 * The shape that all three indexes share: a binary tree of boxes with at most eight items a leaf.
 * They differ only in where they split (`kd-tree.ts`, `quadtree.ts`, `brute-force.ts`).
 */
import { Box } from './box';

export const LEAF_SIZE = 8;
export const ALL_LANES = (1 << LEAF_SIZE) - 1;

export const SCATTERED = -1;

export enum Index {
  kd,
  quad,
  brute,
}

@unmanaged
export class Node {
  /** Covers every item below, whole, wherever it has moved since the tree was built. */
  box: Box;
  /** The number of items below of each of the four colours. */
  tally: v128;
  /** The first of two children, which are adjacent; `NO_NODE` in a leaf. */
  low: Node;
  /** Where a walk goes on when it has finished with this subtree. */
  skip: Node;
  /**
   * A leaf's number, counting from left to right. Above the leaves it is that of the first leaf
   * below, or `SCATTERED` once an edit may have added one with a number out of turn.
   */
  leaf: i32;
  /** Not zero if an item below has moved in this tick, or changed colour in the last. */
  changed: i32;

  /** The part of the plane that the node was given, and its range of points, when it was built. */
  region: Box;
  first: i32;
  end: i32;
  depth: i32;
  /** The longest range of a near-sighted item below, to within `SLACK`. */
  nearRange: f32;

  get high(): Node {
    return changetype<Node>(changetype<usize>(this.low) + NODE_BYTES);
  }

  get isLeaf(): bool {
    return this.low === NO_NODE;
  }
}

/** Rounded up, so that every node's vectors are aligned. */
export const NODE_BYTES = (offsetof<Node>() + sizeof<v128>() - 1) & -sizeof<v128>();
export const NO_NODE = changetype<Node>(0);

/** An item's position, while the tree is being built. */
@unmanaged
export class Point {
  x: f32;
  y: f32;
  item: i32;
}

/** Padded, so that a point moves as one vector. */
export const POINT_BYTES = sizeof<v128>();

/** A leaf may hold a single point. The kd-tree seldom touches more than an eighth of this room. */
export function mostNodesFor(points: i32): i32 {
  return 2 * points + 1;
}

@unmanaged
export class Tree {
  root: Node;
  nodeCount: i32;
  /** There is room for no more. A draft that counts more is unfinished. */
  mostNodes: i32;
  index: Index;
  /** For the kd-tree: see `spansGap`. */
  widestLeaf: f64;
}
