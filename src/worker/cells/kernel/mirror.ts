/**
 * Writes the mirror: the cells by id, for a reader outside the engine. No pass reads it. Writing by
 * id misses the cache, so a tick writes only the one coordinate that each move has changed.
 */
import { Leaf } from './leaf';
import { cells, leafAt, mirror, world } from './memory-map';
import { Column } from './tree/column';

/** A whole leaf, for a mirror that has missed a tick. */
export function mirrorLeaf(leaf: Leaf): void {
  copyLanes(leaf, leaf.occupied, cells.x, mirror.x);
  copyLanes(leaf, leaf.occupied, cells.y, mirror.y);
  copyLanes(leaf, leaf.occupied, cells.colour, mirror.colour);
}

/** Follows the apply pass over a run of leaves, while they are still in the cache. */
export function mirrorMoves(first: i32, end: i32): void {
  for (let number = first; number < end; number++) {
    const leaf = leafAt(number);
    const vertical = leaf.lanesOf(0) | leaf.lanesOf(1);
    copyLanes(leaf, leaf.moved & ~vertical, cells.to, mirror.x);
    copyLanes(leaf, leaf.moved & vertical, cells.to, mirror.y);
  }
}

/** The same, after recolouring. */
export function mirrorColours(first: i32, end: i32): void {
  for (let number = first; number < end; number++) {
    if (world.isForeseen[number]) continue;
    const leaf = leafAt(number);
    copyLanes(leaf, leaf.recoloured, cells.colour, mirror.colour);
  }
}

function copyLanes<T>(leaf: Leaf, lanes: i32, byPlace: Column<T>, byId: Column<T>): void {
  const ids = cells.id;
  const firstPlace = leaf.firstPlace;
  for (; lanes !== 0; lanes &= lanes - 1) {
    const place = firstPlace + ctz(lanes);
    byId[ids[place]] = byPlace[place];
  }
}
