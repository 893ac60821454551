import type { Rgb } from '#shared/cells/types.ts';

/** Pixels as `ImageData` holds them, read as little-endian words: alpha, blue, green, red. */
export interface Bitmap<Memory extends ArrayBufferLike = ArrayBufferLike> {
  width: number;
  height: number;
  pixels: Int32Array<Memory>;
}

/** Coverage is a whole number from 0 to this. */
export const OPAQUE = 256;

export function toPixel([red, green, blue]: Rgb): number {
  return (0xff << 24) | (blue << 16) | (green << 8) | red;
}

/**
 * `rounding`, which is below `OPAQUE`, is added before rounding down. Red and blue lie far enough
 * apart in the word to be blended by one multiplication.
 */
export function blend(under: number, over: number, coverage: number, rounding = 0): number {
  const rest = OPAQUE - coverage;
  const redBlue = Math.imul(under & 0xff00ff, rest) + Math.imul(over & 0xff00ff, coverage);
  const green = Math.imul(under & 0xff00, rest) + Math.imul(over & 0xff00, coverage);
  return (
    (0xff << 24) |
    (((redBlue + rounding * 0x10001) >>> 8) & 0xff00ff) |
    (((green + rounding * 0x100) >>> 8) & 0xff00)
  );
}
