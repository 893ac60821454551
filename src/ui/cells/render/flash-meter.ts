/**
 * Measures flashing as WCAG 2.3.1 defines it, pixel by pixel. It is stricter in two ways: it makes
 * no exception for fine patterns, and it counts pixels that flash out of step with each other.
 */
import type { Size } from '#shared/geometry/points.ts';

/** So many transitions, each opposed to the last, in less than this time. */
export interface Rate {
  transitions: number;
  withinMs: number;
}

/** More than three flashes in a second. No rate may have more transitions. */
export const FLASHING: Rate = { transitions: 7, withinMs: 1000 };

/** The standard's estimate of ten degrees of the visual field, in CSS pixels. */
export const FIELD: Size = { width: 341, height: 256 };
/** The share of such a field that may flash. */
export const ALLOWED_SHARE = 0.25;

/** A general transition changes the relative luminance by this much, to or from one below `BRIGHT`. */
const LUMINANCE_CHANGE = 0.1;
const BRIGHT = 0.8;
/** A red one changes R - G - B by this much, to or from a colour that has this share of red. */
const REDNESS_CHANGE = 20 / 320;
const SATURATED = 0.8;

/** The light that each sRGB level gives, from 0 to 1. */
const LIGHT = Float32Array.from({ length: 256 }, (_, level) => {
  const share = level / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
});

export class FlashMeter {
  readonly #size: Size;
  readonly #general: Transitions;
  readonly #red: Transitions;

  /** `changeShare` is the least change that is a transition, as a share of the standard's. */
  constructor(size: Size, changeShare = 1) {
    this.#size = size;
    this.#general = new Transitions(size.width * size.height, changeShare * LUMINANCE_CHANGE);
    this.#red = new Transitions(size.width * size.height, changeShare * REDNESS_CHANGE);
  }

  /** Takes the next frame, with pixels as a `Bitmap` has them. */
  add(pixels: Int32Array, timeMs: number): void {
    for (let at = 0; at < pixels.length; at++) {
      const red = LIGHT[pixels[at] & 0xff];
      const green = LIGHT[(pixels[at] >> 8) & 0xff];
      const blue = LIGHT[(pixels[at] >> 16) & 0xff];
      const luminance = 0.2126 * red + 0.7152 * green + 0.0722 * blue;
      const isSaturated = red > 0 && red >= SATURATED * (red + green + blue);
      this.#general.add(at, luminance, luminance < BRIGHT, timeMs);
      this.#red.add(at, Math.max(red - green - blue, 0), isSaturated, timeMs);
    }
  }

  /** The next frame is of another view, so the change to it is no transition. */
  cut(): void {
    this.#general.cut();
    this.#red.cut();
  }

  /** The largest share of a field of this size, placed anywhere, that has just flashed at this rate. */
  flashingShare(field: Size, { transitions, withinMs }: Rate, timeMs: number): number {
    const { width, height } = this.#size;
    const [across, down] = [Math.min(field.width, width), Math.min(field.height, height)];
    // For each column, how many are flashing in the field's rows, as it slides down.
    const columns = new Int32Array(width);
    const sinceMs = timeMs - withinMs;
    const flashing = (at: number): number =>
      Number(
        this.#general.timeOf(at, transitions) > sinceMs ||
          this.#red.timeOf(at, transitions) > sinceMs,
      );
    let most = 0;
    for (let row = 0; row < height; row++) {
      for (let column = 0, count = 0; column < width; column++) {
        columns[column] += flashing(row * width + column);
        if (row >= down) columns[column] -= flashing((row - down) * width + column);
        count += columns[column] - (column >= across ? columns[column - across] : 0);
        most = Math.max(most, count);
      }
    }
    return most / (field.width * field.height);
  }
}

const KEPT = FLASHING.transitions;

/** For each pixel, when one quantity has lately swung between a peak and a valley. */
class Transitions {
  readonly #leastChange: number;
  /** The peak or valley that the latest transition has reached so far: NaN before the first frame. */
  readonly #extremes: Float32Array;
  readonly #extremeQualifies: Uint8Array;
  /** 1 after a rise, and -1 after a fall. */
  readonly #directions: Int8Array;
  /** The times of each pixel's latest transitions, the newest first. */
  readonly #timesMs: Float64Array;

  constructor(count: number, leastChange: number) {
    this.#leastChange = leastChange;
    this.#extremes = new Float32Array(count).fill(NaN);
    this.#extremeQualifies = new Uint8Array(count);
    this.#directions = new Int8Array(count);
    this.#timesMs = new Float64Array(count * KEPT).fill(-Infinity);
  }

  /** A change is a transition only if the state at one end or the other `qualifies`. */
  add(at: number, value: number, qualifies: boolean, timeMs: number): void {
    const change = value - this.#extremes[at];
    const goesFurther = change * this.#directions[at] > 0 || Number.isNaN(change);
    if (!goesFurther) {
      if (Math.abs(change) < this.#leastChange) return;
      if (!qualifies && !this.#extremeQualifies[at]) return;
      this.#directions[at] = Math.sign(change);
      this.#noteTime(at, timeMs);
    }
    this.#extremes[at] = value;
    this.#extremeQualifies[at] = Number(qualifies);
  }

  cut(): void {
    this.#extremes.fill(NaN);
  }

  /** When a pixel made its `nth` latest transition, counting from 1. */
  timeOf(at: number, nth: number): number {
    return this.#timesMs[at * KEPT + nth - 1];
  }

  #noteTime(at: number, timeMs: number): void {
    const times = this.#timesMs;
    for (let place = (at + 1) * KEPT - 1; place > at * KEPT; place--)
      times[place] = times[place - 1];
    times[at * KEPT] = timeMs;
  }
}
