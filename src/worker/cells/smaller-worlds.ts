/** Worlds that are made from some of the cells of another. The cells keep their order, not their ids. */
import type { Arena, Queries } from '#shared/cells/scene.ts';
import { RowIds, copyOf, type Ids } from './engine/columns.ts';

/** The same world, renumbered so that each cell's id is its row. */
function renumbered<World extends Arena>(world: World): World {
  return { ...world, ids: undefined };
}

/** The queries with each cell's row as its id, less those about deleted cells. */
export function renumberQueries({ seconds, id }: Queries, ids: Ids | undefined): Queries {
  if (!ids) return { seconds, id };
  const rowIds = new RowIds(ids);
  const isAlive = (_: number, at: number): boolean => rowIds.rowOf(id[at]) >= 0;
  return {
    seconds: seconds.filter(isAlive),
    id: id.filter(isAlive).map((living) => rowIds.rowOf(living)),
  };
}

/** `count` rows at even steps of id, within the same walls. Every crowd in the world has its share. */
export function sample<World extends Arena>(world: World, count: number): World {
  const rows = world.cells.colour.length;
  if (count >= rows) return renumbered(world);
  const ids = new Uint32Array(count).map((_, at) => Math.floor((at * rows) / count));
  return { ...renumbered(world), cells: copyOf(world.cells, ids) };
}

/**
 * The `count` rows nearest the middle, in a box of the world's proportions, with the walls drawn in
 * around them. They are as dense as they were there.
 */
export function crop<World extends Arena>(world: World, count: number): World {
  const { width, height, cells } = world;
  if (count >= cells.colour.length) return renumbered(world);
  const distances = cells.x.map((x, id) =>
    Math.max(Math.abs(x / width - 0.5), Math.abs(cells.y[id] / height - 0.5)),
  );
  const kept = copyOf(cells, idsOfLeast(distances, count));
  return {
    ...renumbered(world),
    width: shiftToWall(kept.x, kept.radius),
    height: shiftToWall(kept.y, kept.radius),
    cells: kept,
  };
}

function idsOfLeast(values: Float64Array, count: number): Uint32Array {
  const sorted = values.slice().sort();
  const greatest = sorted[count - 1];
  let tiesLeft = count - sorted.indexOf(greatest);
  const ids = new Uint32Array(count);
  for (let id = 0, found = 0; found < count; id++) {
    if (values[id] < greatest || (values[id] === greatest && tiesLeft-- > 0)) ids[found++] = id;
  }
  return ids;
}

/** Moves discs along one axis until the lowest touches 0. Returns how far they then reach. */
function shiftToWall(centres: Float64Array, radii: Float64Array): number {
  const low = centres.reduce(
    (least, centre, row) => Math.min(least, centre - radii[row]),
    Infinity,
  );
  for (let row = 0; row < centres.length; row++) centres[row] -= low;
  return centres.reduce((most, centre, row) => Math.max(most, centre + radii[row]), 0);
}
