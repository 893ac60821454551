/** A picture's inks, made ready to be read at any size: cropped, and summed for quick means. */
import { clamp } from '#shared/cells/shapes.ts';
import type { Size } from '#shared/geometry/points.ts';
import type { Steps } from '#shared/steps.ts';
import { COLOUR_COUNT } from '../../constants.ts';
import type { Inks } from './inks.ts';

/** Less ink than this is taken for an empty background, or for the noise in one. */
const LEAST_INK = 12;

const ROWS_PER_STEP = 64;

interface Crop extends Size {
  left: number;
  top: number;
}

export interface Plate extends Size {
  /** The mean of one ink over the pixels within `reach` of a point, which are at least one. */
  meanAround(x: number, y: number, reach: number, colour: number): number;
}

/** Undefined if the picture has no ink. */
export function* makePlate(inks: Inks): Steps<Plate | undefined> {
  const crop = yield* cropToInk(inks);
  if (!crop) return undefined;
  const { width, height } = crop;
  const sums = yield* sumInks(inks, crop);

  function meanAround(x: number, y: number, reach: number, colour: number): number {
    const sumTo = (across: number, down: number): number =>
      sums[COLOUR_COUNT * (down * (width + 1) + across) + colour];
    const left = clamp(Math.round(x - reach), 0, width - 1);
    const top = clamp(Math.round(y - reach), 0, height - 1);
    const right = clamp(Math.round(x + reach), left + 1, width);
    const bottom = clamp(Math.round(y + reach), top + 1, height);
    const sum = sumTo(right, bottom) - sumTo(left, bottom) - sumTo(right, top) + sumTo(left, top);
    return sum / ((right - left) * (bottom - top));
  }
  return { width, height, meanAround };
}

function* cropToInk({ width, height, amounts }: Inks): Steps<Crop | undefined> {
  let [left, top, right, bottom] = [width, height, -1, -1];
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += COLOUR_COUNT) {
      const most = Math.max(amounts[at], amounts[at + 1], amounts[at + 2], amounts[at + 3]);
      if (most < LEAST_INK) continue;
      left = Math.min(left, x);
      right = Math.max(right, x);
      top = Math.min(top, y);
      bottom = y;
    }
    if (y % ROWS_PER_STEP === 0) yield;
  }
  return right < 0 ? undefined : { left, top, width: right + 1 - left, height: bottom + 1 - top };
}

/** At each corner between pixels, the sum of each ink above it and to its left. */
function* sumInks(inks: Inks, { left, top, width, height }: Crop): Steps<Uint32Array> {
  const rowLength = COLOUR_COUNT * (width + 1);
  const sums = new Uint32Array(rowLength * (height + 1));
  for (let y = 0; y < height; y++) {
    const from = COLOUR_COUNT * ((top + y) * inks.width + left);
    const to = (y + 1) * rowLength + COLOUR_COUNT;
    for (let offset = 0; offset < COLOUR_COUNT * width; offset++) {
      const at = to + offset;
      const before = sums[at - COLOUR_COUNT] - sums[at - COLOUR_COUNT - rowLength];
      sums[at] = inks.amounts[from + offset] + before + sums[at - rowLength];
    }
    if (y % ROWS_PER_STEP === 0) yield;
  }
  return sums;
}
