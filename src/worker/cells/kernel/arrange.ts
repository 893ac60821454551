/** Moves cells between the rows, which are in id order, and the slots, which are in tree order. */
import { COLOUR_COUNT, DELETED } from '#shared/cells/constants.ts';
import { Leaf } from './leaf';
import { cells, laneOf, leafAt, leafOf, rows, tree, world } from './memory-map';
import { NEVER_SURE, coarseInnerRadii } from './quantise';
import { NOBODY } from './sweep';
import { boxAround } from './tree/box';
import { plantRoot } from './tree/build';
import { Index, LEAF_SIZE, NO_NODE } from './tree/node';
import { pointAt } from './tree/points';

/** Starts a tree over the living rows. */
export function beginTree(index: Index, rowCount: i32): void {
  let count = 0;
  for (let id = 0; id < rowCount; id++) {
    if (rows.colour[id] === DELETED) continue;
    const point = pointAt(count++);
    point.x = f32(rows.x[id]);
    point.y = f32(rows.y[id]);
    point.item = id;
  }
  tree.index = index;
  plantRoot(count, boxAround(0, 0, world.width, world.height));
}

export function numberLeaves(): void {
  let number = 0;
  for (let node = tree.root; node !== NO_NODE; node = node.isLeaf ? node.skip : node.low) {
    if (!node.isLeaf) continue;
    const leaf = leafAt(number);
    leaf.node = node;
    leaf.firstSlot = number * LEAF_SIZE;
    node.leaf = number++;
  }
}

export function fillSlots(leaf: Leaf): void {
  for (let lane = 0; lane < LEAF_SIZE; lane++) {
    const slot = leaf.firstSlot + lane;
    const position = leaf.node.first + lane;
    if (position < leaf.node.end) fillSlot(slot, pointAt(position).item);
    else emptySlot(slot);
    v128.store(cells.blockers.addressOf(COLOUR_COUNT * slot), i32x4.splat(NOBODY));
    cells.awaits[slot] = NOBODY;
  }
}

export function fillSlot(slot: i32, id: i32): void {
  cells.x[slot] = rows.x[id];
  cells.y[slot] = rows.y[id];
  cells.radius[slot] = rows.radius[id];
  cells.range[slot] = rows.range[id];
  cells.colour[slot] = rows.colour[id];
  cells.id[slot] = id;
  rows.slot[id] = slot;
}

/** Boxes and neighbour lists may hold more than they need to, so they stay valid without a refit. */
export function vacateSlot(slot: i32): void {
  emptySlot(slot);
  if (slot >= world.leafCount * LEAF_SIZE) return;
  const leaf = leafOf(slot);
  const lane = laneOf(slot);
  const others = ~(u8(1) << u8(lane));
  leaf.occupied &= others;
  leaf.watching &= others;
  leaf.alone &= others;
  coarseInnerRadii(leaf)[lane] = NEVER_SURE;
}

function emptySlot(slot: i32): void {
  cells.x[slot] = NaN;
  cells.y[slot] = NaN;
  cells.radius[slot] = 0;
  cells.range[slot] = 0;
  cells.colour[slot] = u8(DELETED);
  cells.id[slot] = -1;
}

export function updateRows(leaf: Leaf): void {
  for (let slot = leaf.firstSlot; slot < leaf.firstSlot + LEAF_SIZE; slot++) {
    const id = cells.id[slot];
    if (id < 0) continue;
    rows.x[id] = cells.x[slot];
    rows.y[id] = cells.y[slot];
    rows.colour[id] = cells.colour[slot];
  }
}
