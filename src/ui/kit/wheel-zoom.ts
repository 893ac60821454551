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
