/** What a video is to be: its ticks, format and size in pixels, and what can be wrong with it. */
import { message, type Message } from '#messages/message.ts';
import type { Size } from '#shared/geometry/points.ts';
import { MAX_TICK } from '#shared/limits.ts';
import type { RunStatus } from '#shared/protocol.ts';
import type { VideoSubject } from './subject.ts';

interface TickRange {
  fromTick: number;
  toTick: number;
}

export interface Clip extends TickRange {
  /** A multiple of real time. */
  pace: number;
  size: Size;
  format: Format;
}

export interface Format {
  name: 'MP4' | 'WebM' | 'GIF';
  framesPerSecond: number;
  /** The length that is offered at first. */
  usualSeconds: number;
  maxSeconds: number;
}

export interface EncoderOptions {
  /** Opaque, and of one size throughout. */
  canvas: HTMLCanvasElement;
  framesPerSecond: number;
  /** The most that an MP4 or a WebM may use. An encoder uses less where little moves. */
  bitsPerSecond: number;
}

export interface Encoder {
  /** The size of the file so far. */
  byteLength(): number;
  /** Takes what is on the canvas as the next frame. */
  addFrame(): Promise<void> | void;
  /** Takes what is on the canvas as already shown, so that the next frame costs only its changes. */
  skipFrame?(): void;
  finish(): Promise<Blob> | Blob;
  /** Frees what an unfinished file holds. */
  discard?(): Promise<void>;
}

/** Encoders refuse a thin strip, so a picture's shorter side is at least this share of the longer. */
const THINNEST_SHARE = 0.25;

/** The two ranges that the dialog offers: around the tick on show, and from the start. */
export type OfferedRanges = Record<'usual' | 'fromStart', TickRange>;

export function offeredRanges(
  status: Pick<RunStatus, 'tick' | 'firstTick' | 'lastTick' | 'activity'>,
  subject: Pick<VideoSubject, 'ticksPerSecond' | 'isPlayedByHand'>,
  { usualSeconds }: Pick<Format, 'usualSeconds'>,
): OfferedRanges {
  const { tick, firstTick, lastTick, activity } = status;
  const ticks = Math.round(usualSeconds * subject.ticksPerSecond);
  const startingAt = (start: number): TickRange => {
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

/** The limit is on the longer and the shorter side. Both come out even, as H.264 requires. */
export function sizeWithin(limit: Record<'longPx' | 'shortPx', number>, shape: Size): Size {
  const long = Math.max(shape.width, shape.height);
  const short = Math.max(Math.min(shape.width, shape.height), THINNEST_SHARE * long);
  const scale = Math.min(limit.longPx / long, limit.shortPx / short);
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
): Message | undefined {
  const { fromTick, toTick, pace, format } = clip;
  const isTick = (tick: number): boolean =>
    Number.isInteger(tick) && tick >= firstTick && tick <= MAX_TICK;
  if (!isTick(fromTick))
    return message('video.notATick', message('video.from'), firstTick, MAX_TICK);
  if (!isTick(toTick)) return message('video.notATick', message('video.to'), firstTick, MAX_TICK);
  if (toTick <= fromTick) return message('video.reversed', fromTick);

  const mostTicks = Math.floor(format.maxSeconds * pace * ticksPerSecond);
  if (toTick - fromTick <= mostTicks) return undefined;
  return message('video.tooLong', format.name, format.maxSeconds, fromTick + mostTicks);
}
