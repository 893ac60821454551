/**
 * A halftone screen: a picture as a grid of squares, each with a brightness in its own colour. The
 * colours lie as the four streams of a weave cross, one of each in every two by two.
 */
import { clamp } from '#shared/cells/shapes.ts';
import type { Steps } from '#shared/steps.ts';
import { chooseBrightest } from '../halftone.ts';
import { BLUE, GREEN, RED, YELLOW } from '../layout.ts';
import { FULL_INK } from './inks.ts';
import type { Plate } from './plate.ts';

export interface Grid {
  columns: number;
  rows: number;
  /** In the plate's pixels. */
  halfSquare: number;
}

export interface Screen {
  columns: number;
  rows: number;
  /** In rows from the bottom: from 1 to `FULL_LEVEL`, or 0 for a square that is not lit. */
  levels: Uint16Array;
}

export const FULL_LEVEL = 1000;

const COLOUR_BY_ROW_AND_COLUMN = [
  [BLUE, GREEN],
  [RED, YELLOW],
];

/** With less ink than this on average, a picture's lines are thin, so each square reaches wider. */
const LINE_ART_INK = 0.08 * FULL_INK;
const LINE_ART_REACH = 3;

/** Dots blur a picture, so each is pushed away from the mean within this many times its reach. */
const SHARPENING_REACH = 7;
const SHARPENING = 0.6;

/** The shares of the squares that are darker than black, and of the rest that outshine white. */
const BELOW_BLACK = 0.04;
const ABOVE_WHITE = 0.12;
/** Black is at most this share of white, or a picture of one flat colour would vanish. */
const MOST_BLACK = 0.5;
/** A square this little of the way from black to white is not worth a cell. */
const FAINTEST = 0.11;

/** Without these bounds, a picture that is almost empty would need an endless screen. */
const MOST_SQUARES = 1_000_000;
const MOST_PAIRS = 1024;

const ROWS_PER_STEP = 32;

export function colourAt(column: number, row: number): number {
  return COLOUR_BY_ROW_AND_COLUMN[row % 2][column % 2];
}

/** The coarsest screen that is enough, or else the finest there may be. */
export function* coarsestScreen<Made extends Screen>(
  plate: Plate,
  screenOn: (plate: Plate, grid: Grid) => Steps<Made>,
  isEnough: (screen: Made) => boolean,
): Steps<Made> {
  const elongation = Math.max(plate.width / plate.height, plate.height / plate.width);
  let enough = Math.min(Math.floor(Math.sqrt(MOST_SQUARES * elongation) / 2), MOST_PAIRS);
  let tooFew = 0;
  while (enough - tooFew > 1) {
    // Fine screens are slow to make, so the search comes from below.
    const pairs = Math.min(2 * tooFew + 1, Math.floor((tooFew + enough) / 2));
    if (isEnough(yield* screenOn(plate, gridOver(plate, pairs)))) enough = pairs;
    else tooFew = pairs;
  }
  return yield* screenOn(plate, gridOver(plate, enough));
}

/** With `pairs` pairs of squares along the longer side. */
function gridOver({ width, height }: Plate, pairs: number): Grid {
  const longer = Math.max(width, height);
  const squaresAlong = (side: number): number =>
    2 * Math.max(Math.round((pairs * side) / longer), 1);
  return {
    columns: squaresAlong(width),
    rows: squaresAlong(height),
    halfSquare: longer / pairs / 4,
  };
}

export function* screenPlate(plate: Plate, { columns, rows, halfSquare }: Grid): Steps<Screen> {
  const reach = isLineArt(plate) ? LINE_ART_REACH * halfSquare : halfSquare;

  const amounts = new Uint8ClampedArray(columns * rows);
  for (let row = 0; row < rows; row++) {
    const y = plate.height * (1 - (row + 0.5) / rows);
    for (let column = 0; column < columns; column++) {
      const x = (plate.width * (column + 0.5)) / columns;
      const colour = colourAt(column, row);
      const own = plate.meanAround(x, y, reach, colour);
      const around = plate.meanAround(x, y, SHARPENING_REACH * reach, colour);
      amounts[row * columns + column] = own + SHARPENING * (own - around);
    }
    if (row % ROWS_PER_STEP === 0) yield;
  }
  const levelOf = toneCurve(amounts);
  return { columns, rows, levels: new Uint16Array(amounts).map((amount) => levelOf[amount]) };
}

export function countLit({ levels }: Screen): number {
  let count = 0;
  for (const level of levels) if (level > 0) count++;
  return count;
}

/** Puts out all but the brightest `count` squares. */
export function keepBrightest({ levels }: Screen, count: number): void {
  const { keeps } = chooseBrightest(levels, count);
  levels.set(levels.map((level) => (keeps(level) ? level : 0)));
}

function isLineArt(plate: Plate): boolean {
  const meanOf = (colour: number): number => plate.meanAround(0, 0, Infinity, colour);
  return [RED, GREEN, BLUE, YELLOW].every((colour) => meanOf(colour) < LINE_ART_INK);
}

/** The level for each amount of ink, such that even a faint or murky picture spans them all. */
function toneCurve(amounts: Uint8ClampedArray): Uint16Array {
  const counts = new Uint32Array(FULL_INK + 1);
  for (const amount of amounts) counts[amount]++;
  const brightest = counts.findLastIndex((count) => count > 0);
  if (brightest === 0) return new Uint16Array(FULL_INK + 1);
  // Dark squares are left out, or on an empty background white would be as dark as they are.
  const white = quantile(counts, Math.ceil(brightest / 4), 1 - ABOVE_WHITE);
  const black = Math.min(quantile(counts, 0, BELOW_BLACK), MOST_BLACK * white);
  const faintest = black + FAINTEST * (white - black);
  return Uint16Array.from(counts, (_, amount) => {
    const share = clamp((amount - faintest) / (white - faintest), 0, 1);
    return Math.ceil(FULL_LEVEL * share);
  });
}

/** The amount below which lies this share of the squares that have at least `from`. */
function quantile(counts: Uint32Array, from: number, share: number): number {
  let left = share * counts.subarray(from).reduce((sum, count) => sum + count, 0);
  let amount = from;
  while (counts[amount] < left) left -= counts[amount++];
  return amount;
}
