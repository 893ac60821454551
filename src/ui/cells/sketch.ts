import type { Disc } from '#shared/cells/scene.ts';
import { clamp, distance, type Box, type Point } from '#shared/cells/shapes.ts';
import type { Camera } from './camera.ts';
import { paintLabel, placeLabel, type Label } from './sketch-label.ts';

export interface LineStyle {
  colour: string;
  widthPx: number;
  dashed?: boolean;
  fill?: string;
  opacity?: number;
}

/** Shapes are cut this far outside the screen: dashing a line a million pixels long takes seconds. */
const OVERHANG_PX = 20;
const ARROWHEAD_PX = 7;
const STRIPE_PITCH_PX = 12;

/** Collects outlines to draw over the world. Places are in metres, and line widths in CSS pixels. */
export class Sketch {
  /** The part of the screen that they reach into. */
  readonly boundsPx: Box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  /** Labels stay left of this, where buttons float over the world's right edge. */
  labelLimitPx = Infinity;
  readonly #camera: Camera;
  readonly #painters: ((context: CanvasRenderingContext2D) => void)[] = [];
  readonly #labelsPx: Box[] = [];

  constructor(camera: Camera) {
    this.#camera = camera;
  }

  paint(context: CanvasRenderingContext2D): void {
    for (const paint of this.#painters) {
      context.save();
      paint(context);
      context.restore();
    }
  }

