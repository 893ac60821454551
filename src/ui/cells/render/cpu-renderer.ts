import type { Palette, Renderer } from './look.ts';
import { Splatter } from './splat.ts';

export function createCpuRenderer(palette: Palette): Renderer {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d', { alpha: false });
  if (!context) throw new Error('This browser cannot draw on a canvas.');
  let target: { image: ImageData; splatter: Splatter } | undefined;

  return {
    name: 'cpu',
    canvas,
    maxPixels: 2_500_000,
    draw(picture) {
      const { width, height } = canvas;
      if (target?.image.width !== width || target.image.height !== height) {
        const image = new ImageData(width, height);
        const pixels = new Int32Array(image.data.buffer);
        target = { image, splatter: new Splatter({ width, height, pixels }, palette) };
      }
      target.splatter.draw(picture);
      context.putImageData(target.image, 0, 0);
    },
    dispose() {
      target = undefined;
    },
  };
}
