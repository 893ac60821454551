import { GIFEncoder, applyPalette, quantize, type Palette } from 'gifenc';
import { requireContext } from '#ui/kit/browser.ts';
import type { Encoder, EncoderOptions } from './clip.ts';

/** The last of a frame's 256 colours is the transparent one. */
const FIRST_COLOURS = 255;
/** What moves gets fewer, since shades that the eye cannot follow take a quarter of the file. */
const LATER_COLOURS = 63;
/** The GIF disposal method that leaves a frame under the next. */
const LEAVE_IN_PLACE = 1;

interface IndexedFrame {
  indexes: Uint8Array;
  palette: Palette;
  transparentIndex: number;
}

export function createGifEncoder({ canvas, framesPerSecond }: EncoderOptions): Encoder {
  const { width, height } = canvas;
  const reader = requireContext(
    new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true }),
  );
  const gif = GIFEncoder();
  // No opaque pixel is 0, so all of the first frame counts as changed.
  let before = new Uint32Array(width * height);
  let maxColours = FIRST_COLOURS;
  const readPixels = (): Uint32Array<ArrayBuffer> => {
    reader.drawImage(canvas, 0, 0);
    return new Uint32Array(reader.getImageData(0, 0, width, height).data.buffer);
  };

  return {
    byteLength: () => gif.bytesView().length,
    addFrame() {
      const pixels = readPixels();
      const { indexes, ...colours } = indexChanges(before, pixels, maxColours);
      maxColours = LATER_COLOURS;
      const options = { delay: 1000 / framesPerSecond, transparent: true, dispose: LEAVE_IN_PLACE };
      gif.writeFrame(indexes, width, height, { ...colours, ...options });
      before = pixels;
    },
    skipFrame() {
      before = readPixels();
    },
    finish() {
      gif.finish();
      return new Blob([gif.bytesView()], { type: 'image/gif' });
    },
  };
}

/**
 * Only the pixels that have changed get a colour, and the rest are transparent. So what stands still
 * takes no room, and does not flicker from one frame's palette to the next.
 */
function indexChanges(before: Uint32Array, pixels: Uint32Array, maxColours: number): IndexedFrame {
  const changed = new Uint32Array(pixels.length);
  let count = 0;
  for (let at = 0; at < pixels.length; at++) {
    if (pixels[at] !== before[at]) changed[count++] = pixels[at];
  }
  const bytes = new Uint8Array(changed.slice(0, count).buffer);
  const palette = count > 0 ? quantize(bytes, maxColours) : [];
  const changedIndexes = nearestColours(bytes, palette);

  const transparentIndex = palette.length;
  const indexes = new Uint8Array(pixels.length);
  for (let at = 0, next = 0; at < pixels.length; at++) {
    indexes[at] = pixels[at] === before[at] ? transparentIndex : changedIndexes[next++];
  }
  return { indexes, palette: [...palette, [0, 0, 0]], transparentIndex };
}

/**
 * gifenc gives all similar colours the index of the first that it meets, so one stray pixel could tint
 * a whole background. With the palette in front, it meets the right one first.
 */
function nearestColours(pixels: Uint8Array, palette: Palette): Uint8Array {
  const lead = palette.flatMap((colour) => [...colour, 255]);
  const joined = new Uint8Array(lead.length + pixels.length);
  joined.set(lead);
  joined.set(pixels, lead.length);
  return applyPalette(joined, palette).subarray(palette.length);
}
