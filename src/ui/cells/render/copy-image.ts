import { clamp } from '#shared/cells/shapes.ts';
import type { Size } from '../camera.ts';
import type { Bitmap } from './bitmap.ts';
import type { Placement, Rectangle } from './look.ts';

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
