import {
  CELL_WORDS,
  COLOUR_BITS,
  COLOUR_MASK,
  RADIUS_WORD,
  TAG_WORD,
  type Run,
} from '#shared/cells/frame.ts';
import { OPAQUE, blend, type Bitmap } from './bitmap.ts';
import { DITHER, DOT_RADIUS_PX, FAINTEST_DOT, originOf, type Picture } from './look.ts';

const FAINTEST = Math.round(FAINTEST_DOT * OPAQUE);

/**
 * Draws the cells of a run that are smaller than a pixel, and returns whether it has larger ones.
 * A million cells pass through this loop on every frame, so it does nothing else.
 */
export function splatDots(bitmap: Bitmap, inks: Int32Array, picture: Picture, run: Run): boolean {
  const { width, height, pixels } = bitmap;
  const { words, floats, unitsPerMetre } = picture.frame;
  const { x: originX, y: originY } = originOf(picture, bitmap);
  const { x: ditherX, y: ditherY } = DITHER;
  const pxPerUnit = picture.pxPerMetre / unitsPerMetre;
  const pxPerDither = picture.isDense ? 2 ** -32 : 0;
  const dotRadius = DOT_RADIUS_PX / picture.pxPerMetre;
  const strengthPerMetre = (OPAQUE * picture.pxPerMetre) / picture.brightDotPx;

  let hasLarger = false;
  for (let at = run.start * CELL_WORDS, end = run.end * CELL_WORDS; at < end; at += CELL_WORDS) {
    const radius = floats[at + RADIUS_WORD];
    if (radius >= dotRadius) {
      hasLarger = true;
      continue;
    }
    const tag = words[at + TAG_WORD];
    const id = tag >> COLOUR_BITS;
    const x = originX + words[at] * pxPerUnit + Math.imul(id, ditherX) * pxPerDither;
    const y = originY - words[at + 1] * pxPerUnit - Math.imul(id, ditherY) * pxPerDither;
    if (!(x >= 0 && x < width && y >= 0 && y < height)) continue;

    const pixel = (y | 0) * width + (x | 0);
    const strength = (radius * strengthPerMetre + 0.5) | 0;
    const coverage = Math.min(Math.max(strength, FAINTEST), OPAQUE);
    pixels[pixel] = blend(pixels[pixel], inks[tag & COLOUR_MASK], coverage);
  }
  return hasLarger;
}
