/** Read-only questions about the cells, answered with the kernel's own rules. */
import { MOST_REGIONS, Pass, SLACK } from '#build/cells-kernel.ts';
import type { Misplaced } from '#shared/cells/explanation.ts';
import { REGION_NUMBERS } from '#shared/cells/frame.ts';
import type { Disc } from '#shared/cells/scene.ts';
import { clamp } from '#shared/cells/shapes.ts';
import { viewResults } from './columns.ts';
import type { Bounds } from './kernel.ts';
import type { CellStore } from './store.ts';
import { updateTree } from './tick.ts';

const MISPLACED_TO_NAME = 3;

/** The search is wider than any rounding error, so that it finds whatever the rule could accept. */
export function slotsAround(store: CellStore, x: number, y: number, halfSide: number): number[] {
  const reach = halfSide + SLACK;
  return store.slotsIn(x - reach, y - reach, x + reach, y + reach);
}

export function idsOf(store: CellStore, slots: number[]): number[] {
  return slots.map((slot) => store.idAt(slot)).sort((a, b) => a - b);
}

export function slotsSeenBy(store: CellStore, slot: number): number[] {
  const { x, y, radius, range } = store.slots;
  return slotsAround(store, x[slot], y[slot], range[slot]).filter(
    (other) =>
      other !== slot &&
      store.kernel.sees(x[other] - x[slot], y[other] - y[slot], range[slot], radius[other]),
  );
}

export function idsOverlapping(store: CellStore, disc: Disc): number[] {
  const { x, y, radius } = store.slots;
  const slots = slotsAround(store, disc.x, disc.y, disc.radius).filter((other) =>
    store.kernel.overlaps(x[other] - disc.x, y[other] - disc.y, disc.radius + radius[other]),
  );
  return idsOf(store, slots);
}

export function findMisplaced(store: CellStore): Misplaced {
  const { passes } = store;
  updateTree(store);
  passes.run(() => {
    passes.overLeaves(Pass.listNeighbours);
    passes.overLeaves(Pass.markOverlapping);
  });
  const overlappingRows = viewResults(passes.kernel, store.kernel.listOverlapping()).toSorted();
  const outsideRows = viewResults(passes.kernel, store.kernel.listOutside()).toSorted();

  const overlapping: [number, number][] = [];
  for (const row of overlappingRows) {
    if (overlapping.length === MISPLACED_TO_NAME) break;
    const id = store.rowIds.idOf(row);
    const partners = idsOverlapping(store, store.cellAt(store.rows.slot[row]));
    const later = partners.filter((other) => other > id);
    for (const other of later.slice(0, MISPLACED_TO_NAME - overlapping.length)) {
      overlapping.push([id, other]);
    }
  }
  return {
    overlappingCount: overlappingRows.length,
    overlapping,
    outsideCount: outsideRows.length,
    outside: Array.from(outsideRows.subarray(0, MISPLACED_TO_NAME), (row) =>
      store.rowIds.idOf(row),
    ),
  };
}

/** Where there are too many regions to draw, the smallest are left out everywhere alike. */
export function listRegions(store: CellStore, bounds: Bounds, minSize: number): Float64Array {
  const count = store.kernel.listRegions(...bounds, minSize);
  if (count === MOST_REGIONS) return listRegions(store, bounds, Math.max(1.5 * minSize, SLACK));
  const { buffer, byteOffset, length } = viewResults(store.passes.kernel, count * REGION_NUMBERS);
  return new Float64Array(new Float32Array(buffer, byteOffset, length));
}

/** A quadtree's regions are squares, whatever the shape of the world, and brute force's is endless. */
export function cutAtWalls(regions: Float64Array, width: number, height: number): Float64Array {
  const sides = [width, height, width, height];
  return regions.map((value, at) => {
    const side = sides.at(at % REGION_NUMBERS);
    return side === undefined ? value : clamp(value, 0, side);
  });
}
