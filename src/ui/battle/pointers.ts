import { Location } from '#shared/geometry/index.ts';
import { wheelZoom, type TrackedCanvas } from '#ui/kit/index.ts';
import type { Camera } from './camera.ts';

/** A press that strays further than this is a drag, not a click. */
const CLICK_SLOP_PX = 8;
/** However small the squares are, a click this near to a unit is on it. */
const LEAST_REACH_PX = 14;

/** Gets a point of the field, and how many squares from it a unit may be. */
export type PickHandler = (point: Location, reach: number) => void;

/** One pointer drags or picks, two fingers pinch, and the wheel zooms. */
export function watchPointers(canvas: TrackedCanvas, camera: Camera, onPick: PickHandler): void {
  const { element } = canvas;
  /** Where each pointer that is down was last seen, in the canvas's own pixels. */
  const down = new Map<number, Location>();
  let pressedAt = new Location(0, 0);
  let isClick = true;

  const pixelOf = ({ offsetX, offsetY }: MouseEvent): Location =>
    new Location(offsetX, offsetY).multiply(canvas.pixelRatio);

  /** Keeps the field under the finger that moved, and under the `other` if there is one. */
  function follow(from: Location, to: Location, other: Location | undefined): void {
    if (other) {
      const factor = Math.max(1, to.distance(other)) / Math.max(1, from.distance(other));
      camera.zoomBy(factor, { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 });
    }
    const share = other ? 0.5 : 1;
    camera.drag(share * (to.x - from.x), share * (to.y - from.y));
  }

  element.addEventListener('pointerdown', (event) => {
    element.setPointerCapture(event.pointerId);
    pressedAt = pixelOf(event);
    down.set(event.pointerId, pressedAt);
    isClick = down.size === 1;
  });
  element.addEventListener('pointermove', (event) => {
    const from = down.get(event.pointerId);
    if (!from) return;
    const to = pixelOf(event);
    down.set(event.pointerId, to);
    isClick &&= to.distance(pressedAt) <= CLICK_SLOP_PX * canvas.pixelRatio;
    follow(from, to, [...down].find(([id]) => id !== event.pointerId)?.[1]);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    element.addEventListener(type, ({ pointerId }) => down.delete(pointerId));
  }
  element.addEventListener('click', (event) => {
    const reach = Math.max(0.5, (LEAST_REACH_PX * canvas.pixelRatio) / camera.squarePx);
    if (isClick) onPick(camera.toField(pixelOf(event)), reach);
  });
  const zoomByWheel = (event: WheelEvent): void => {
    event.preventDefault();
    camera.zoomBy(wheelZoom(event), pixelOf(event));
  };
  element.addEventListener('wheel', zoomByWheel, { passive: false });
}
