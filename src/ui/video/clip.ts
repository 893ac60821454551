/** What a video is to be: its defaults, its size in pixels, and what can be wrong with it. */
import type { Size } from '#shared/geometry/index.ts';
import { MAX_TICK } from '#shared/limits.ts';
import type { RunStatus } from '#shared/protocol.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import type { Format } from './formats.ts';
import type { VideoSubject } from './subject.ts';

interface Stretch {
  fromTick: number;
  toTick: number;
}

export interface Clip extends Stretch {
  /** A multiple of real time. */
  pace: number;
  size: Size;
  format: Format;
}

/** The most pixels on a picture's longer and shorter sides, whichever way up it is. */
export interface SizeLimit {
  longPx: number;
  shortPx: number;
}

/** Encoders refuse a thin strip, so a picture's shorter side is at least this share of the longer. */
const THINNEST_SHARE = 0.25;

/** The stretches that are offered: the one that is thought most wanted, and the one from the start. */
export interface Stretches {
  usual: Stretch;
  fromStart: Stretch;
}

export function offeredStretches(
  status: Pick<RunStatus, 'tick' | 'firstTick' | 'lastTick' | 'activity'>,
  subject: Pick<VideoSubject<WorldTypes>, 'ticksPerSecond' | 'isPlayedByHand'>,
  { usualSeconds }: Pick<Format, 'usualSeconds'>,
): Stretches {
  const { tick, firstTick, lastTick, activity } = status;
  const ticks = Math.round(usualSeconds * subject.ticksPerSecond);
  const startingAt = (start: number): Stretch => {
    const fromTick = Math.max(firstTick, Math.min(start, MAX_TICK - ticks));
    return { fromTick, toTick: fromTick + ticks };
  };

  const endsWithHistory = (activity === 'over' || subject.isPlayedByHand) && lastTick > firstTick;
  if (endsWithHistory) {
    const { fromTick, toTick } = startingAt(Math.min(tick, lastTick - ticks));
    return {
      usual: { fromTick, toTick: Math.min(toTick, lastTick) },
      fromStart: { fromTick: firstTick, toTick: lastTick },
    };
  }
  const fromStart = startingAt(firstTick);
  if (activity === 'frozen') return { usual: fromStart, fromStart };
  // At the end of the history, it shows both the latest edits and what comes of them.
  return { usual: startingAt(tick < lastTick ? tick : tick - Math.round(ticks / 2)), fromStart };
}

/** Both sides are even, as H.264 requires. */
export function sizeWithin({ longPx, shortPx }: SizeLimit, shape: Size): Size {
  const long = Math.max(shape.width, shape.height);
  const short = Math.max(Math.min(shape.width, shape.height), THINNEST_SHARE * long);
  const scale = Math.min(longPx / long, shortPx / short);
  const inPixels = (side: number): number => 2 * Math.round((Math.max(side, short) * scale) / 2);
  return { width: inPixels(shape.width), height: inPixels(shape.height) };
}

export function secondsOf({ fromTick, toTick, pace }: Clip, ticksPerSecond: number): number {
  return (toTick - fromTick) / (pace * ticksPerSecond);
}

/** Why a clip cannot be recorded, if it cannot. */
export function clipFault(
  clip: Clip,
  firstTick: number,
  ticksPerSecond: number,
): string | undefined {
  const { fromTick, toTick, pace, format } = clip;
  const isTick = (tick: number): boolean =>
    Number.isInteger(tick) && tick >= firstTick && tick <= MAX_TICK;
  const range = `a whole number from ${firstTick} up to ${MAX_TICK.toLocaleString('en')}`;
  if (!isTick(fromTick)) return `From tick must be ${range}.`;
  if (!isTick(toTick)) return `To tick must be ${range}.`;
  if (toTick <= fromTick) return `To tick must come after From tick, which is ${fromTick}.`;

  const mostTicks = Math.floor(format.maxSeconds * pace * ticksPerSecond);
  if (toTick - fromTick <= mostTicks) return undefined;
  return (
    `As ${format.name}, a video lasts at most ${format.maxSeconds} seconds. ` +
    `End it by tick ${fromTick + mostTicks}, or change the speed or the format.`
  );
}
