import { imageDimensionsFromData } from 'image-dimensions';
import { message } from '#messages/message.ts';
import { kindOfFile } from '#shared/cells/files/file-kind.ts';
import type { Pixels } from '#shared/cells/patterns/picture/inks.ts';
import { decodeText } from '#shared/decode-text.ts';
import type { Size } from '#shared/geometry/points.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_IMAGE_MEGAPIXELS } from '#shared/limits.ts';
import { readFile } from '#ui/opening/read-file.ts';
import { newContext } from '../render/bitmap.ts';

const SVG_TYPE = 'image/svg+xml';
/** A photograph's size comes after its thumbnail and its colour profile. */
const HEAD_BYTES = 2 ** 20;

/** Every picture is drawn at about this size, which is as fine as its cells can ever be. */
const PIXELS = 1_000_000;
const LONGEST_SIDE_PX = 4096;

/** Every SVG is laid out this long, whatever it declares. One that declares nothing gets a square. */
const PAGE_PX = 2000;

/** The browser decodes it, and turns a photograph upright. Its name and stated type count for nothing. */
export async function decodeImage(file: File): Promise<Pixels> {
  try {
    const bytes = await readFile(file);
    if (kindOfFile(bytes) === 'svg') return await drawSvg(decodeText(bytes));
    return await drawBitmap(file, bytes);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(message('ownPicture.unreadable', file.name));
  }
}

function checkSize(name: string, { width, height }: Size): void {
  if (width * height <= MAX_IMAGE_MEGAPIXELS * 1e6) return;
  throw new InputError(message('ownPicture.tooLarge', name, width, height, MAX_IMAGE_MEGAPIXELS));
}

/** Made from the file and not the element, a bitmap is decoded off the page's thread. */
async function drawBitmap(file: File, bytes: Uint8Array): Promise<Pixels> {
  // Chromium fails to load the very largest images, and does not say that their size is why.
  const declared = imageDimensionsFromData(bytes.subarray(0, HEAD_BYTES));
  if (declared) checkSize(file.name, declared);
  const address = URL.createObjectURL(file);
  checkSize(file.name, await loadImage(address).finally(() => URL.revokeObjectURL(address)));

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

/**
 * An SVG is only ever parsed into a document without a window, and shown as an image. In neither
 * can it run a script or fetch anything, so none of its nodes may be put on the page.
 */
async function drawSvg(markup: string): Promise<Pixels> {
  const svg = parseSvg(markup);
  const page = fitToPage(svg);
  // From a blob's address, an image with a `foreignObject` would make the canvas unreadable.
  const image = await loadImage(
    `data:${SVG_TYPE},${encodeURIComponent(new XMLSerializer().serializeToString(svg))}`,
  );
  const drawPart = (part: DOMRect): Pixels =>
    paintPixels(part, (context) => {
      context.drawImage(image, -part.x, -part.y, page.width, page.height);
    });
  // A small drawing on a large page is drawn again by itself, to be as sharp as any other.
  const whole = drawPart(new DOMRect(0, 0, page.width, page.height));
  const painted = paintedPart(whole, page);
  return painted ? drawPart(painted) : whole;
}

/** Markup that is not valid SVG as XML is parsed as HTML, where namespaces need no declaring. */
function parseSvg(markup: string): SVGSVGElement {
  const parser = new DOMParser();
  const xml = parser.parseFromString(markup, SVG_TYPE);
  const root: Element = xml.documentElement;
  const isWellFormed = !xml.querySelector('parsererror');
  if (isWellFormed && root instanceof SVGSVGElement) return root;

  const html = parser.parseFromString(isWellFormed ? root.outerHTML : markup, 'text/html');
  const svg = html.querySelector('svg');
  const isWhole = isWellFormed || /<\/svg\s*>/i.test(markup);
  if (!svg || !isWhole) throw new Error('The SVG is cut off.');
  removeEditorsMarkup(svg);
  return svg;
}

/** Comments, and names with an undeclared prefix such as `inkscape:`, may not be legal as XML. */
function removeEditorsMarkup(element: Element): void {
  const isLegal = ({ localName }: Attr | Element): boolean => /^[a-z_][\w.-]*$/i.test(localName);
  for (const attribute of [...element.attributes]) {
    if (!isLegal(attribute) || attribute.name === 'xmlns') element.removeAttributeNode(attribute);
  }
  for (const child of [...element.childNodes]) {
    if (child instanceof Element && isLegal(child)) removeEditorsMarkup(child);
    else if (!(child instanceof Text)) child.remove();
  }
}

/** Gives it a size in pixels, and keeps its proportions. */
function fitToPage(svg: SVGSVGElement): Size {
  const usable = (size: Size | null): Size | undefined =>
    size && size.width > 0 && size.height > 0 ? size : undefined;
  const viewBox = usable(svg.viewBox.baseVal);
  const declared = usable({ width: absolutePx(svg.width), height: absolutePx(svg.height) });
  const { width, height } = declared ?? viewBox ?? { width: PAGE_PX, height: PAGE_PX };
  const side = (length: number): number => Math.ceil((PAGE_PX * length) / Math.max(width, height));
  if (!viewBox) svg.setAttribute('viewBox', `0 0 ${width} ${height}`);
  for (const [name, length] of Object.entries({ width, height })) {
    svg.setAttribute(name, String(side(length)));
    // WebKit lets the drawing's own styles overrule the size of the image.
    svg.style.setProperty(name, `${side(length)}px`, 'important');
    svg.style.setProperty(`max-${name}`, 'none', 'important');
  }
  return { width: side(width), height: side(height) };
}

/** 0 for a length that depends on the page around it, as one that is missing does. */
function absolutePx({ baseVal }: SVGAnimatedLength): number {
  return /\d(px|cm|mm|in|pt|pc)?$/.test(baseVal.valueAsString) ? baseVal.value : 0;
}

/** The box around all that is not transparent, with a transparent margin of one pixel. */
function paintedPart({ width, height, data }: Pixels, page: Size): DOMRect | undefined {
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (data[4 * (y * width + x) + 3] === 0) continue;
      left = Math.min(left, Math.max(x - 1, 0));
      top = Math.min(top, Math.max(y - 1, 0));
      right = Math.max(right, Math.min(x + 2, width));
      bottom = Math.min(y + 2, height);
    }
  }
  if (right === 0) return undefined;
  const [across, down] = [page.width / width, page.height / height];
  return new DOMRect(left * across, top * down, (right - left) * across, (bottom - top) * down);
}

/** The pixels of what `draw` paints in a box of this size, scaled to the working size. */
export function paintPixels(
  box: Size,
  draw: (context: CanvasRenderingContext2D, scale: number) => void,
): Pixels {
  const scale = Math.min(
    Math.sqrt(PIXELS / (box.width * box.height)),
    LONGEST_SIDE_PX / Math.max(box.width, box.height),
  );
  const context = newContext({ willReadFrequently: true });
  const width = (context.canvas.width = Math.ceil(box.width * scale));
  const height = (context.canvas.height = Math.ceil(box.height * scale));
  context.scale(width / box.width, height / box.height);
  draw(context, scale);
  return context.getImageData(0, 0, width, height);
}

/** An image that has loaded knows its size, and takes no memory for pixels until it is drawn. */
function loadImage(address: string): Promise<HTMLImageElement> {
  const image = new Image();
  return new Promise((resolve, reject) => {
    image.onload = () => resolve(image);
    image.onerror = reject;
    image.src = address;
  });
}
