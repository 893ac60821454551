/** Wrong answers, as a list in the panel and as marks on the world. */
import { say } from '#messages/say.ts';
import { allowedError, answerLine, type Tolerance } from '#shared/cells/answers.ts';
import { EPSILON } from '#shared/cells/constants.ts';
import type { Pose } from '#shared/cells/explanation.ts';
import { COLOUR_NAMES, colourName } from '#shared/cells/scene.ts';
import { clamp, contains, distance, type Box, type Point } from '#shared/cells/shapes.ts';
import type { WrongAnswer } from '#shared/cells/types.ts';
import { MAX_LENGTH } from '#shared/limits.ts';
import { element, note, setAttribute, setText } from '#ui/kit/dom.ts';
import { token } from '#ui/kit/drawing.ts';
import type { LineStyle, Sketch } from '../viewport/sketch.ts';

/** This many fit on a line, and the Inspector has the rest. */
const FEWEST_DECIMALS = 4;
const MOST_DECIMALS = 20;

/** A smaller disc gets a ring of this radius, which clears the Inspector's. */
const SMALL_PX = 7;
const HALO_PX = 16;
/** Between a disc and its label. */
const LEADER_PX = 22;
/** The arrow to an answer that is out of sight ends this far inside the view. */
const EDGE_PX = 12;

const SHADE: LineStyle = { colour: '#000', widthPx: 1, fill: '#000', opacity: 0.7 };

interface WrongLines {
  element: HTMLElement;
  /** Lists the `earliest` of so many `wrong` answers. The chosen line stays so if it is among them. */
  show(earliest: WrongAnswer[], wrong: number, tolerance: Tolerance): void;
}

/** A list to choose one from. `onChoose` is given nothing when the chosen line leaves it. */
export function wrongLineList(onChoose: (answer?: WrongAnswer) => void): WrongLines {
  const heading = note();
  const list = element('ul', { class: 'cells-wrong', tabindex: 0 });
  const box = element('div', { class: 'stack cells-results', hidden: true }, heading, list);
  let entries: HTMLElement[] = [];
  let chosen: WrongAnswer | undefined;

  function choose(answer?: WrongAnswer, entry?: HTMLElement): void {
    for (const each of entries) setAttribute(each, 'aria-current', each === entry && 'true');
    chosen = answer;
    onChoose(answer);
  }

  function entryFor(answer: WrongAnswer, tolerance: Tolerance): HTMLElement {
    const { line, query } = answer;
    const [given, expected] = answerTexts(answer, tolerance);
    const entry = element(
      'button',
      { type: 'button', class: 'cells-choice' },
      element('strong', {}, say('answers.line', line, query.id, query.tick)),
      element('span', { class: 'muted' }, say('answers.has', given)),
      element('span', { class: 'muted' }, say('answers.shouldBe', expected)),
    );
    entry.addEventListener('click', () => choose(answer, entry));
    return entry;
  }

  function show(earliest: WrongAnswer[], wrong: number, tolerance: Tolerance): void {
    const hadFocus = list.contains(document.activeElement);
    entries = earliest.map((answer) => entryFor(answer, tolerance));
    box.hidden = entries.length === 0;
    heading.hidden = entries.length === wrong;
    setText(heading, entries.length < wrong ? say('answers.earliest', entries.length) : '');
    list.replaceChildren(...entries.map((entry) => element('li', {}, entry)));
    const kept = entries.find((_, at) => isSameAnswer(earliest[at], chosen));
    if (kept) setAttribute(kept, 'aria-current', 'true');
    else choose();
    if (hadFocus) kept?.focus();
  }
  return { element: box, show };
}

/** One line may hold several answers. */
function isSameAnswer({ line, query }: WrongAnswer, other: WrongAnswer | undefined): boolean {
  return line === other?.line && query.id === other.query.id && query.tick === other.query.tick;
}

/** The given answer and the expected one, as lines of output. */
export function answerTexts(answer: WrongAnswer, tolerance: Tolerance): string[] {
  const decimals = decimalsToTellApart(answer, tolerance);
  return [answer.given, answer.expected].map((pose) => poseText(pose, decimals));
}

