import type { Direction } from '#shared/snake/types.ts';

const SWIPE_PX = 24;

/**
 * Reports a swipe as soon as it is long enough, and again at each bend, without lifting the finger.
 * It may start on a button in the target, which is then not pressed.
 */
export function watchSwipes(target: HTMLElement, onSwipe: (direction: Direction) => void): void {
  let from: { x: number; y: number; direction?: Direction } | undefined;

  target.addEventListener('pointerdown', ({ clientX: x, clientY: y, isPrimary }) => {
    if (isPrimary) from = { x, y };
  });
  target.addEventListener('pointermove', (event) => {
    const { clientX: x, clientY: y } = event;
    if (!event.isPrimary) return;
    if (event.buttons === 0) from = undefined;
    const direction = from && directionOf(x - from.x, y - from.y);
    if (!direction) return;
    // Capturing any sooner would take the click from a button that was only tapped.
    target.setPointerCapture(event.pointerId);
    if (direction !== from?.direction) onSwipe(direction);
    from = { x, y, direction };
  });
}

function directionOf(rightPx: number, downPx: number): Direction | undefined {
  if (Math.max(Math.abs(rightPx), Math.abs(downPx)) < SWIPE_PX) return undefined;
  if (Math.abs(rightPx) > Math.abs(downPx)) return rightPx > 0 ? 'right' : 'left';
  return downPx > 0 ? 'down' : 'up';
}
