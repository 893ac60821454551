import type { Pixels } from '#shared/cells/patterns/picture/inks.ts';
import type { Size } from '../camera.ts';

/** Every picture is drawn at about this size, which is as fine as its cells can ever be. */
const PIXELS = 1_000_000;
const LONGEST_SIDE_PX = 4096;

/** The pixels of what `draw` paints in a box of this size, scaled to the working size. */
export function paintPixels(
  box: Size,
  draw: (context: CanvasRenderingContext2D, scale: number) => void,
): Pixels {
  const scale = Math.min(
    Math.sqrt(PIXELS / (box.width * box.height)),
    LONGEST_SIDE_PX / Math.max(box.width, box.height),
  );
  const context = newContext();
  const width = (context.canvas.width = Math.ceil(box.width * scale));
  const height = (context.canvas.height = Math.ceil(box.height * scale));
  context.scale(width / box.width, height / box.height);
  draw(context, scale);
  return context.getImageData(0, 0, width, height);
}

export function newContext(): CanvasRenderingContext2D {
  const context = document.createElement('canvas').getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('This browser cannot draw on a canvas.');
  return context;
}

/** An image that has loaded knows its size, and takes no memory for pixels until it is drawn. */
export function loadImage(address: string): Promise<HTMLImageElement> {
  const image = new Image();
  return new Promise((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = address;
  });
}
