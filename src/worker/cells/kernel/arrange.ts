/** Moves cells between the rows, which are in id order, and the slots, which are in tree order. */
import { COLOUR_COUNT, DELETED } from '#shared/cells/constants.ts';
import { freezeColours } from './apply-moves';
import { saveKnowledge } from './carry-over';
import { Leaf } from './leaf';
import { cells, coursesAt, leafAt, rows, tree, world } from './memory-map';
import { NOBODY, alongOf } from './sweep';
import { boxAround } from './tree/box';
import { plantRoot } from './tree/build';
import { Index, LEAF_SIZE, NO_NODE, Node } from './tree/node';
import { pointAt } from './tree/points';

/** Starts a tree over the living rows. */
export function beginTree(index: Index, rowCount: i32, widestLeaf: f64): void {
  let count = 0;
  for (let id = 0; id < rowCount; id++) {
    if (rows.colour[id] === DELETED) continue;
    const point = pointAt(count++);
    point.x = f32(rows.x[id]);
    point.y = f32(rows.y[id]);
    point.item = id;
  }
  tree.index = index;
  tree.widestLeaf = widestLeaf;
  plantRoot(count, boxAround(0, 0, world.width, world.height));
}

export function numberLeaves(): void {
  let number = 0;
  for (let node = tree.root; node !== NO_NODE; node = node.isLeaf ? node.skip : node.low) {
    node.leaf = number;
    if (!node.isLeaf) continue;
    openLeaf(node);
    number++;
  }
}

/** Ties a node and its leaf together. */
export function openLeaf(node: Node): Leaf {
  const leaf = leafAt(node.leaf);
  leaf.node = node;
  leaf.courses = coursesAt(node.leaf);
  leaf.firstSlot = node.leaf * LEAF_SIZE;
  return leaf;
}

export function fillSlots(leaf: Leaf): void {
  const count = leaf.node.end - leaf.node.first;
  for (let lane = 0; lane < LEAF_SIZE; lane++) {
    const slot = leaf.firstSlot + lane;
    if (lane < count) fillSlot(slot, pointAt(leaf.node.first + lane).item);
    else emptySlot(slot);
    forgetBlockers(slot);
  }
  const occupied = (1 << count) - 1;
  leaf.occupied = u8(occupied);
  freezeColours(leaf);
}

export function fillSlot(slot: i32, id: i32): void {
  cells.x[slot] = rows.x[id];
  cells.y[slot] = rows.y[id];
  cells.radius[slot] = rows.radius[id];
  cells.range[slot] = rows.range[id];
  cells.colour[slot] = rows.colour[id];
  cells.id[slot] = id;
  rows.slot[id] = slot;
  const along = alongOf(slot);
  cells.from[slot] = along;
  cells.to[slot] = along;
}

export function forgetBlockers(slot: i32): void {
  v128.store(cells.blockers.addressOf(COLOUR_COUNT * slot), i32x4.splat(NOBODY));
  cells.awaits[slot] = NOBODY;
}

export function emptySlot(slot: i32): void {
  cells.x[slot] = NaN;
  cells.y[slot] = NaN;
  cells.radius[slot] = 0;
  cells.range[slot] = 0;
  cells.colour[slot] = u8(DELETED);
  cells.id[slot] = -1;
}

export function updateRows(leaf: Leaf): void {
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    const slot = leaf.firstSlot + ctz(lanes);
    const id = cells.id[slot];
    rows.x[id] = cells.x[slot];
    rows.y[id] = cells.y[slot];
    rows.colour[id] = cells.colour[slot];
  }
  saveKnowledge(leaf);
}
