import { imageDimensionsFromData } from 'image-dimensions';
import type { Pixels } from '#shared/cells/patterns/picture/inks.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_IMAGE_MEGAPIXELS } from '#shared/limits.ts';
import type { Size } from '../camera.ts';
import { paintPixels } from './pixel-canvas.ts';

/** A photograph's size comes after its thumbnail and its colour profile. */
const HEAD_BYTES = 2 ** 20;

/** What an SVG that states no size is drawn in, where the browser does not choose for it. */
const UNSTATED_SIZE_PX = 300;

/** The browser decodes it, and turns a photograph upright. */
export async function decodeImage(file: File): Promise<Pixels> {
  const address = URL.createObjectURL(file);
  try {
    // Chromium fails to load the very largest images, and does not say that their size is why.
    const head = new Uint8Array(await file.slice(0, HEAD_BYTES).arrayBuffer());
    const declared = imageDimensionsFromData(head);
    if (declared) checkSize(file.name, declared);

    const image = await load(address);
    checkSize(file.name, { width: image.naturalWidth, height: image.naturalHeight });
    return file.type === 'image/svg+xml' ? drawVectors(image) : await drawBitmap(file);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(
      `${file.name} could not be read as an image. It is damaged, or of a kind ` +
        'that this browser cannot show.',
    );
  } finally {
    URL.revokeObjectURL(address);
  }
}

/** An image that has loaded knows its size, and takes no memory for pixels until it is drawn. */
function load(address: string): Promise<HTMLImageElement> {
  const image = new Image();
  return new Promise((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = address;
  });
}

function checkSize(name: string, { width, height }: Size): void {
  if (width * height <= MAX_IMAGE_MEGAPIXELS * 1e6) return;
  const size = [width, height].map((side) => side.toLocaleString('en')).join(' × ');
  throw new InputError(
    `${name} is too large: it has ${size} pixels, and the limit is ${MAX_IMAGE_MEGAPIXELS} million.`,
  );
}

function drawVectors(image: HTMLImageElement): Pixels {
  const width = image.naturalWidth || UNSTATED_SIZE_PX;
  const height = image.naturalHeight || UNSTATED_SIZE_PX;
  return paintPixels({ width, height }, (context) => context.drawImage(image, 0, 0, width, height));
}

/** Made from the file and not the element, a bitmap is decoded off the page's thread. */
async function drawBitmap(file: File): Promise<Pixels> {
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
