import { boxAround, cutAtWalls, sizeOf, type Box } from '#shared/cells/shapes.ts';
import type { ShownSearch } from './shown-search.ts';

/** The room round the boxes, as a share of their longer side. */
const MARGIN_SHARE = 0.12;

/**
 * What the camera should show at a place in a search: the cell's view, and the boxes at that step's
 * depth. A search goes level by level, so this only narrows. The finished search keeps the last.
 */
export function framingOf({ steps, cell, world }: ShownSearch, place: number): Box {
  const { depth } = steps[Math.min(place, steps.length - 1)];
  const level = steps.filter((step) => step.depth === depth && hasArea(step.box));
  const boxes = [boxAround(cell, cell, cell.range), ...level.map(({ box }) => box)];
  const box = cutAtWalls(boxes.reduce(union), world);
  const { width, height } = sizeOf(box);
  const margin = MARGIN_SHARE * Math.max(width, height);
  return boxAround({ x: box.minX, y: box.minY }, { x: box.maxX, y: box.maxY }, margin);
}

/** A node whose cells have all been deleted may have no box. */
export function hasArea({ minX, maxX }: Box): boolean {
  return minX <= maxX;
}

function union(a: Box, b: Box): Box {
  return {
    minX: Math.min(a.minX, b.minX),
    minY: Math.min(a.minY, b.minY),
    maxX: Math.max(a.maxX, b.maxX),
    maxY: Math.max(a.maxY, b.maxY),
  };
}
