/** Moves cells between the rows, which are in id order, and the places, which are in tree order. */
import { COLOUR_COUNT, DELETED } from '#shared/cells/constants.ts';
import { freezeColours } from './apply-moves';
import { Leaf } from './leaf';
import { cells, pathsAt, draft, leafAt, rows, tree, world } from './memory-map';
import { NOBODY, alongOf } from './sweep';
import { plantRoot } from './tree/build';
import { Index, LEAF_SIZE, NO_NODE, Node, mostNodesFor } from './tree/node';
import { pointAt } from './tree/points';

/** Starts a draft over the living rows, wherever the nodes of the last tree were. */
export function draftFromRows(index: Index, rowCount: i32, widestLeaf: f64): void {
  let count = 0;
  for (let id = 0; id < rowCount; id++) {
    if (rows.colour[id] === DELETED) continue;
    const point = pointAt(count++);
    point.x = f32(rows.x[id]);
    point.y = f32(rows.y[id]);
    point.item = id;
  }
  tree.index = draft.index = index;
  draft.root = rows.nodes;
  draft.mostNodes = mostNodesFor(count);
  plantRoot(count, widestLeaf);
}

/** Returns whether the draft is whole. */
export function numberLeaves(): bool {
  let number = 0;
  for (let node = draft.root; node !== NO_NODE; node = node.isLeaf ? node.skip : node.low) {
    node.leaf = number;
    number += i32(node.isLeaf);
  }
  return draft.nodeCount <= draft.mostNodes;
}

/** The draft becomes the tree, and the next draft will have that one's room. */
export function adoptDraft(): void {
  const room = tree.root;
  tree.root = draft.root;
  tree.nodeCount = draft.nodeCount;
  draft.root = room;
  world.leafCount = (tree.nodeCount + 1) / 2;
}

/** Ties a node and its leaf together. */
export function openLeaf(node: Node): Leaf {
  const leaf = leafAt(node.leaf);
  leaf.node = node;
  leaf.paths = pathsAt(node.leaf);
  leaf.firstPlace = node.leaf * LEAF_SIZE;
  return leaf;
}

/** Fills a leaf of a tree that was drafted from the rows. */
export function fillPlaces(node: Node): void {
  const leaf = openLeaf(node);
  const count = node.end - node.first;
  for (let lane = 0; lane < count; lane++) {
    cells.id[leaf.firstPlace + lane] = pointAt(node.first + lane).item;
  }
  occupyFirst(leaf, count);
  refillPlaces(leaf);
}

/** Marks so many lanes as holding cells, and empties the rest. */
export function occupyFirst(leaf: Leaf, count: i32): void {
  const occupied = (1 << count) - 1;
  leaf.occupied = u8(occupied);
  for (let lane = count; lane < LEAF_SIZE; lane++) emptyPlace(leaf.firstPlace + lane);
}

/** Copies each of a leaf's cells from its row. Nothing is then known of them. */
export function refillPlaces(leaf: Leaf): void {
  for (let place = leaf.firstPlace; place < leaf.firstPlace + LEAF_SIZE; place++) {
    if (cells.id[place] >= 0) fillPlace(place, cells.id[place]);
    forgetBlockers(place);
  }
  leaf.knowledge = 0;
  freezeColours(leaf);
}

export function fillPlace(place: i32, id: i32): void {
  cells.x[place] = rows.x[id];
  cells.y[place] = rows.y[id];
  cells.radius[place] = rows.radius[id];
  cells.range[place] = rows.range[id];
  cells.colour[place] = rows.colour[id];
  cells.id[place] = id;
  rows.place[id] = place;
  const along = alongOf(place);
  cells.from[place] = along;
  cells.to[place] = along;
}

export function forgetBlockers(place: i32): void {
  v128.store(cells.blockers.addressOf(COLOUR_COUNT * place), i32x4.splat(NOBODY));
  cells.awaits[place] = NOBODY;
}

export function emptyPlace(place: i32): void {
  cells.x[place] = NaN;
  cells.y[place] = NaN;
  cells.radius[place] = 0;
  cells.range[place] = 0;
  cells.colour[place] = u8(DELETED);
  cells.id[place] = -1;
}

export function updateRows(leaf: Leaf): void {
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    const place = leaf.firstPlace + ctz(lanes);
    const id = cells.id[place];
    rows.x[id] = cells.x[place];
    rows.y[id] = cells.y[place];
    rows.colour[id] = cells.colour[place];
  }
}
