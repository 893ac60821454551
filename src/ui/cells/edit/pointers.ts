import { distance, type Point } from '#shared/cells/shapes.ts';
import type { Viewport } from '../viewport/viewport.ts';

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

/** Gives a mouse, a pen or a finger to the chosen tool, or else lets it pan and zoom. */
export class Pointers {
  /** Where a mouse or pen is on the screen, if it is over the world. */
  hover: Point | undefined;
  readonly #viewport: Viewport;
  readonly #press: (at: Point) => Gesture;
  #pressed: { gesture: Gesture; pixel: Point; at: Point; dragging: boolean } | undefined;

  constructor(viewport: Viewport, press: (at: Point) => Gesture) {
    this.#viewport = viewport;
    this.#press = press;
    const { element } = viewport;
    element.addEventListener('pointerdown', (event) => this.#onDown(event));
    element.addEventListener('pointermove', (event) => this.#onMove(event));
    element.addEventListener('pointerup', () => this.release());
    element.addEventListener('pointercancel', () => this.#abandon());
    element.addEventListener('pointerleave', () => this.#hoverAt(undefined));
    // A tap may open the panel, and its click would then press whatever has slid under the finger.
    element.addEventListener('touchend', (event) => {
      if (event.cancelable) event.preventDefault();
    });
    element.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  /** Without a mouse over the world, keys aim at the middle of the view, and drag by panning. */
  pressAtFocus(): void {
    this.#abandon();
    this.#pressAt(this.hover ?? this.#viewport.camera.focus());
    this.#startDrag();
  }

  dragToFocus(): void {
    const { camera, isHeld } = this.#viewport;
    if (!isHeld) this.#pressed?.gesture.drag?.(camera.toWorld(this.hover ?? camera.focus()));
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
    const { panZoom } = this.#viewport;
    this.#abandon();
    if (panZoom.down.size > 1 || event.button !== 0 || event.shiftKey) return;

    this.#pressAt(panZoom.pixelOf(event));
    // A finger may be the first of a pinch, so it leaves no mark until it moves or lifts.
    if (event.pointerType !== 'touch') this.#startDrag();
  }

  #onMove(event: PointerEvent): void {
    const { camera, panZoom } = this.#viewport;
    const pixel = panZoom.pixelOf(event);
    const isDown = panZoom.down.has(event.pointerId);
    const pressed = this.#pressed;
    const isPan = isDown && !pressed;
    this.#hoverAt(event.pointerType === 'touch' || isPan ? undefined : pixel);
    if (!isDown) return;
    if (pressed && !pressed.dragging && distance(pixel, pressed.pixel) < CLICK_SLOP_PX) return;

    if (pressed?.gesture.drag) {
      // If a second finger comes, the pinch starts from here.
      panZoom.down.set(event.pointerId, pixel);
      this.#startDrag();
      pressed.gesture.drag(camera.toWorld(pixel));
    } else {
      this.#abandon();
      panZoom.follow(event);
    }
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
}
