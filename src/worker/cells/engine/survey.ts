/** Read-only questions about the cells, answered with the kernel's own rules. */
import type { Misplaced } from '#shared/cells/explanation.ts';
import type { Disc } from '#shared/cells/scene.ts';
import { viewResults } from './columns.ts';
import { Pass, type Bounds } from './kernel.ts';
import type { CellStore } from './store.ts';

/** Wider than any rounding error, so that a search finds whatever the rule could accept. */
const SLACK = 1e-5;

const MISPLACED_TO_NAME = 3;

/** The scratch memory of the smallest world has room for this many. */
const MOST_REGIONS = 13_000;
const NUMBERS_PER_REGION = 5;

export function slotsAround(store: CellStore, x: number, y: number, halfSide: number): number[] {
  const reach = halfSide + SLACK;
  return store.slotsIn(x - reach, y - reach, x + reach, y + reach);
}

export function idsOf(store: CellStore, slots: number[]): number[] {
  return slots.map((slot) => store.slots.id[slot]).sort((a, b) => a - b);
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
  store.catchUpWithEdits();
  passes.run(() => passes.overLeaves(Pass.markOverlapping));
  const overlappingIds = viewResults(passes.kernel, store.kernel.listOverlapping()).toSorted();
  const outsideIds = viewResults(passes.kernel, store.kernel.listOutside()).toSorted();

  const overlapping: [number, number][] = [];
  for (const id of overlappingIds) {
    if (overlapping.length === MISPLACED_TO_NAME) break;
    const partners = idsOverlapping(store, store.cellAt(store.rows.slot[id]));
    const later = partners.filter((other) => other > id);
    for (const other of later.slice(0, MISPLACED_TO_NAME - overlapping.length)) {
      overlapping.push([id, other]);
    }
  }
  return {
    overlappingCount: overlappingIds.length,
    overlapping,
    outsideCount: outsideIds.length,
    outside: [...outsideIds.subarray(0, MISPLACED_TO_NAME)],
  };
}

/** Where there are too many regions to draw, the smallest are left out everywhere alike. */
export function listRegions(store: CellStore, bounds: Bounds, minSize: number): Float64Array {
  const count = store.kernel.listRegions(...bounds, minSize, MOST_REGIONS);
  if (count === MOST_REGIONS) return listRegions(store, bounds, Math.max(1.5 * minSize, SLACK));
  const { buffer, byteOffset, length } = viewResults(
    store.passes.kernel,
    count * NUMBERS_PER_REGION,
  );
  return new Float64Array(new Float32Array(buffer, byteOffset, length));
}
