import type { Direction } from '#shared/snake/types.ts';

const SWIPE_PX = 24;

/**
 * Reports a swipe as soon as it is long enough, and again at each bend, without lifting the finger.
 */
export function watchSwipes(target: HTMLElement, onSwipe: (direction: Direction) => void): void {
  let from: { x: number; y: number; direction?: Direction } | undefined;

  target.addEventListener('pointerdown', (event) => {
    from = { x: event.clientX, y: event.clientY };
    target.setPointerCapture(event.pointerId);
  });
  target.addEventListener('lostpointercapture', () => (from = undefined));
  target.addEventListener('pointermove', ({ clientX: x, clientY: y, isPrimary }) => {
    if (!from || !isPrimary) return;
    const direction = directionOf(x - from.x, y - from.y);
    if (!direction) return;
    if (direction !== from.direction) onSwipe(direction);
    from = { x, y, direction };
  });
}

function directionOf(rightPx: number, downPx: number): Direction | undefined {
  if (Math.max(Math.abs(rightPx), Math.abs(downPx)) < SWIPE_PX) return undefined;
  if (Math.abs(rightPx) > Math.abs(downPx)) return rightPx > 0 ? 'right' : 'left';
  return downPx > 0 ? 'down' : 'up';
}
