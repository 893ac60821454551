import { BINARY, instantiate } from '#build/ease-kernel.ts';
import { clamp } from '#shared/cells/shapes.ts';
import type { Size } from '#shared/geometry/points.ts';
import { compileWasm } from '#shared/wasm.ts';
import { copyImage, newContext, toPixel, type Bitmap, type Rectangle } from './bitmap.ts';
import type { Palette } from './look.ts';
import type { Easing, Picture, Renderer } from './picture.ts';
import { Splatter } from './splat.ts';

const PAGE_BYTES = 2 ** 16;

interface Layers {
  exact: Bitmap<ArrayBuffer>;
  /** Its pixels mean nothing until `hasEased`. */
  eased: Bitmap<ArrayBuffer>;
  hasEased: boolean;
  splatter: Splatter;
}

/** The bitmap that it returns lasts until the next call. */
type Paint = (picture: Picture, size: Size, easing?: Easing) => Bitmap<ArrayBuffer>;

export function createCpuRenderer(palette: Palette): Renderer {
  const context = newContext({ alpha: false });
  const { canvas } = context;
  let paint: Paint | undefined;

  return {
    name: 'cpu',
    canvas,
    maxPixels: 2_500_000,
    draw(picture, easing) {
      paint ??= bitmapPainter(palette);
      const { pixels } = paint(picture, canvas, easing);
      const bytes = new Uint8ClampedArray(pixels.buffer, pixels.byteOffset, pixels.byteLength);
      context.putImageData(new ImageData(bytes, canvas.width), 0, 0);
    },
    dispose: () => (paint = undefined),
  };
}

/** Draws and eases pictures with no canvas, in bitmaps that lie in the easing kernel's memory. */
export function bitmapPainter(palette: Palette): Paint {
  const kernel = instantiate(compileWasm(BINARY));
  let layers: Layers | undefined;

  function newLayers({ width, height }: Size): Layers {
    const { memory } = kernel;
    const pages = Math.ceil((width * height * Int32Array.BYTES_PER_ELEMENT) / PAGE_BYTES);
    memory.grow(Math.max(2 * pages - memory.buffer.byteLength / PAGE_BYTES, 0));
    const [exact, eased] = [0, pages * PAGE_BYTES].map((offset) => {
      return { width, height, pixels: new Int32Array(memory.buffer, offset, width * height) };
    });
    return { exact, eased, hasEased: false, splatter: new Splatter(exact, palette) };
  }

  return (picture, size, easing) => {
    const last = layers?.hasEased ? layers.eased : undefined;
    const toMove = easing?.moved && last && { ...last, pixels: last.pixels.slice() };
    if (layers?.exact.width !== size.width || layers.exact.height !== size.height) {
      layers = newLayers(size);
    }
    const { exact, eased } = layers;
    layers.splatter.draw(picture);
    if (!easing) return exact;

    if (toMove && easing.moved) {
      // What a pan uncovers fades in. Shown at once, a strobe would scroll by as bands of colour.
      eased.pixels.fill(toPixel(palette.floor));
      copyImage(eased, { ...toMove, rowLength: toMove.width }, easing.moved);
    } else if (!layers.hasEased) {
      eased.pixels.set(exact.pixels);
    }
    const { byteOffset, byteLength } = eased.pixels;
    const { share, rounding } = easing;
    kernel.easePixels(byteOffset, exact.pixels.byteOffset, byteLength, share, rounding);
    copyPart(eased, exact, easing.exact);
    layers.hasEased = true;
    return eased;
  };
}

function copyPart(to: Bitmap, from: Bitmap, part: Rectangle): void {
  const left = clamp(part.left, 0, to.width);
  const right = clamp(part.left + part.width, 0, to.width);
  const endRow = Math.min(part.top + part.height, to.height);
  for (let row = Math.max(part.top, 0); row < endRow; row++) {
    const start = row * to.width;
    to.pixels.set(from.pixels.subarray(start + left, start + right), start + left);
  }
}
