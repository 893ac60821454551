import { distance, type Point } from '#shared/cells/shapes.ts';
import { wheelZoom } from '#ui/kit/index.ts';
import type { Viewport } from './viewport.ts';

/** What a tool does between a press and its release. Points are in the world. */
export interface Gesture {
  /** Called with the pressed point, then on each move. Without it, dragging pans the view. */
  drag?(to: Point): void;
  /** Not called when the press turns into a pan or a pinch before any `drag`. */
  release?(): void;
  /** Called in that case instead. */
  cancel?(): void;
}

/** A press that strays less than this is a click. */
const CLICK_SLOP_PX = 5;

/** Turns mice, pens and fingers into pans, zooms and the gestures of the chosen tool. */
export class Pointers {
  /** Where a mouse or pen is on the screen, if it is over the world. */
  hover: Point | undefined;
  readonly #viewport: Viewport;
  readonly #press: (at: Point) => Gesture;
  readonly #down = new Map<number, Point>();
  #pressed: { gesture: Gesture; pixel: Point; at: Point; dragging: boolean } | undefined;

  constructor(viewport: Viewport, press: (at: Point) => Gesture) {
    this.#viewport = viewport;
    this.#press = press;
    const { element } = viewport;
    element.addEventListener('pointerdown', (event) => this.#onDown(event));
    element.addEventListener('pointermove', (event) => this.#onMove(event));
    element.addEventListener('pointerup', (event) => this.#onUp(event));
    element.addEventListener('pointercancel', (event) => {
      this.#abandon();
      this.#down.delete(event.pointerId);
    });
    element.addEventListener('pointerleave', () => this.#hoverAt(undefined));
    element.addEventListener('wheel', (event) => this.#onWheel(event), { passive: false });
    // A tap may open the panel, and its click would then press whatever has slid under the finger.
    element.addEventListener('touchend', (event) => {
      if (event.cancelable) event.preventDefault();
    });
    element.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  get isDown(): boolean {
    return this.#down.size > 0;
  }

  /** Without a mouse over the world, keys aim at the middle of the view, and drag by panning. */
  pressAtFocus(): void {
    const { camera } = this.#viewport;
    this.#abandon();
    this.#pressAt(this.hover ?? camera.focus());
    this.#startDrag();
  }

  dragToFocus(): void {
    const { camera } = this.#viewport;
    if (!this.isDown) this.#pressed?.gesture.drag?.(camera.toWorld(this.hover ?? camera.focus()));
  }

  release(): void {
    this.#startDrag();
    this.#pressed?.gesture.release?.();
    this.#pressed = undefined;
    this.#viewport.refreshOverlay();
  }

  #pressAt(pixel: Point): void {
    const at = this.#viewport.camera.toWorld(pixel);
    this.#pressed = { gesture: this.#press(at), pixel, at, dragging: false };
  }

  #onDown(event: PointerEvent): void {
    // Leaving a field commits it, which must come before the tool reads its settings.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const pixel = this.#pixelOf(event);
    this.#viewport.element.setPointerCapture(event.pointerId);
    this.#down.set(event.pointerId, pixel);
    this.#abandon();
    if (this.#down.size > 1 || event.button !== 0 || event.shiftKey) return;

    this.#pressAt(pixel);
    // A finger may be the first of a pinch, so it leaves no mark until it moves or lifts.
    if (event.pointerType !== 'touch') this.#startDrag();
  }

  #onMove(event: PointerEvent): void {
    const pixel = this.#pixelOf(event);
    const before = this.#down.get(event.pointerId);
    const pressed = this.#pressed;
    const isPan = before !== undefined && !pressed;
    this.#hoverAt(event.pointerType === 'touch' || isPan ? undefined : pixel);
    if (!before) return;
    if (pressed && !pressed.dragging && distance(pixel, pressed.pixel) < CLICK_SLOP_PX) return;

    this.#down.set(event.pointerId, pixel);
    if (pressed?.gesture.drag) {
      this.#startDrag();
      pressed.gesture.drag(this.#viewport.camera.toWorld(pixel));
    } else {
      this.#abandon();
      const other = [...this.#down].find(([id]) => id !== event.pointerId)?.[1];
      this.#steer(before, pixel, other);
    }
  }

  #onUp(event: PointerEvent): void {
    this.#down.delete(event.pointerId);
    this.release();
  }

  #onWheel(event: WheelEvent): void {
    event.preventDefault();
    this.#viewport.camera.zoomAt(this.#pixelOf(event), wheelZoom(event));
  }

  /** Keeps the world under the pointer that moved, and under the `other` finger if there is one. */
  #steer(from: Point, to: Point, other: Point | undefined): void {
    const { camera } = this.#viewport;
    const share = other ? 0.5 : 1;
    camera.panBy((to.x - from.x) * share, (to.y - from.y) * share);
    if (!other) return;
    const middle = { x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 };
    camera.zoomAt(middle, Math.max(distance(to, other), 1) / Math.max(distance(from, other), 1));
  }

  #startDrag(): void {
    const pressed = this.#pressed;
    if (!pressed?.gesture.drag || pressed.dragging) return;
    pressed.dragging = true;
    pressed.gesture.drag(pressed.at);
  }

  #abandon(): void {
    if (this.#pressed?.dragging) this.#pressed.gesture.release?.();
    else this.#pressed?.gesture.cancel?.();
    this.#pressed = undefined;
  }

  #hoverAt(pixel: Point | undefined): void {
    this.hover = pixel;
    this.#viewport.refreshOverlay();
  }

  #pixelOf({ clientX, clientY }: MouseEvent): Point {
    const { left, top } = this.#viewport.element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }
}
