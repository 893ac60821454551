import { imageDimensionsFromData } from 'image-dimensions';
import type { Pixels } from '#shared/cells/patterns/picture/inks.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_IMAGE_MEGAPIXELS } from '#shared/limits.ts';
import { SVG_TYPE, decodeXml, imageTypeOf } from '#ui/shell/opening/image-type.ts';
import { readFile } from '#ui/shell/opening/read-file.ts';
import type { Size } from '../camera.ts';
import { drawSvg } from './draw-svg.ts';
import { loadImage, paintPixels } from './pixel-canvas.ts';

/** A photograph's size comes after its thumbnail and its colour profile. */
const HEAD_BYTES = 2 ** 20;

/** The browser decodes it, and turns a photograph upright. Its name and stated type count for nothing. */
export async function decodeImage(file: File): Promise<Pixels> {
  try {
    const bytes = await readFile(file);
    return await (imageTypeOf(bytes) === SVG_TYPE
      ? drawSvg(decodeXml(bytes))
      : drawBitmap(file, bytes));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${file.name} could not be read as an image. It is damaged, or of a kind ` +
        'that this browser cannot show.',
    );
  }
}

async function checkSizeUndecoded(file: File, bytes: Uint8Array): Promise<void> {
  // Chromium fails to load the very largest images, and does not say that their size is why.
  const declared = imageDimensionsFromData(bytes.subarray(0, HEAD_BYTES));
  if (declared) checkSize(file.name, declared);
  const address = URL.createObjectURL(file);
  checkSize(file.name, await loadImage(address).finally(() => URL.revokeObjectURL(address)));
}

function checkSize(name: string, { width, height }: Size): void {
  if (width * height <= MAX_IMAGE_MEGAPIXELS * 1e6) return;
  const size = [width, height].map((side) => side.toLocaleString('en')).join(' × ');
  throw new InputError(
    `${name} is too large: it has ${size} pixels, and the limit is ${MAX_IMAGE_MEGAPIXELS} million.`,
  );
}

/** Made from the file and not the element, a bitmap is decoded off the page's thread. */
async function drawBitmap(file: File, bytes: Uint8Array): Promise<Pixels> {
  await checkSizeUndecoded(file, bytes);
  const bitmap = await createImageBitmap(file);
  try {
    return paintPixels(bitmap, (context, scale) => {
      // Smoothing would only blur an icon, or pixel art.
      context.imageSmoothingEnabled = scale < 1;
      context.imageSmoothingQuality = 'high';
      context.drawImage(bitmap, 0, 0);
    });
  } finally {
    bitmap.close();
  }
}
