import { rowLength, type ImagePlace } from '#shared/cells/frame.ts';
import { clamp } from '#shared/cells/shapes.ts';
import type { Bitmap } from './bitmap.ts';
import { placeImage, type Picture, type Rectangle } from './look.ts';

/** The whole pixels that an image covers, on the canvas or off it. */
export function coveredBy(picture: Picture, image: ImagePlace): Rectangle {
  const { left, top, scale } = placeImage(picture, image);
  return {
    left: Math.ceil(left),
    top: Math.ceil(top),
    width: Math.floor(left + scale * image.width) - Math.ceil(left),
    height: Math.floor(top + scale * image.height) - Math.ceil(top),
  };
}

/** Copies a frame's image to its place. It is stretched only until a frame for a new zoom arrives. */
export function copyImage(bitmap: Bitmap, picture: Picture, image: ImagePlace): void {
  const { width, height, pixels } = bitmap;
  const { left, top, scale } = placeImage(picture, image);
  const covered = coveredBy(picture, image);
  const firstColumn = clamp(covered.left, 0, width);
  const endColumn = clamp(covered.left + covered.width, 0, width);
  const endRow = clamp(covered.top + covered.height, 0, height);
  const source = picture.frame.pixels;
  if (endColumn <= firstColumn) return;

  for (let row = clamp(covered.top, 0, height); row < endRow; row++) {
    const from = Math.floor((row + 0.5 - top) / scale) * rowLength(image);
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
