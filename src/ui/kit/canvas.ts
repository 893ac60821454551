import { requestFrame } from './animation.ts';
import { element } from './element.ts';

export interface TrackedCanvas {
  readonly element: HTMLCanvasElement;
  /** The size in CSS pixels, which is 0 until the canvas is on the page. */
  readonly widthPx: number;
  readonly heightPx: number;
  /** The canvas's own pixels per CSS pixel. */
  readonly pixelRatio: number;
  /**
   * Call before drawing: gives the canvas as many pixels as its box has. True if that changed its
   * size, which also clears it. Resizing here rather than in an observer shows no blank frame.
   */
  resize(): boolean;
}

/** A focusable canvas that fills its positioned parent. It is watched until `signal` aborts. */
export function trackedCanvas(options: {
  label: string;
  signal: AbortSignal;
  maxPixelRatio?: number;
}): TrackedCanvas {
  const attributes = { class: 'fill', role: 'img', 'aria-label': options.label, tabindex: 0 };
  const canvas = element('canvas', attributes);
  let boxChanged = true;
  const observer = new ResizeObserver(() => {
    boxChanged = true;
    requestFrame();
  });
  observer.observe(canvas);
  options.signal.addEventListener('abort', () => observer.disconnect());

  const tracked = { element: canvas, widthPx: 0, heightPx: 0, pixelRatio: 1, resize };

  function resize(): boolean {
    const pixelRatio = Math.min(devicePixelRatio, options.maxPixelRatio ?? Infinity);
    const sameRatio = pixelRatio === tracked.pixelRatio;
    if (!boxChanged && sameRatio && tracked.widthPx > 0) return false;
    boxChanged = false;
    const { clientWidth: widthPx, clientHeight: heightPx } = canvas;
    if (sameRatio && widthPx === tracked.widthPx && heightPx === tracked.heightPx) return false;
    Object.assign(tracked, { widthPx, heightPx, pixelRatio });
    canvas.width = Math.max(1, Math.round(widthPx * pixelRatio));
    canvas.height = Math.max(1, Math.round(heightPx * pixelRatio));
    return true;
  }
  return tracked;
}