/** Under a tight tolerance, a wrong number and the right one may share their first decimals. */
function decimalsToTellApart({ given, expected }: WrongAnswer, tolerance: Tolerance): number {
  const needed = (answered: number, right: number): number => {
    const error = Math.abs(answered - right);
    return error > allowedError(right, tolerance) ? 1 - Math.floor(Math.log10(error)) : 0;
  };
  const most = Math.max(FEWEST_DECIMALS, needed(given.x, expected.x), needed(given.y, expected.y));
  return Math.min(most, MOST_DECIMALS);
}

function poseText({ x, y, colour }: Pose, decimals: number): string {
  return answerLine(Number(x.toFixed(decimals)), Number(y.toFixed(decimals)), colour);
}

/** Draws a disc where the program put the cell, an arrow from where it should be, and a label for each. */
export function drawWrongAnswer(sketch: Sketch, answer: WrongAnswer): void {
  const { given, expected, radius } = answer;
  drawDiscs(sketch, answer);
  const view = sketch.camera.uncoveredView(EDGE_PX);
  const part = partInside(view, expected, given);
  if (!part) return;
  const [tail, tip] = part;
  sketch.arrow(tail, tip, { colour: '#fff', widthPx: 2, backingPx: 5 });

  const radiusPx = radius * sketch.camera.pxPerMetre;
  const rimPx = radiusPx < SMALL_PX ? HALO_PX : radiusPx;
  // The labels go to opposite sides, so that neither covers the other's disc.
  const side = given.y >= expected.y ? 1 : -1;
  const gap = distance(given, expected);
  const isApart = gap > EPSILON;
  const away = gap <= MAX_LENGTH ? gap : Infinity;
  sketch.label(tip, {
    text: say('answers.givenLabel', colourName(given.colour), isApart ? away : 0),
    colour: inkOf(given),
    rimPx: contains(view, given) ? rimPx : 0,
    risePx: side * LEADER_PX,
  });
  if (!contains(view, expected)) return;
  sketch.label(expected, {
    text: say('answers.expectedLabel', colourName(expected.colour), isApart),
    colour: inkOf(expected),
    rimPx: radiusPx,
    risePx: -side * (LEADER_PX + rimPx - radiusPx),
  });
}

/** The answer's disc is striped, so that a cell under it shows its own colour. */
function drawDiscs(sketch: Sketch, { given, expected, radius }: WrongAnswer): void {
  const colour = inkOf(given);
  const disc = { ...given, radius };
  const radiusPx = radius * sketch.camera.pxPerMetre;
  const isSmall = radiusPx < SMALL_PX;
  const isInSight = contains(sketch.camera.view(radiusPx), given);
  const haloGapPx = isSmall ? HALO_PX - radiusPx : 0;
  // Other cells are dimmed under it, but not the one that it is to be compared with.
  if (distance(given, expected) > radius) sketch.rings([disc], haloGapPx, SHADE);
  // An edit may have taken the real cell elsewhere.
  sketch.rings([{ ...expected, radius }], 0, { colour: inkOf(expected), widthPx: 1 });

  if (isSmall) sketch.rings([disc], 0, { colour, widthPx: 1.5 });
  else if (isInSight)
    sketch.rings([disc], 0, { colour, widthPx: 3, backingPx: 4.5, striped: true });
  sketch.rings([disc], haloGapPx, { colour, widthPx: 2, backingPx: 5, dashed: isSmall });
}

function inkOf({ colour }: Pose): string {
  return token(COLOUR_NAMES[colour]);
}

/** The ends of the part of a line that lies in a box, if any of it does. */
function partInside(box: Box, from: Point, to: Point): [Point, Point] | undefined {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  // A line along an axis gives infinite shares, which have the right signs.
  const acrossX = [(box.minX - from.x) / dx, (box.maxX - from.x) / dx];
  const acrossY = [(box.minY - from.y) / dy, (box.maxY - from.y) / dy];
  const enters = Math.max(0, Math.min(...acrossX), Math.min(...acrossY));
  const leaves = Math.min(1, Math.max(...acrossX), Math.max(...acrossY));
  const at = (share: number): Point => ({
    x: clamp(from.x + share * dx, box.minX, box.maxX),
    y: clamp(from.y + share * dy, box.minY, box.maxY),
  });
  return enters <= leaves ? [at(enters), at(leaves)] : undefined;
}
