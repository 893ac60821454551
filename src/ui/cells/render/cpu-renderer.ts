import { BitmapPainter } from './bitmap-painter.ts';
import type { Palette, Renderer } from './look.ts';

export function createCpuRenderer(palette: Palette): Renderer {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d', { alpha: false });
  if (!context) throw new Error('This browser cannot draw on a canvas.');
  let painter: BitmapPainter | undefined;

  return {
    name: 'cpu',
    canvas,
    maxPixels: 2_500_000,
    draw(picture, easing) {
      painter ??= new BitmapPainter(palette);
      const { pixels } = painter.paint(picture, canvas, easing);
      const bytes = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.byteLength);
      context.putImageData(new ImageData(bytes, canvas.width), 0, 0);
    },
    dispose() {
      painter = undefined;
    },
  };
}
