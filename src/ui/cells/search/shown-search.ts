/** One search as it is shown: what the camera frames, its sentences, and its marks on the world. */
import { message, type Label, type Message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { ENTERED, PRUNED, TESTED, WHOLE } from '#shared/cells/frame-constants.ts';
import { glided, type CellFrame } from '#shared/cells/frame.ts';
import type { Cell, IndexName } from '#shared/cells/scene.ts';
import {
  nodesVisited,
  readSearch,
  type SearchStep,
  type SearchSummary,
} from '#shared/cells/search.ts';
import { boxAround, centreOf, cutAtWalls, sizeOf, type Box } from '#shared/cells/shapes.ts';
import type { Size } from '#shared/geometry/points.ts';
import { element, svgElement, type Attributes } from '#ui/kit/dom.ts';
import type { LineStyle, Sketch } from '../viewport/sketch.ts';
import type { Shown } from '../viewport/viewport.ts';

/** The search in the frame on screen. */
export interface ShownSearch extends SearchSummary {
  steps: SearchStep[];
  /** What the steps were read from. */
  frame: CellFrame;
  id: number;
  cell: Cell;
  index: IndexName;
  tick: number;
  world: Size & { count: number };
  /** A key that is the same for the searches of one cell on one index, from tick to tick. */
  subject: string;
  /** A key that is the same only for frames that hold the very same search, as after a pan. */
  moment: string;
}

/** The steps of the search `before` are used again if it is of the same frame. */
export function searchIn(shown: Shown, before: ShownSearch | undefined): ShownSearch | undefined {
  const { readouts: world, cells: frame, status } = shown;
  const { search, inspection, index } = world;
  if (!search || !inspection?.cell) return undefined;
  const steps = before?.frame === frame ? before.steps : readSearch(frame);
  const { id, cell } = inspection;
  const subject = [status.epoch, id, index].join();
  const moment = [subject, status.tick, search.edits].join();
  return { ...search, steps, frame, id, cell, index, tick: status.tick, world, subject, moment };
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
function hasArea({ minX, maxX }: Box): boolean {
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

/** The step at `place` in words, or past the last step the whole search. */
export function describeSearch(search: ShownSearch, place: number): Message {
  const { steps, stepsLeftOut, index } = search;
  if (place === steps.length) return describeTotals(search);
  const account = describeStep(steps[place], index);
  return message('search.step', place + 1, steps.length + stepsLeftOut, account);
}

/** Its counts of cells leave out the one that looks. */
function describeTotals({ counts, world, steps, stepsLeftOut, index }: ShownSearch): Message {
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
  return message('common.sentences', sentences);
}

function describeStep({ verdict, depth, others, found }: SearchStep, index: IndexName): Message {
  if (index === 'brute') return message('search.tests', 'brute', others, found);
  if (verdict === ENTERED) return message('search.enters', others, depth === 0);
  if (verdict === PRUNED) return message('search.prunes', others);
  if (verdict === WHOLE) return message('search.countsWhole', others);
  return message('search.tests', depth === 0 ? 'root' : 'leaf', others, found);
}

const LEAST_CROSS_PX = 2;
const BOX_BACKING = { colour: '#000', opacity: 0.6 };

export const SEEN_STYLE: LineStyle = { colour: '#fff', widthPx: 1.5, backingPx: 3 };

const BOX = 'M2.5 3.5h15v13h-15z';
const STRIPES = 'M2.5 10l6.5-6.5M3 16.5l13-13M10 16.5l7.5-7.5';

/** Each mark as an icon, for the key. */
const KEY: [meaning: Label, path: Attributes][] = [
  ['search.key.entered', { d: BOX, 'stroke-width': 1 }],
  ['search.key.seen', { d: 'M4 10a6 6 0 1 0 12 0a6 6 0 1 0-12 0' }],
  ['search.key.pruned', { d: BOX + STRIPES, opacity: 0.6, 'stroke-width': 1 }],
  ['search.key.missed', { d: 'M6 6l8 8M14 6l-8 8' }],
  ['search.key.whole', { d: BOX, fill: 'currentColor', 'fill-opacity': 0.4, 'stroke-width': 2 }],
  ['search.key.view', { d: BOX, 'stroke-dasharray': '2 3', 'stroke-width': 1 }],
];

export function marksKey(): HTMLElement {
  const items = KEY.map(([meaning, path]) => {
    const attributes = { class: 'icon', viewBox: '0 0 20 20', 'aria-hidden': 'true' };
    return element('li', {}, svgElement('svg', attributes, svgElement('path', path)), say(meaning));
  });
  const list = { class: 'cells-key cells-search-key', 'aria-label': say('search.key') };
  return element('ul', list, ...items);
}

/** Draws the steps up to the one at `place`, which stands out. Marks are grey, and differ in shape. */
export function drawSearch(sketch: Sketch, search: ShownSearch, place: number, toGo: number): void {
  const steps = search.steps.slice(0, place + 1);
  // Brute force's boxes are endless.
  if (search.index !== 'brute') drawBoxes(sketch, steps);
  const marks = steps.flatMap((step) => step.marks).map((mark) => glided(mark, mark.move, toGo));
  const missed = marks.filter(({ isFound }) => !isFound);
  const found = marks.filter(({ isFound }) => isFound);
  sketch.crossesOver(missed, LEAST_CROSS_PX, { colour: '#fff', widthPx: 1.5, backingPx: 3.5 });
  sketch.rings(found, 0, SEEN_STYLE);

  const current = search.steps.at(place);
  if (current && search.index === 'brute')
    sketch.spokes(search.cell, current.marks, { colour: '#fff', widthPx: 1 });
  else if (current && hasArea(current.box)) drawCurrent(sketch, current, search);
}

function drawBoxes(sketch: Sketch, steps: SearchStep[]): void {
  const boxesOf = (verdict: number): Box[] =>
    steps.filter((step) => step.verdict === verdict && hasArea(step.box)).map(({ box }) => box);

  const pruned = boxesOf(PRUNED);
  sketch.boxes(pruned, { colour: '#ffffff59', widthPx: 1, fill: '#07090db8' });
  sketch.boxes(pruned, { colour: '#fff', widthPx: 1, striped: true, opacity: 0.22 });
  sketch.boxes(boxesOf(ENTERED), { colour: '#fff', widthPx: 1, opacity: 0.45 });
  sketch.boxes(boxesOf(TESTED), { ...BOX_BACKING, widthPx: 3 });
  sketch.boxes(boxesOf(TESTED), { colour: '#fff', widthPx: 1 });
  sketch.boxes(boxesOf(WHOLE), { colour: '#fff', widthPx: 2.5, fill: '#ffffff30' });
}

function drawCurrent(sketch: Sketch, step: SearchStep, { world }: ShownSearch): void {
  sketch.boxes([step.box], { ...BOX_BACKING, widthPx: 5 });
  sketch.boxes([step.box], { colour: '#fff', widthPx: 3 });
  const box = cutAtWalls(step.box, world);
  const label = { text: labelOf(step), colour: '#fff', rimPx: 0, risePx: 14 };
  sketch.label({ x: centreOf(box).x, y: box.maxY }, label);
}

function labelOf({ verdict, others, found }: SearchStep): string {
  if (verdict === ENTERED) return say('search.label.entered', others);
  if (verdict === PRUNED) return say('search.label.pruned', others);
  if (verdict === WHOLE) return say('search.label.whole', others);
  return say('search.label.tested', others, found);
}
