/**
 * A cell sleeps while nothing that it depends on changes: its move is not planned while its blocker
 * (the wall or cell that last held it) stays, and its view is not counted while nothing in it
 * changes.
 *
 * So every change must be marked where its watchers look for one. A move or a new colour is marked
 * on the cell itself, and the mark survives a rebuild. A removed cell can carry no mark, so an edit
 * marks the leaves around it instead, which holds only until the boxes are refitted. If that comes
 * before the next recolouring, `world.everyoneRecounts` is set, and no cell may reuse its last
 * count.
 */
import { STEP } from '#shared/cells/constants.ts';
import { Leaf } from './leaf';
import { cells, laneOf, leafOf, listOf, tree, world } from './memory-map';
import {
  EARLIER,
  NOBODY,
  WALL,
  alongOf,
  blockerOf,
  destinationAfter,
  gapToUnmoved,
  setBlocker,
} from './sweep';
import { contains, meets, squareAround } from './tree/box';
import { ALL_LANES, NO_NODE } from './tree/node';

/** The cells that changed colour in the last tick. After an edit, any lane may have. */
export function newlyColouredLanes(leaf: Leaf): i32 {
  return world.everyoneAwake || leaf.isAwake ? ALL_LANES : leaf.recoloured;
}

/** The cells that neither moved nor changed colour in the last tick, and have not been woken. */
export function stillLanes(leaf: Leaf): i32 {
  return leaf.occupied & ~(leaf.moved | newlyColouredLanes(leaf));
}

/**
 * For a cell that neither moved nor changed colour in the last tick: 1 if what held it then still
 * does. A blocker with a lower id was measured after it moved, so it is still there. One with a
 * higher id was measured before it moved, so it may have left.
 *
 * One with a lower id may yet move in this tick and free a whole queue at once, so the cell is left
 * waiting for it. Which case applies cannot be predicted, so there are no branches.
 */
export function staysBlocked(place: i32): i32 {
  const blocker = blockerOf(place);
  const isEarlier = blocker >= EARLIER;
  const other = max(blocker, 0) & ~EARLIER;
  const hasLeft = (i32(leafOf(other).moved) >> laneOf(other)) & 1;
  cells.awaits[place] = select<i32>(blocker, NOBODY, isEarlier);
  return i32(isEarlier) | i32(blocker === WALL) | (i32(blocker >= 0) & ~hasLeft);
}

/**
 * For a cell that changed colour on the spot: whether what once held it in its new direction still
 * does.
 */
export function isBlockedAgain(place: i32): bool {
  const blocker = blockerOf(place);
  if (blocker < 0) return false;
  // An edit may have given the place to another cell, so the order of the two is found afresh.
  const other = blocker & ~EARLIER;
  const isEarlier = cells.id[other] < cells.id[place];
  setBlocker(place, other + EARLIER * i32(isEarlier));
  cells.awaits[place] = select<i32>(other + EARLIER, NOBODY, isEarlier);
  return destinationAfter(place, gapToUnmoved(place, other)) === alongOf(place);
}

/** For a leaf's near-sighted cells: whether anything in view may have moved or changed colour. */
export function viewsMayHaveChanged(leaf: Leaf): bool {
  const list = listOf(leaf);
  for (let i = 0; i < i32(list.length); i++) if (list.leaf(i).changed !== 0) return true;
  return world.everyoneRecounts;
}

/** The same for one far-sighted cell. */
export function viewMayHaveChanged(place: i32): bool {
  if (world.everyoneRecounts) return true;
  const view = squareAround(cells.x[place], cells.y[place], cells.range[place] + STEP);
  let node = tree.root;
  while (node !== NO_NODE) {
    if (node.changed === 0 || !meets(node.box, view)) node = node.skip;
    else if (node.isLeaf || contains(view, node.box)) return true;
    else node = node.low;
  }
  return false;
}
