/** Separates a picture into four inks, one for each colour of cell, as a printer would. */
import type { Steps } from '#shared/steps.ts';
import { COLOUR_COUNT } from '../../constants.ts';
import { BLUE, GREEN, RED, YELLOW } from '../layout.ts';

/** Red, green, blue and alpha, in rows from the top, as a canvas gives them. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8ClampedArray;
}

/** How much of each ink every pixel takes, from 0 to `FULL_INK`, in the order of the colours. */
export interface Inks {
  width: number;
  height: number;
  amounts: Uint8ClampedArray;
}

export const FULL_INK = 255;

/** The cells' colours around the colour wheel, in degrees, and back to the first. */
const WHEEL = [
  { colour: RED, hue: 0 },
  { colour: YELLOW, hue: 55 },
  { colour: GREEN, hue: 140 },
  { colour: BLUE, hue: 225 },
  { colour: RED, hue: 360 },
];

/** For each degree of hue, each ink's share. The larger share is 1, so a mixture is not dimmer. */
const SHARES = Array.from({ length: 360 }, (_, hue) => {
  const next = WHEEL.findIndex((stop) => stop.hue > hue);
  const [from, to] = [WHEEL[next - 1], WHEEL[next]];
  const along = (hue - from.hue) / (to.hue - from.hue);
  const shares = new Float64Array(COLOUR_COUNT);
  shares[from.colour] = Math.min(2 * (1 - along), 1);
  shares[to.colour] = Math.min(2 * along, 1);
  return shares;
});

const ROWS_PER_STEP = 64;

/**
 * A pixel's grey part takes all four inks, which together look white, and the rest takes the two
 * that are nearest its hue. Inverting exchanges black and white, and keeps every hue.
 */
export function* separateInks({ width, height, data }: Pixels, isInverted: boolean): Steps<Inks> {
  const amounts = new Uint8ClampedArray(COLOUR_COUNT * width * height);
  for (let row = 0, at = 0; row < height; row++) {
    for (let column = 0; column < width; column++, at += 4) {
      const most = Math.max(data[at], data[at + 1], data[at + 2]);
      const least = Math.min(data[at], data[at + 1], data[at + 2]);
      const grey = isInverted ? FULL_INK - most : least;
      const shares = SHARES[hueOf(data[at], data[at + 1], data[at + 2])];
      const opacity = data[at + 3] / 255;
      for (let colour = 0; colour < COLOUR_COUNT; colour++) {
        amounts[at + colour] = opacity * (grey + (most - least) * shares[colour]);
      }
    }
    if (row % ROWS_PER_STEP === 0) yield;
  }
  return { width, height, amounts };
}

/** In whole degrees, from 0 to 359. */
function hueOf(red: number, green: number, blue: number): number {
  const most = Math.max(red, green, blue);
  const chroma = most - Math.min(red, green, blue);
  if (chroma === 0) return 0;
  if (most === green) return Math.floor(120 + (60 * (blue - red)) / chroma);
  if (most === blue) return Math.floor(240 + (60 * (red - green)) / chroma);
  return Math.floor(360 + (60 * (green - blue)) / chroma) % 360;
}
