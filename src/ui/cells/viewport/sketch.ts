/** The outlines and labels over the world: a sketch collects them, and the overlay shows it. */
import type { Disc } from '#shared/cells/scene.ts';
import {
  boxAround,
  centreOf,
  clamp,
  distance,
  type Box,
  type Point,
} from '#shared/cells/shapes.ts';
import type { Size } from '#shared/geometry/points.ts';
import { element } from '#ui/kit/dom.ts';
import { token } from '#ui/kit/drawing.ts';
import { newContext } from '../render/bitmap.ts';
import type { Camera } from './camera.ts';

type Context = CanvasRenderingContext2D;

export interface LineStyle {
  colour: string;
  widthPx: number;
  /** The width of a dark line under it, without which it would be lost on a bright cell. */
  backingPx?: number;
  dashed?: boolean;
  /** The line is not drawn around the shape, but across it in slanting stripes, which never double. */
  striped?: boolean;
  fill?: string;
  opacity?: number;
}

/** Words about a point of the world, in a box that a line ties to it. */
interface Callout {
  text: string;
  /** Of the box's edge and the line. */
  colour: string;
  /** The line starts this far from the point. */
  rimPx: number;
  /** The line's length: up the screen, or down if negative. It may go another way for room. */
  risePx: number;
  /** It is left out if it would cover a label or a disc, and so seem to name that. */
  isOptional?: boolean;
}

/** Shapes are cut this far outside the screen: dashing a line a million pixels long takes seconds. */
const OVERHANG_PX = 20;
/** No line is drawn further than this from its path. */
const LINE_REACH_PX = 6;
const ARROWHEAD_PX = 7;
const STRIPE_PITCH_PX = 12;

/** Of a label's box. */
const HEIGHT_PX = 22;
const PADDING_PX = 8;

/** The overlay's sides are multiples of this, so that a moving outline seldom resizes it. */
const GRAIN_PX = 32;

/** Measures labels. */
let ruler: Context | undefined;

/** Collects outlines to draw over the world. Places are in metres, and line widths in CSS pixels. */
export class Sketch {
  /** The part of the screen that they reach into. */
  readonly boundsPx: Box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  readonly camera: Camera;
  readonly #labelLimitPx: number;
  readonly #painters: ((context: Context) => void)[] = [];
  readonly #labelsPx: Box[] = [];
  readonly #inSightPx: Box[] = [];

  /** Labels stay left of `labelLimitPx`. */
  constructor(camera: Camera, labelLimitPx: number) {
    this.camera = camera;
    this.#labelLimitPx = labelLimitPx;
  }

  paint(context: Context): void {
    for (const paint of this.#painters) {
      context.save();
      paint(context);
      context.restore();
    }
  }

  /** Circles `gapPx` outside the discs, so that even a speck gets one that can be seen. */
  rings(discs: Iterable<Disc>, gapPx: number, style: LineStyle): void {
    const path = this.#newPath(style);
    for (const disc of discs) {
      const { x, y } = this.camera.toScreen(disc);
      const radiusPx = Math.max(disc.radius * this.camera.pxPerMetre + gapPx, 1);
      path.moveTo(x + radiusPx, y);
      path.arc(x, y, radiusPx, 0, 2 * Math.PI);
      this.#include(x, y, radiusPx);
    }
  }

  boxes(boxes: Iterable<Box>, style: LineStyle): void {
    const path = this.#newPath(style);
    for (const { minX, minY, maxX, maxY } of boxes) {
      const from = this.#crisp({ x: minX, y: maxY });
      const to = this.#crisp({ x: maxX, y: minY });
      path.rect(from.x, from.y, to.x - from.x, to.y - from.y);
      this.#include(from.x, from.y);
      this.#include(to.x, to.y);
    }
  }

  /** An × over each disc, with arms of at least `leastArmPx`. */
  crossesOver(discs: Iterable<Disc>, leastArmPx: number, style: LineStyle): void {
    const path = this.#newPath(style);
    for (const disc of discs) {
      const { x, y } = this.camera.toScreen(disc);
      const armPx = Math.max(Math.SQRT1_2 * disc.radius * this.camera.pxPerMetre, leastArmPx);
      this.#addLine(path, x - armPx, y - armPx, x + armPx, y + armPx);
      this.#addLine(path, x - armPx, y + armPx, x + armPx, y - armPx);
    }
  }

  crosshair(centre: Point, armPx: number, style: LineStyle): void {
    const { x, y } = this.#crisp(centre);
    const path = this.#newPath(style);
    this.#addLine(path, x - armPx, y, x + armPx, y);
    this.#addLine(path, x, y - armPx, x, y + armPx);
  }

  /** Solid lines from one point to each of the others. */
  spokes(hub: Point, ends: Iterable<Point>, style: Omit<LineStyle, 'dashed'>): void {
    const from = this.camera.toScreen(hub);
    const path = this.#newPath(style);
    for (const end of ends) {
      const { x, y } = this.camera.toScreen(end);
      this.#addLine(path, from.x, from.y, x, y);
    }
  }

