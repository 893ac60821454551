import { FIELD, FLASHING, FlashMeter } from '../flash-meter.ts';

/**
 * The largest share of a field that ever flashes by the standard, in frames of `{ pixels, timeMs }`.
 * Their pixels were taken `pitchPx` apart.
 */
export function worstFlashing(frames, size, pitchPx) {
  const meter = new FlashMeter(size);
  const field = {
    width: Math.round(FIELD.width / pitchPx),
    height: Math.round(FIELD.height / pitchPx),
  };
  let worst = 0;
  for (const { pixels, timeMs } of frames) {
    meter.add(pixels, timeMs);
    worst = Math.max(worst, meter.flashingShare(field, FLASHING, timeMs));
  }
  return worst;
}
