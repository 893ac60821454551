/**
 * Prints words in solid colour, with a cell on every square of a metre. On a weave, streams need
 * room to cross, so cells cover a third of a letter at most and its four colours mix to grey.
 *
 * Cells this close cannot turn a corner, so words that keep moving all turn back at once, as
 * `shuttle.ts` arranges.
 */
import { clamp } from '#shared/cells/shapes.ts';
import type { Steps } from '#shared/steps.ts';
import { COLOUR_COUNT } from '../../constants.ts';
import { BLIND, Layout, YELLOW } from '../layout.ts';
import type { Plate } from './plate.ts';
import type { Print, PrintOrder } from './print-picture.ts';
import {
  FULL_LEVEL,
  coarsestScreen,
  countLit,
  keepBrightest,
  type Grid,
  type Screen,
} from './screen.ts';
import { METRE, addShuttle, followersAmong, shuttlePeriod } from './shuttle.ts';

/** The largest leave a step between them, so that no cell waits for the one ahead. */
const RADII = [21, 29, 36, 41, 46].map((centimetres) => (centimetres * METRE) / 100);

/** Amounts of ink. The cells' own colours, in which letters are drawn, all reach the second. */
const LEAST_INK = 60;
const SOLID_INK = 200;

/** The room on each side of the words, as a share of their longer side. */
const MARGIN_SHARE = 0.08;

interface SolidScreen extends Screen {
  colours: Uint8Array;
}

export function* printWords(plate: Plate, { cells, keepsMoving }: PrintOrder): Steps<Print> {
  const lettersAmong = keepsMoving ? followersAmong : (count: number) => count;
  const wanted = lettersAmong(cells);
  const screen = yield* coarsestScreen(plate, screenSolid, (each) => countLit(each) >= wanted);
  const letters = Math.min(countLit(screen), wanted);
  keepBrightest(screen, letters);
  let count = cells;
  while (lettersAmong(count) > letters) count--;

  const { columns, rows } = screen;
  const margin = METRE * (2 + Math.ceil(MARGIN_SHARE * Math.max(columns, rows)));
  const [width, height] = [columns, rows].map((squares) => METRE * (squares - 1) + 2 * margin);
  const layout = new Layout(count, METRE);
  if (!keepsMoving) {
    yield* addLetters(layout, screen, margin, BLIND);
    return { arena: layout.enclose(width, height), specks: 0 };
  }

  const swing = margin - 2 * METRE;
  screen.colours.fill(YELLOW);
  yield* addLetters(layout, screen, margin, Math.max(width, height));
  addShuttle(layout, count, swing);
  const arena = layout.enclose(width, height);
  return { arena, specks: count - letters, period: shuttlePeriod(swing) };
}

/** Each square takes the colour of which it has the most ink. White is nearest to yellow. */
function* screenSolid(plate: Plate, { columns, rows, halfSquare }: Grid): Steps<SolidScreen> {
  const levels = new Uint16Array(columns * rows);
  const colours = new Uint8Array(columns * rows);
  for (let row = 0, at = 0; row < rows; row++) {
    const y = plate.height * (1 - (row + 0.5) / rows);
    for (let column = 0; column < columns; column++, at++) {
      const x = (plate.width * (column + 0.5)) / columns;
      let most = 0;
      for (let colour = 0; colour < COLOUR_COUNT; colour++) {
        const amount = plate.meanAround(x, y, halfSquare, colour);
        if (amount >= most) [most, colours[at]] = [amount, colour];
      }
      levels[at] = FULL_LEVEL * clamp((most - LEAST_INK) / (SOLID_INK - LEAST_INK), 0, 1);
    }
    yield;
  }
  return { columns, rows, levels, colours };
}

function* addLetters(
  layout: Layout,
  { columns, rows, levels, colours }: SolidScreen,
  margin: number,
  range: number,
): Steps<void> {
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) {
      if (levels[at] === 0) continue;
      const radius = RADII[Math.ceil((levels[at] / FULL_LEVEL) * RADII.length) - 1];
      layout.add(margin + METRE * column, margin + METRE * row, radius, range, colours[at]);
    }
    yield;
  }
}
