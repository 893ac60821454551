import type { Coords } from '#shared/geometry/points.ts';

/** A view that can be moved. Pixels are CSS pixels, from the top left of its element. */
interface Movable {
  panBy(dxPx: number, dyPx: number): void;
  /** Keeps what is under `pixel` where it is. */
  zoomAt(pixel: Coords, factor: number): void;
}

/** One pointer pans a view, two pinch it, and the wheel zooms it. */
export class PanZoom {
  /** Where each pointer that is down was last followed to. */
  readonly down = new Map<number, Coords>();
  readonly #element: HTMLElement;
  readonly #view: Movable;

  constructor(element: HTMLElement, view: Movable) {
    this.#element = element;
    this.#view = view;
    element.addEventListener('pointerdown', (event) => {
      element.setPointerCapture(event.pointerId);
      this.down.set(event.pointerId, this.pixelOf(event));
    });
    for (const type of ['pointerup', 'pointercancel'] as const) {
      element.addEventListener(type, ({ pointerId }) => this.down.delete(pointerId));
    }
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      view.zoomAt(this.pixelOf(event), wheelZoom(event));
    };
    element.addEventListener('wheel', onWheel, { passive: false });
  }

  pixelOf({ clientX, clientY }: MouseEvent): Coords {
    const { left, top } = this.#element.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** Call with each move that should steer the view: what is under each pointer stays under it. */
  follow(event: PointerEvent): void {
    const from = this.down.get(event.pointerId);
    if (!from) return;
    const to = this.pixelOf(event);
    this.down.set(event.pointerId, to);
    const other = [...this.down].find(([id]) => id !== event.pointerId)?.[1];
    const share = other ? 0.5 : 1;
    this.#view.panBy((to.x - from.x) * share, (to.y - from.y) * share);
    if (!other) return;
    const gap = ({ x, y }: Coords): number => Math.max(Math.hypot(x - other.x, y - other.y), 1);
    this.#view.zoomAt({ x: (to.x + other.x) / 2, y: (to.y + other.y) / 2 }, gap(to) / gap(from));
  }
}

/** What one notch of a wheel scrolls, by `deltaMode`: pixels, lines or pages. */
const DELTA_PER_NOTCH = [100, 3, 1];
/** Zooms are natural logarithms here, so that they add up. A notch is a factor of 1.22. */
const ZOOM_PER_NOTCH = 0.2;
/** A touchpad's pinch arrives as a wheel with Ctrl held, in much smaller steps. */
const PINCH_GAIN = 5;

/**
 * The factor by which a wheel event zooms in. Nothing tells a pinch from Ctrl and a real wheel but
 * the size of its steps, so a step is enlarged only up to that of a notch.
 */
export function wheelZoom(event: Pick<WheelEvent, 'deltaMode' | 'deltaY' | 'ctrlKey'>): number {
  const notches = Math.abs(event.deltaY) / DELTA_PER_NOTCH[event.deltaMode];
  const pinched = event.ctrlKey ? Math.min(PINCH_GAIN * notches, 1) : 0;
  return Math.exp(-Math.sign(event.deltaY) * ZOOM_PER_NOTCH * Math.max(notches, pinched));
}
