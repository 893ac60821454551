/** Read-only questions about the cells, answered with the kernel's own rules. */
import { MOST_REGIONS, Pass, SLACK } from '#build/cells-kernel.ts';
import { STEP } from '#shared/cells/constants.ts';
import type { Explanation, Misplaced, Pose } from '#shared/cells/explanation.ts';
import { REGION_NUMBERS } from '#shared/cells/frame-constants.ts';
import { COLOUR_NAMES, type Disc } from '#shared/cells/scene.ts';
import { boxAround, clamp, type Box, type Point } from '#shared/cells/shapes.ts';
import { viewResults } from './columns.ts';
import type { CellStore } from './store.ts';
import { updateTree } from './tick.ts';

const MISPLACED_TO_NAME = 3;

/** The search is wider than any rounding error, so that it finds whatever the rule could accept. */
function placesAround(store: CellStore, centre: Point, halfSide: number): number[] {
  return store.placesIn(boxAround(centre, centre, halfSide + SLACK));
}

export function idsOf(store: CellStore, places: number[]): number[] {
  return places.map((place) => store.idAt(place)).sort((a, b) => a - b);
}

export function placesSeenBy(store: CellStore, place: number): number[] {
  const { x, y, radius, range } = store.places;
  return placesAround(store, { x: x[place], y: y[place] }, range[place]).filter(
    (other) =>
      other !== place &&
      store.kernel.sees(x[other] - x[place], y[other] - y[place], range[place], radius[other]),
  );
}

export function idsOverlapping(store: CellStore, disc: Disc): number[] {
  const { x, y, radius } = store.places;
  const places = placesAround(store, disc, disc.radius).filter((other) =>
    store.kernel.overlaps(x[other] - disc.x, y[other] - disc.y, disc.radius + radius[other]),
  );
  return idsOf(store, places);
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
    const partners = idsOverlapping(store, store.cellAt(store.rows.place[row]));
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
export function listRegions(store: CellStore, view: Box, minSize: number): Float64Array {
  const count = store.kernel.listRegions(view.minX, view.minY, view.maxX, view.maxY, minSize);
  if (count === MOST_REGIONS) return listRegions(store, view, Math.max(1.5 * minSize, SLACK));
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

/** Retraces one cell's last tick from what the kernel kept of it, with the kernel's own rules. */
export function explainLastTick(store: CellStore, id: number): Explanation {
  const place = store.placeOf(id);
  const { x, y, radius, range, colour } = store.cellAt(place);
  const before = poseBefore(store, place);

  const seen: Explanation['seen'] = [0, 0, 0, 0];
  const seenPlaces = placesSeenBy(store, place);
  for (const other of seenPlaces) seen[store.kernel.colourBefore(other)]++;

  const previous = store.kernel.previousOf(before.colour);
  const given = store.kernel.colourAfter(
    before.colour,
    seen[before.colour],
    seen[previous],
    seenPlaces.length,
  );
  const outcome = given === before.colour ? 'same' : given === previous ? 'previous' : 'next';
  const stoppedBy = findObstacle(store, place, before);
  return { id, radius, range, before, after: { x, y, colour }, stoppedBy, seen, outcome };
}

/** Whom a cell saw in the last tick, by the colour that they had before recolouring. */
export function idsSeenInLastTick(store: CellStore, id: number): number[][] {
  const seen = placesSeenBy(store, store.placeOf(id));
  return COLOUR_NAMES.map((_, colour) => {
    const inColour = seen.filter((other) => store.kernel.colourBefore(other) === colour);
    return idsOf(store, inColour);
  });
}

function axesOf(store: CellStore, colour: number): [along: 'x' | 'y', across: 'x' | 'y'] {
  return store.kernel.axisOf(colour) === 1 ? ['y', 'x'] : ['x', 'y'];
}

function poseBefore(store: CellStore, place: number): Pose {
  const { x, y } = store.places;
  const colour = store.kernel.colourBefore(place);
  return {
    x: x[place],
    y: y[place],
    colour,
    [axesOf(store, colour)[0]]: store.kernel.alongBefore(place),
  };
}

/** The nearest obstacle within a step. Of equals, the wall comes first, then the lowest id. */
function findObstacle(store: CellStore, place: number, start: Pose): Explanation['stoppedBy'] {
  const { kernel, places } = store;
  const [along, across] = axesOf(store, start.colour);
  const radius = places.radius[place];

  let travel = Math.min(STEP, kernel.gapToWall(start.colour, start[along], radius));
  let obstacle: Explanation['stoppedBy'] = travel < STEP ? { kind: 'wall' } : null;
  const others = placesAround(store, start, radius + 2 * STEP);
  for (const other of others.sort((a, b) => places.row[a] - places.row[b])) {
    const met =
      places.row[other] < places.row[place] ? store.cellAt(other) : poseBefore(store, other);
    const ahead = (met[along] - start[along]) * kernel.signOf(start.colour);
    const side = Math.abs(met[across] - start[across]);
    const gap = kernel.gapToContact(ahead, side, radius + places.radius[other]);
    if (gap < travel) {
      travel = gap;
      obstacle = { kind: 'cell', id: store.idAt(other) };
    }
  }
  return obstacle;
}
