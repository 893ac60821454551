import type { Rgb } from '#shared/cells/types.ts';

/** Pixels as `ImageData` holds them, read as little-endian words: alpha, blue, green, red. */
export interface Bitmap {
  width: number;
  height: number;
  pixels: Int32Array;
}

/** Coverage is a whole number from 0 to this. */
export const OPAQUE = 256;

export function toPixel([red, green, blue]: Rgb): number {
  return (0xff << 24) | (blue << 16) | (green << 8) | red;
}

/** Red and blue lie far enough apart in the word to be blended by one multiplication. */
export function blend(under: number, over: number, coverage: number): number {
  const rest = OPAQUE - coverage;
  const redBlue = (Math.imul(under & 0xff00ff, rest) + Math.imul(over & 0xff00ff, coverage)) | 0;
  const green = (Math.imul(under & 0xff00, rest) + Math.imul(over & 0xff00, coverage)) | 0;
  return (0xff << 24) | ((redBlue >>> 8) & 0xff00ff) | ((green >>> 8) & 0xff00);
}
