/**
 * An SVG is only ever parsed into a document without a window, and shown as an image. In neither
 * can it run a script or fetch anything, so none of its nodes may be put on the page.
 */
import type { Pixels } from '#shared/cells/patterns/picture/inks.ts';
import { SVG_TYPE } from '#ui/shell/opening/image-type.ts';
import type { Size } from '../camera.ts';
import { loadImage, paintPixels } from './pixel-canvas.ts';

/** Every SVG is laid out this long, whatever it declares. One that declares nothing gets a square. */
const PAGE_PX = 2000;

export async function drawSvg(markup: string): Promise<Pixels> {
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

/** What is no SVG as XML is read as a web page would read it, where namespaces need no declaring. */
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

/** The box round all that is not transparent, with a margin that shows it to be on nothing. */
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
