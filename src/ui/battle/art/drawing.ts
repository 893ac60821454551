/**
 * Vector drawings as data, for a canvas or for the page. A square is 100 across, with the origin in
 * its middle, and a drawing faces right and stays within `DRAWING_REACH` of the origin.
 */
import { svgElement } from '#ui/kit/dom.ts';

export const DRAWING_REACH = 70;
export const INK = '#23171a';
export const WHITE = '#ffffff';

interface Mark {
  /** SVG path data. */
  path: string;
  fill?: string;
  stroke?: string;
  width?: number;
  isFlipped?: boolean;
}

/** From back to front. */
export type Drawing = readonly Mark[];

export const drawing = (...parts: Drawing[]): Drawing => parts.flat();

/** Filled, with an ink outline. */
export const shape = (fill: string, path: string): Drawing => [
  { path, fill, stroke: INK, width: 2.4 },
];

/** Filled, with no outline. */
export const patch = (fill: string, path: string): Drawing => [{ path, fill }];

export const line = (stroke: string, width: number, path: string): Drawing => [
  { path, stroke, width },
];

/** A thick line with an ink outline. */
export const limb = (colour: string, width: number, path: string): Drawing =>
  drawing(line(INK, width + 4.6, path), line(colour, width, path));

/** The parts, and their mirror image on the left. */
export const paired = (...parts: Drawing[]): Drawing =>
  parts.flat().flatMap((mark) => [mark, { ...mark, isFlipped: true }]);

export function oval(x: number, y: number, across: number, down = across): string {
  const arc = `a${across} ${down} 0 1 0`;
  return `M${x - across} ${y}${arc} ${2 * across} 0${arc} ${-2 * across} 0z`;
}

/** A four-pointed twinkle. */
export function sparkle(x: number, y: number, size: number): string {
  const middle = `Q${x} ${y}`;
  return `M${x} ${y - size}${middle} ${x + size} ${y}${middle} ${x} ${y + size}${middle} ${x - size} ${y}${middle} ${x} ${y - size}z`;
}

/** A calabash standing on (x, y). */
export function gourd(colour: string, x: number, y: number, height: number): Drawing {
  const [belly, head] = [0.34 * height, 0.21 * height];
  const [bellyY, headY] = [y - belly, y - height + head];
  const body = oval(x, bellyY, 1.1 * belly, belly) + oval(x, headY, head);
  const shine = oval(x - belly / 2, bellyY - belly / 4, belly / 5, belly / 3);
  return drawing(
    line('#4b7d2a', 2.6, `M${x} ${y - height}q0 -4 4 -5`),
    line(INK, 4.6, body),
    patch(colour, body),
    patch('#ffffff90', shine),
  );
}

export function paint(context: CanvasRenderingContext2D, marks: Drawing): void {
  context.lineJoin = context.lineCap = 'round';
  for (const { path, fill, stroke, width = 1, isFlipped } of marks) {
    const outline = new Path2D(path);
    if (isFlipped) context.scale(-1, 1);
    if (fill) {
      context.fillStyle = fill;
      context.fill(outline);
    }
    if (stroke) {
      context.strokeStyle = stroke;
      context.lineWidth = width;
      context.stroke(outline);
    }
    if (isFlipped) context.scale(-1, 1);
  }
}

/** The drawing as an element. It is decoration: the text beside it names it. */
export function picture(marks: Drawing): SVGSVGElement {
  const paths = marks.map(({ path, fill = 'none', stroke, width, isFlipped }) =>
    svgElement('path', {
      d: path,
      fill,
      stroke,
      'stroke-width': width,
      transform: isFlipped && 'scale(-1 1)',
    }),
  );
  const box = { class: 'battle-picture', viewBox: '-62 -70 124 122', 'aria-hidden': 'true' };
  return svgElement('svg', box, ...paths);
}
