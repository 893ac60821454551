import { message, type Message } from '#messages/message.ts';
import { ENTERED, PRUNED, WHOLE } from '#shared/cells/frame-constants.ts';
import type { Cell, IndexName } from '#shared/cells/scene.ts';
import { nodesVisited, type SearchStep, type SearchSummary } from '#shared/cells/search.ts';
import { boxAround, cutAtWalls, sizeOf, type Box } from '#shared/cells/shapes.ts';
import type { Size } from '#shared/geometry/points.ts';

/** The search in the frame on screen. */
export interface ShownSearch extends SearchSummary {
  steps: SearchStep[];
  id: number;
  cell: Cell;
  index: IndexName;
  tick: number;
  epoch: number;
  world: Size & { count: number };
}

/** A key that is the same for the searches of one cell on one index, from tick to tick. */
export function subjectOf({ epoch, id, index }: ShownSearch): string {
  return [epoch, id, index].join();
}

/** A key that is the same only for frames that hold the very same search, as after a pan. */
export function momentOf(search: ShownSearch): string {
  return [subjectOf(search), search.tick, search.edits].join();
}

/** The room around the boxes, as a share of their longer side. */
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

/** The whole search in words. Its counts of cells leave out the one that looks. */
export function describeSearch({
  counts,
  world,
  steps,
  stepsLeftOut,
  index,
}: ShownSearch): Message {
  if (world.count === 1) return message('search.alone');
  const { cells, found } = counts;
  const sentences = [
    index === 'brute'
      ? message('search.bruteTotals', cells.tested, found)
      : message('search.treeTotals', nodesVisited(counts), found, world.count - 1, cells),
  ];
  if (found === 0) sentences.push(message('search.raiseRange'));
  if (stepsLeftOut > 0)
    sentences.push(message('search.cutShort', steps.length, steps.length + stepsLeftOut));
  return message('cellView.sentences', sentences);
}

export function describeStep({ steps, stepsLeftOut, index }: ShownSearch, place: number): Message {
  const what =
    index === 'brute' ? describeTests('brute', steps[place]) : describeNode(steps[place]);
  return message('search.step', place + 1, steps.length + stepsLeftOut, what);
}

function describeNode(step: SearchStep): Message {
  const { verdict, depth, others } = step;
  if (verdict === ENTERED)
    return message(depth === 0 ? 'search.entersRoot' : 'search.enters', others);
  if (verdict === PRUNED) return message('search.prunes', others);
  if (verdict === WHOLE) return message('search.countsWhole', others);
  return describeTests(depth === 0 ? 'root' : 'leaf', step);
}

function describeTests(where: 'brute' | 'root' | 'leaf', { others, found }: SearchStep): Message {
  return message('search.tests', where, others, found);
}
