import type { Disc } from '#shared/cells/scene.ts';
import { clamp, type Box, type Point } from '#shared/cells/shapes.ts';
import type { Camera } from './camera.ts';

export interface LineStyle {
  colour: string;
  widthPx: number;
  dashed?: boolean;
  fill?: string;
  opacity?: number;
}

/** Shapes are cut this far outside the screen: dashing a line a million pixels long takes seconds. */
const OVERHANG_PX = 20;

/** Collects outlines to draw over the world. Places are in metres, and line widths in CSS pixels. */
export class Sketch {
  /** The part of the screen that they reach into. */
  readonly boundsPx: Box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  readonly #camera: Camera;
  readonly #paths: { path: Path2D; style: LineStyle }[] = [];

  constructor(camera: Camera) {
    this.#camera = camera;
  }

  paint(context: CanvasRenderingContext2D): void {
    for (const { path, style } of this.#paths) {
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

  boxes(boxes: Iterable<Box>, style: LineStyle): void {
    this.#trace(style, (path) => {
      for (const { minX, minY, maxX, maxY } of boxes) {
        const from = this.#crisp({ x: minX, y: maxY });
        const to = this.#crisp({ x: maxX, y: minY });
        path.rect(from.x, from.y, to.x - from.x, to.y - from.y);
        this.#include(from, style.widthPx);
        this.#include(to, style.widthPx);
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
    this.#paths.push({ path, style });
  }

  #include({ x, y }: Point, reachPx: number): void {
    const bounds = this.boundsPx;
    bounds.minX = Math.min(bounds.minX, x - reachPx);
    bounds.minY = Math.min(bounds.minY, y - reachPx);
    bounds.maxX = Math.max(bounds.maxX, x + reachPx);
    bounds.maxY = Math.max(bounds.maxY, y + reachPx);
  }
}
