/** What a view needs to draw: animation frames, a canvas, the theme's colours and smooth motion. */
import { ifAllowed } from './browser.ts';
import { element, watchSize } from './dom.ts';

let draw: ((nowMs: number) => void) | undefined;
let isRequested = false;

/** Starts the page's one animation loop, which runs only while something keeps calling `requestFrame`. */
export function startAnimation(onFrame: (nowMs: number) => void): void {
  draw = onFrame;
  watchPixelRatio();
  motionSetting().query.addEventListener('change', requestFrame);
  requestFrame();
}

/** Call when the picture may have changed, and from each frame of a motion that has not ended. */
export function requestFrame(): void {
  if (isRequested || !draw) return;
  isRequested = true;
  requestAnimationFrame((nowMs) => {
    isRequested = false;
    draw?.(nowMs);
  });
}

/** Moving the window to another screen changes the ratio, and the size of no element. */
function watchPixelRatio(): void {
  const onChange = (): void => {
    watchPixelRatio();
    requestFrame();
  };
  const current = matchMedia(`(resolution: ${devicePixelRatio}dppx)`);
  current.addEventListener('change', onChange, { once: true });
}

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
  watchSize(canvas, options.signal, () => {
    boxChanged = true;
    requestFrame();
  });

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

type Token =
  | 'red'
  | 'green'
  | 'blue'
  | 'yellow'
  | 'stage'
  | 'field'
  | 'surface'
  | 'line'
  | 'line-strong'
  | 'text'
  | 'muted'
  | 'danger'
  | 'font'
  | 'smallest';

/** A value from `styles/tokens.css`, for drawing on a canvas. Read it once, not on every frame. */
export function token(name: Token): string {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

/** A colour token's red, green and blue, from 0 to 255. */
export function tokenRgb(name: Exclude<Token, 'font' | 'smallest'>): [number, number, number] {
  const packed = parseInt(token(name).slice(1), 16);
  return [packed >> 16, (packed >> 8) & 255, packed & 255];
}

const FULL_MOTION_KEY = 'rgby-full-motion';

/** The system may ask for reduced motion, and the user may overrule that for this page. */
let motion: { query: MediaQueryList; isOverruled: boolean } | undefined;

function motionSetting(): NonNullable<typeof motion> {
  return (motion ??= {
    query: matchMedia('(prefers-reduced-motion: reduce)'),
    isOverruled: ifAllowed(() => localStorage.getItem(FULL_MOTION_KEY)) === 'true',
  });
}

export function systemReducesMotion(): boolean {
  return motionSetting().query.matches;
}

/** Cheap enough for every frame, and follows the setting as it changes. */
export function prefersReducedMotion(): boolean {
  return systemReducesMotion() && !motionSetting().isOverruled;
}

export function setFullMotion(isFull: boolean): void {
  motionSetting().isOverruled = isFull;
  requestFrame();
  ifAllowed(() => localStorage.setItem(FULL_MOTION_KEY, String(isFull)));
}

/** A step is first seen on the animation frame after it ran, so about this late at most. */
const MAX_LATENESS_MS = 25;

/**
 * How far the picture has glided through the latest step. Steps come at even intervals but are seen
 * at uneven ones, so each glide starts when the last one ended, not when its step was first seen.
 */
export class StepClock {
  #tick = NaN;
  #startMs = -Infinity;
  #lengthMs = 0;

  /**
   * From 0 to 1. It is 1 at once after anything but a single step forward, and for the rest of a
   * step once `stepMs` has been 0.
   */
  progress(tick: number, stepMs: number, nowMs: number): number {
    if (tick !== this.#tick) {
      const dueMs = this.#startMs + stepMs;
      const isOnBeat = dueMs >= nowMs - MAX_LATENESS_MS;
      this.#startMs = isOnBeat ? Math.min(dueMs, nowMs) : nowMs;
      this.#lengthMs = tick === this.#tick + 1 ? stepMs : 0;
      this.#tick = tick;
    }
    if (stepMs === 0) this.#lengthMs = 0;
    return this.#lengthMs > 0 ? Math.min((nowMs - this.#startMs) / this.#lengthMs, 1) : 1;
  }
}