  /** One that is too short for a head is a plain line. Both ends must be on the screen. */
  arrow(from: Point, to: Point, style: LineStyle): void {
    const [tail, tip] = [this.camera.toScreen(from), this.camera.toScreen(to)];
    const path = this.#newPath(style);
    this.#addLine(path, tail.x, tail.y, tip.x, tip.y);
    if (distance(tail, tip) < 2 * ARROWHEAD_PX) return;
    const back = Math.atan2(tail.y - tip.y, tail.x - tip.x);
    for (const angle of [back - 0.5, back + 0.5]) {
      const [dx, dy] = [ARROWHEAD_PX * Math.cos(angle), ARROWHEAD_PX * Math.sin(angle)];
      this.#addLine(path, tip.x, tip.y, tip.x + dx, tip.y + dy);
    }
  }

  /** Later labels leave these discs uncovered where they can, as far out as `leastRadiusPx`. */
  keepInSight(discs: Iterable<Disc>, leastRadiusPx: number): void {
    for (const disc of discs) {
      const centre = this.camera.toScreen(disc);
      const radiusPx = Math.max(disc.radius * this.camera.pxPerMetre, leastRadiusPx);
      this.#inSightPx.push(boxAround(centre, centre, radiusPx));
    }
  }

  label(point: Point, label: Callout): void {
    const anchor = this.camera.toScreen(point);
    const font = `600 12px ${token('font')}`;
    ruler ??= newContext();
    ruler.font = font;
    const box = this.#placeLabel(
      label,
      anchor,
      ruler.measureText(label.text).width + 2 * PADDING_PX,
    );
    const covers = (other: Box): boolean => overlap(other, box);
    if (label.isOptional && [...this.#labelsPx, ...this.#inSightPx].some(covers)) return;
    this.#labelsPx.push(box);
    this.#include(box.minX, box.minY);
    this.#include(box.maxX, box.maxY);
    this.#include(anchor.x, anchor.y);
    this.#painters.push((context) => {
      context.font = font;
      paintLabel(context, label, anchor, box);
    });
  }

  /** The first place around the anchor that covers the fewest labels, and then the fewest discs. */
  #placeLabel({ rimPx, risePx }: Callout, anchor: Point, width: number): Box {
    const room = this.camera.uncoveredPx;
    const rightPx = Math.min(room.maxX, this.#labelLimitPx);
    const boxAt = (right: number, up: number): Box => {
      const minX = clamp(anchor.x + right - width / 2, room.minX, rightPx - width);
      const minY = clamp(anchor.y - up - HEIGHT_PX / 2, room.minY, room.maxY - HEIGHT_PX);
      return { minX, minY, maxX: minX + width, maxY: minY + HEIGHT_PX };
    };
    const reachPx = rimPx + Math.abs(risePx);
    const right = reachPx + width / 2;
    const [near, far] = [0.5, 2].map((rows) => Math.sign(risePx) * (reachPx + rows * HEIGHT_PX));
    const places = [
      ...[near, -near].map((up) => boxAt(0, up)),
      ...[0, near, -near].flatMap((up) => [boxAt(right, up), boxAt(-right, up)]),
      ...[far, -far].map((up) => boxAt(0, up)),
    ];

    const mustShow = [...this.#labelsPx, boxAround(anchor, anchor, HEIGHT_PX / 2)];
    const labelsUnder = (place: Box): number =>
      mustShow.filter((box) => overlap(box, place)).length;
    // A label would seem to be about a disc that its line passes under, so the line counts too.
    const discsUnder = (place: Box): number => {
      const line = boxAround(anchor, lineEndOn(place, anchor));
      return this.#inSightPx.filter((box) => overlap(box, place) || overlap(box, line)).length;
    };
    return places.sort(
      (a, b) => labelsUnder(a) - labelsUnder(b) || discsUnder(a) - discsUnder(b),
    )[0];
  }

  /** Whatever is added to the path will be drawn in this style. */
  #newPath(style: LineStyle): Path2D {
    const path = new Path2D();
    this.#painters.push((context) => {
      if (style.striped) context.clip(path);
      paintPath(context, style.striped ? stripesOver(this.camera.screen) : path, style);
    });
    return path;
  }

  #addLine(path: Path2D, fromX: number, fromY: number, toX: number, toY: number): void {
    path.moveTo(fromX, fromY);
    path.lineTo(toX, toY);
    this.#include(fromX, fromY);
    this.#include(toX, toY);
  }

  /** The middle of the nearest pixel, where a thin line is sharp. */
  #crisp(point: Point): Point {
    const { x, y } = this.camera.toScreen(point);
    const { width, height } = this.camera.screen;
    return {
      x: Math.floor(clamp(x, -OVERHANG_PX, width + OVERHANG_PX)) + 0.5,
      y: Math.floor(clamp(y, -OVERHANG_PX, height + OVERHANG_PX)) + 0.5,
    };
  }

  #include(x: number, y: number, radiusPx = 0): void {
    const bounds = this.boundsPx;
    const reachPx = radiusPx + LINE_REACH_PX;
    bounds.minX = Math.min(bounds.minX, x - reachPx);
    bounds.minY = Math.min(bounds.minY, y - reachPx);
    bounds.maxX = Math.max(bounds.maxX, x + reachPx);
    bounds.maxY = Math.max(bounds.maxY, y + reachPx);
  }
}

