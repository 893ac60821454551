import { FIELD, FlashMeter } from '../flash-meter.ts';

/** WCAG 2.3.1 allows three flashes in a second, which are six transitions. */
const WCAG = { transitions: 7, changeShare: 1 };

/**
 * The largest share of a field that ever flashes by the standard, in frames of `{ pixels, timeMs }`.
 * Their pixels were taken `pitchPx` apart.
 */
export function worstFlashing(frames, size, pitchPx) {
  const meter = new FlashMeter(size, WCAG);
  const field = {
    width: Math.round(FIELD.width / pitchPx),
    height: Math.round(FIELD.height / pitchPx),
  };
  let worst = 0;
  for (const { pixels, timeMs } of frames) {
    meter.add(pixels, timeMs);
    worst = Math.max(worst, meter.flashingShare(field, timeMs));
  }
  return worst;
}
