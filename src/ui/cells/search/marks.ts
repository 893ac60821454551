/** A search on the world. The marks are grey, and differ in shape: `marks-key.ts` shows each. */
import { ENTERED, PRUNED, TESTED, WHOLE, glided } from '#shared/cells/frame.ts';
import type { SearchStep } from '#shared/cells/search.ts';
import { centreOf, cutAtWalls, type Box } from '#shared/cells/shapes.ts';
import { token } from '#ui/kit/index.ts';
import type { Sketch } from '../sketch.ts';
import { hasArea } from './framing.ts';
import { labelOf } from './sentences.ts';
import type { ShownSearch } from './shown-search.ts';

const LEAST_CROSS_PX = 2;

let labelFont: string | undefined;

/** Draws the steps up to the one at `place`, which stands out. */
export function drawSearch(sketch: Sketch, search: ShownSearch, place: number, toGo: number): void {
  const steps = search.steps.slice(0, place + 1);
  // Brute force's boxes are endless.
  if (search.index !== 'brute') drawBoxes(sketch, steps);
  drawCells(sketch, steps, toGo);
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
  sketch.stripedBoxes(pruned, { colour: '#fff', widthPx: 1, opacity: 0.22 });
  sketch.boxes(boxesOf(ENTERED), { colour: '#fff', widthPx: 1, opacity: 0.45 });
  backedBoxes(sketch, boxesOf(TESTED), 1);
  sketch.boxes(boxesOf(WHOLE), { colour: '#fff', widthPx: 2.5, fill: '#ffffff30' });
}

function drawCells(sketch: Sketch, steps: SearchStep[], toGo: number): void {
  const marks = steps.flatMap((step) => step.marks).map((mark) => glided(mark, mark.move, toGo));
  const missed = marks.filter(({ isFound }) => !isFound);
  const found = marks.filter(({ isFound }) => isFound);
  sketch.crossesOver(missed, LEAST_CROSS_PX, { colour: '#000', widthPx: 3.5, opacity: 0.7 });
  sketch.crossesOver(missed, LEAST_CROSS_PX, { colour: '#fff', widthPx: 1.5 });
  sketch.backedRings(found, 0, '#fff', 1.5);
}

function drawCurrent(sketch: Sketch, step: SearchStep, { world }: ShownSearch): void {
  backedBoxes(sketch, [step.box], 3);
  const box = cutAtWalls(step.box, world);
  const font = (labelFont ??= `600 12px ${token('font')}`);
  const label = { text: labelOf(step), font, colour: '#fff', rimPx: 0, risePx: 14 };
  sketch.label({ x: centreOf(box).x, y: box.maxY }, label);
}

/** A thin white line alone would be lost among bright cells. */
function backedBoxes(sketch: Sketch, boxes: Box[], widthPx: number): void {
  sketch.boxes(boxes, { colour: '#000', widthPx: widthPx + 2, opacity: 0.6 });
  sketch.boxes(boxes, { colour: '#fff', widthPx });
}
