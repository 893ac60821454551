/** A finger that strays further than this is dragging, not tapping. */
const TAP_SLOP_PX = 12;

/**
 * Browsers make no click of a tap while another finger is down, which in a game one nearly always
 * is. This makes that click, until `signal` aborts.
 */
export function clickOnSecondFinger(signal: AbortSignal): void {
  /** The fingers that may yet be taps, each as it came down. */
  const taps = new Map<number, Touch>();
  let isMultiTouch = false;

  function start({ touches, changedTouches }: TouchEvent): void {
    isMultiTouch = touches.length > 1;
    for (const touch of changedTouches) taps.set(touch.identifier, touch);
  }

  function move({ changedTouches }: TouchEvent): void {
    for (const { identifier, clientX, clientY } of changedTouches) {
      const from = taps.get(identifier);
      const strayedPx = from ? Math.hypot(clientX - from.clientX, clientY - from.clientY) : 0;
      if (strayedPx > TAP_SLOP_PX) taps.delete(identifier);
    }
  }

  function end(event: TouchEvent): void {
    for (const { identifier, target, clientX, clientY } of event.changedTouches) {
      if (!taps.delete(identifier) || !isMultiTouch) continue;
      // So that a browser which does make the click does not make a second.
      if (event.cancelable) event.preventDefault();
      const click = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
      target.dispatchEvent(new MouseEvent('click', click));
    }
  }

  addEventListener('touchstart', start, { signal });
  addEventListener('touchmove', move, { signal });
  addEventListener('touchend', end, { signal });
}
