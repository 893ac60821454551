import { clamp } from '#shared/cells/shapes.ts';
import type { Rgb } from '#shared/cells/types.ts';
import type { Size } from '#shared/geometry/points.ts';
import { requireContext } from '#ui/kit/browser.ts';

/** Pixels as `ImageData` holds them, read as little-endian words: alpha, blue, green, red. */
export interface Bitmap<Memory extends ArrayBufferLike = ArrayBufferLike> {
  width: number;
  height: number;
  pixels: Int32Array<Memory>;
}

/** Where an image's top left corner goes on the canvas, and how much it is stretched. */
export interface Placement {
  left: number;
  top: number;
  scale: number;
}

/** Whole pixels, counted from the top left. */
export interface Rectangle extends Size {
  left: number;
  top: number;
}

export const NOWHERE: Rectangle = { left: 0, top: 0, width: 0, height: 0 };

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

/** The whole pixels that an image covers, on the canvas or off it. */
export function coveredBy(image: Size, { left, top, scale }: Placement): Rectangle {
  return {
    left: Math.ceil(left),
    top: Math.ceil(top),
    width: Math.floor(left + scale * image.width) - Math.ceil(left),
    height: Math.floor(top + scale * image.height) - Math.ceil(top),
  };
}

/** The image's rows start `rowLength` pixels apart. At its own size, it must lie on whole pixels. */
export function copyImage(
  { width, height, pixels }: Bitmap,
  image: Bitmap & { rowLength: number },
  placement: Placement,
): void {
  const { left, top, scale } = placement;
  const covered = coveredBy(image, placement);
  const firstColumn = clamp(covered.left, 0, width);
  const endColumn = clamp(covered.left + covered.width, 0, width);
  const endRow = clamp(covered.top + covered.height, 0, height);
  const source = image.pixels;
  if (endColumn <= firstColumn) return;

  for (let row = clamp(covered.top, 0, height); row < endRow; row++) {
    const from = Math.floor((row + 0.5 - top) / scale) * image.rowLength;
    const to = row * width;
    if (scale === 1) {
      const part = source.subarray(from + firstColumn - left, from + endColumn - left);
      pixels.set(part, to + firstColumn);
      continue;
    }
    for (let column = firstColumn; column < endColumn; column++) {
      pixels[to + column] = source[from + (((column + 0.5 - left) / scale) | 0)];
    }
  }
}

/** The 2D context of a new canvas. */
export function newContext(settings?: CanvasRenderingContext2DSettings): CanvasRenderingContext2D {
  return requireContext(document.createElement('canvas').getContext('2d', settings));
}