  /** Circles `gapPx` outside the discs, so that even a speck gets one that can be seen. */
  rings(discs: Iterable<Disc>, gapPx: number, style: LineStyle): void {
    this.#trace(style, (path) => {
      for (const disc of discs) {
        const { x, y } = this.#camera.toScreen(disc);
        const radiusPx = Math.max(disc.radius * this.#camera.pxPerMetre + gapPx, 1);
        path.moveTo(x + radiusPx, y);
        path.arc(x, y, radiusPx, 0, 2 * Math.PI);
        this.#include({ x, y }, radiusPx + style.widthPx);
      }
    });
  }

  /** Each ring lies on a dark one, or it would be lost on a cell of its own brightness. */
  backedRings(discs: Disc[], gapPx: number, colour: string, widthPx: number): void {
    this.rings(discs, gapPx, { colour: '#000', widthPx: 2 * widthPx, opacity: 0.7 });
    this.rings(discs, gapPx, { colour, widthPx });
  }

  boxes(boxes: Iterable<Box>, style: LineStyle): void {
    this.#trace(style, (path) => this.#addBoxes(path, boxes, style.widthPx));
  }

  /** Fills boxes with slanting stripes, which do not double where boxes overlap. */
  stripedBoxes(boxes: Iterable<Box>, style: LineStyle): void {
    const path = new Path2D();
    this.#addBoxes(path, boxes, 0);
    this.#stripe(path, style);
  }

  /** An × over each disc, with arms of at least `leastArmPx`. */
  crossesOver(discs: Iterable<Disc>, leastArmPx: number, style: LineStyle): void {
    this.#trace(style, (path) => {
      for (const disc of discs) {
        const { x, y } = this.#camera.toScreen(disc);
        const armPx = Math.max(Math.SQRT1_2 * disc.radius * this.#camera.pxPerMetre, leastArmPx);
        for (const risePx of [armPx, -armPx]) {
          path.moveTo(x - armPx, y - risePx);
          path.lineTo(x + armPx, y + risePx);
        }
        this.#include({ x, y }, armPx + style.widthPx);
      }
    });
  }

  cross(centre: Point, armPx: number, style: LineStyle): void {
    const { x, y } = this.#crisp(centre);
    this.#include({ x, y }, armPx + style.widthPx);
    this.#trace(style, (path) => {
      path.moveTo(x - armPx, y);
      path.lineTo(x + armPx, y);
      path.moveTo(x, y - armPx);
      path.lineTo(x, y + armPx);
    });
  }

  /** Solid lines from one point to each of the others. */
  spokes(hub: Point, ends: Iterable<Point>, style: Omit<LineStyle, 'dashed'>): void {
    const from = this.#camera.toScreen(hub);
    this.#trace(style, (path) => {
      for (const end of ends) {
        const to = this.#camera.toScreen(end);
        path.moveTo(from.x, from.y);
        path.lineTo(to.x, to.y);
        this.#include(from, style.widthPx);
        this.#include(to, style.widthPx);
      }
    });
  }

  /** One that is too short for a head is a plain line. Both ends must be on the screen. */
  arrow(from: Point, to: Point, style: LineStyle): void {
    const [tail, tip] = [this.#camera.toScreen(from), this.#camera.toScreen(to)];
    for (const end of [tail, tip]) this.#include(end, ARROWHEAD_PX + style.widthPx);
    this.#trace(style, (path) => {
      path.moveTo(tail.x, tail.y);
      path.lineTo(tip.x, tip.y);
      if (distance(tail, tip) < 2 * ARROWHEAD_PX) return;
      const back = Math.atan2(tail.y - tip.y, tail.x - tip.x);
      for (const angle of [back - 0.5, back + 0.5]) {
        path.moveTo(tip.x, tip.y);
        path.lineTo(tip.x + ARROWHEAD_PX * Math.cos(angle), tip.y + ARROWHEAD_PX * Math.sin(angle));
      }
    });
  }

  /** Fills a disc with slanting stripes, between which the world shows. */
  stripes(disc: Disc, style: LineStyle): void {
    const { x, y } = this.#camera.toScreen(disc);
    const radiusPx = disc.radius * this.#camera.pxPerMetre;
    const { width, height } = this.#camera.screen;
    if (x < -radiusPx || y < -radiusPx || x > width + radiusPx || y > height + radiusPx) return;
    this.#include({ x, y }, radiusPx);
    const path = new Path2D();
    path.arc(x, y, radiusPx, 0, 2 * Math.PI);
    this.#stripe(path, style);
  }

  /** It keeps clear of the panels, and of the labels before it. */
  label(point: Point, label: Label): void {
    const anchor = this.#camera.toScreen(point);
    const room = this.#camera.uncoveredPx();
    room.maxX = Math.min(room.maxX, this.labelLimitPx);
    const box = placeLabel(label, anchor, room, this.#labelsPx);
    this.#labelsPx.push(box);
    this.#include({ x: box.minX, y: box.minY }, 2);
    this.#include({ x: box.maxX, y: box.maxY }, 2);
    this.#include(anchor, 2);
    this.#painters.push((context) => paintLabel(context, label, anchor, box));
  }

  #addBoxes(path: CanvasPath, boxes: Iterable<Box>, reachPx: number): void {
    for (const { minX, minY, maxX, maxY } of boxes) {
      const from = this.#crisp({ x: minX, y: maxY });
      const to = this.#crisp({ x: maxX, y: minY });
      path.rect(from.x, from.y, to.x - from.x, to.y - from.y);
      this.#include(from, reachPx);
      this.#include(to, reachPx);
    }
  }

  #stripe(area: Path2D, style: LineStyle): void {
    const { width, height } = this.#camera.screen;
    this.#painters.push((context) => {
      context.clip(area);
      context.beginPath();
      for (let top = 0; top < width + height; top += STRIPE_PITCH_PX) {
        context.moveTo(top, 0);
        context.lineTo(top - height, height);
      }
      context.globalAlpha = style.opacity ?? 1;
      context.strokeStyle = style.colour;
      context.lineWidth = style.widthPx;
      context.stroke();
    });
  }

  /** The middle of the nearest pixel, where a thin line is sharp. */
  #crisp(point: Point): Point {
    const { x, y } = this.#camera.toScreen(point);
    const { width, height } = this.#camera.screen;
    return {
      x: Math.floor(clamp(x, -OVERHANG_PX, width + OVERHANG_PX)) + 0.5,
      y: Math.floor(clamp(y, -OVERHANG_PX, height + OVERHANG_PX)) + 0.5,
    };
  }

  #trace(style: LineStyle, addShapes: (path: CanvasPath) => void): void {
    const path = new Path2D();
    addShapes(path);
    this.#painters.push((context) => {
      context.globalAlpha = style.opacity ?? 1;
      if (style.fill) {
        context.fillStyle = style.fill;
        context.fill(path);
      }
      context.strokeStyle = style.colour;
      context.lineWidth = style.widthPx;
      context.setLineDash(style.dashed ? [5, 4] : []);
      context.stroke(path);
    });
  }

  #include({ x, y }: Point, reachPx: number): void {
    const bounds = this.boundsPx;
    bounds.minX = Math.min(bounds.minX, x - reachPx);
    bounds.minY = Math.min(bounds.minY, y - reachPx);
    bounds.maxX = Math.max(bounds.maxX, x + reachPx);
    bounds.maxY = Math.max(bounds.maxY, y + reachPx);
  }
}