/**
 * The canvas that holds the outlines, no larger than they are. Without a GPU, a layer costs the
 * browser time for each of its pixels on every frame, however empty it is.
 */
export class Overlay {
  readonly canvas = element('canvas', { class: 'cells-overlay', hidden: true });
  /** Its top left corner on the screen, in the device's pixels. */
  #corner = { left: 0, top: 0 };

  show(sketch: Sketch): void {
    const { canvas } = this;
    const { screen } = sketch.camera;
    const { minX, minY, maxX, maxY } = sketch.boundsPx;
    const ratio = devicePixelRatio;
    const span = (from: number, to: number, sidePx: number): [start: number, length: number] => {
      const start = Math.floor(clamp(from, 0, sidePx) * ratio);
      const length = Math.ceil((to * ratio - start) / GRAIN_PX) * GRAIN_PX;
      return [start, Math.min(length, Math.floor(sidePx * ratio) - start)];
    };
    const [left, width] = span(minX, maxX, screen.width);
    const [top, height] = span(minY, maxY, screen.height);
    const isEmpty = width <= 0 || height <= 0;
    if (canvas.hidden !== isEmpty) canvas.hidden = isEmpty;
    const context = canvas.getContext('2d');
    if (isEmpty || !context) return;

    if (canvas.width !== width) canvas.width = width;
    if (canvas.height !== height) canvas.height = height;
    canvas.style.translate = `${left / ratio}px ${top / ratio}px`;
    canvas.style.width = `${width / ratio}px`;
    canvas.style.height = `${height / ratio}px`;
    this.#corner = { left, top };

    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.setTransform(ratio, 0, 0, ratio, -left, -top);
    sketch.paint(context);
  }

  /** Copies the outlines onto a picture of the screen, which has `ratio` pixels to a CSS pixel. */
  copyTo(context: OffscreenCanvasRenderingContext2D, ratio: number): void {
    if (this.canvas.hidden) return;
    context.scale(ratio / devicePixelRatio, ratio / devicePixelRatio);
    context.drawImage(this.canvas, this.#corner.left, this.#corner.top);
  }
}

function stripesOver({ width, height }: Size): Path2D {
  const stripes = new Path2D();
  for (let top = 0; top < width + height; top += STRIPE_PITCH_PX) {
    stripes.moveTo(top, 0);
    stripes.lineTo(top - height, height);
  }
  return stripes;
}

function paintPath(context: Context, path: Path2D, style: LineStyle): void {
  if (style.backingPx)
    paintPath(context, path, { colour: '#000', widthPx: style.backingPx, opacity: 0.7 });
  context.globalAlpha = style.opacity ?? 1;
  if (style.fill) {
    context.fillStyle = style.fill;
    context.fill(path);
  }
  context.strokeStyle = style.colour;
  context.lineWidth = style.widthPx;
  context.setLineDash(style.dashed ? [5, 4] : []);
  context.stroke(path);
}

function lineEndOn(label: Box, anchor: Point): Point {
  return { x: clamp(anchor.x, label.minX, label.maxX), y: centreOf(label).y };
}

function paintLabel(context: Context, label: Callout, anchor: Point, box: Box): void {
  const end = lineEndOn(box, anchor);
  const share = Math.min(label.rimPx / distance(anchor, end), 1);
  context.strokeStyle = label.colour;
  context.lineWidth = 1.5;
  context.beginPath();
  context.moveTo(anchor.x + share * (end.x - anchor.x), anchor.y + share * (end.y - anchor.y));
  context.lineTo(end.x, end.y);
  // The line passes under an earlier label.
  context.globalCompositeOperation = 'destination-over';
  context.stroke();
  context.globalCompositeOperation = 'source-over';

  context.beginPath();
  context.roundRect(box.minX, box.minY, box.maxX - box.minX, HEIGHT_PX, 6);
  context.fillStyle = '#000';
  context.fill();
  context.stroke();
  context.textBaseline = 'middle';
  context.fillStyle = '#fff';
  context.fillText(label.text, box.minX + PADDING_PX, end.y + 0.5);
}

function overlap(a: Box, b: Box): boolean {
  return a.minX < b.maxX && b.minX < a.maxX && a.minY < b.maxY && b.minY < a.maxY;
}
