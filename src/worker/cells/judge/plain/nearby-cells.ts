import KDBush from 'kdbush';
import { STEP, type CellTable } from '#shared/cells/scene.ts';

/**
 * For each cell, the others that it could touch or see, under any quirks, until some cell has
 * drifted too far. The lists only spare the plain tick the pairs that cannot matter.
 */
export interface NearbyCells {
  touchable: Lists;
  visible: Lists;
  listedAt: CellTable;
  maxDrift: number;
  /** The pairs that were looked at to make the lists. */
  pairsTried: number;
}

/** Cell `id`'s list is `ids[starts[id]]` up to, but not including, `ids[starts[id + 1]]`. */
export interface Lists {
  starts: Record<number, number>;
  ids: number[];
}

/** With more pairs than this, one tick would hold up the thread that shows progress. */
const MAX_PAIRS = 5_000_000;
const LEAST_DRIFT = 8 * STEP;
const KDBUSH_NODE_SIZE = 16;

/** Undefined if the world is too crowded to list. */
export function listNearbyCells(cells: CellTable): NearbyCells | undefined {
  const { x, y, radius, range } = cells;
  const index = new KDBush(x.length, KDBUSH_NODE_SIZE);
  for (let id = 0; id < x.length; id++) index.add(x[id], y[id]);
  index.finish();
  const largest = radius.reduce((most, each) => Math.max(most, each), 0);
  const meanRadius = radius.reduce((sum, each) => sum + each, 0) / x.length;
  const maxDrift = Math.max(LEAST_DRIFT, meanRadius / 4);
  const touchReach = (id: number, otherRadius: number): number =>
    radius[id] + otherRadius + STEP + 2 * maxDrift;
  const sightReach = (id: number, otherRadius: number): number =>
    range[id] + Math.max(radius[id], otherRadius) + 2 * maxDrift;

  const touchable: Lists = { starts: new Uint32Array(x.length + 1), ids: [] };
  const visible: Lists = { starts: new Uint32Array(x.length + 1), ids: [] };
  let pairsTried = 0;
  for (let id = 0; id < x.length; id++) {
    const most = Math.max(touchReach(id, largest), sightReach(id, largest));
    const found = index.range(x[id] - most, y[id] - most, x[id] + most, y[id] + most);
    pairsTried += found.length;
    if (pairsTried > MAX_PAIRS) return undefined;
    for (const other of found) {
      if (other === id) continue;
      const apart = Math.max(Math.abs(x[other] - x[id]), Math.abs(y[other] - y[id]));
      if (apart <= touchReach(id, radius[other])) touchable.ids.push(other);
      if (apart <= sightReach(id, radius[other])) visible.ids.push(other);
    }
    touchable.starts[id + 1] = touchable.ids.length;
    visible.starts[id + 1] = visible.ids.length;
  }
  return { touchable, visible, listedAt: cells, maxDrift, pairsTried };
}

export function everyPair(count: number): Lists {
  const lists: Lists = { starts: new Uint32Array(count + 1), ids: [] };
  for (let id = 0; id < count; id++) {
    for (let other = 0; other < count; other++) if (other !== id) lists.ids.push(other);
    lists.starts[id + 1] = lists.ids.length;
  }
  return lists;
}

/** Whether the lists hold through one more tick. In single precision a step may round up to two. */
export function lastsAnotherTick(
  { listedAt, maxDrift }: NearbyCells,
  { x, y }: CellTable,
): boolean {
  const allowed = maxDrift - 2 * STEP;
  for (let id = 0; id < x.length; id++) {
    const drift = Math.max(Math.abs(x[id] - listedAt.x[id]), Math.abs(y[id] - listedAt.y[id]));
    if (drift > allowed) return false;
  }
  return true;
}
