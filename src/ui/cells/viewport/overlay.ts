import { clamp } from '#shared/cells/shapes.ts';
import type { Size } from '#shared/geometry/points.ts';
import { element } from '#ui/kit/dom.ts';
import type { Sketch } from './sketch.ts';

/** The canvas's sides are multiples of this, so that a moving outline seldom resizes it. */
const GRAIN_PX = 32;

/**
 * The canvas that holds the outlines, no larger than they are. Without a GPU, a layer costs the
 * browser time for each of its pixels on every frame, however empty it is.
 */
export class Overlay {
  readonly canvas = element('canvas', { class: 'cells-overlay', hidden: true });
  /** Its top left corner on the screen, in the device's pixels. */
  #corner = { left: 0, top: 0 };

  show(sketch: Sketch, screen: Size): void {
    const { canvas } = this;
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
