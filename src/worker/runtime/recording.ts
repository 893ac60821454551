import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import type { DrawnWorld, RecordedFrame, RecordingRequest } from '#shared/protocol.ts';
import { currentMoment, type Moment } from '#shared/session/session.ts';
import type { Steps } from '#shared/steps.ts';
import type { Timeline } from './timeline.ts';
import { runLog, type Host } from './world.ts';

/** A video dwells on the end of a game for long enough to read who won. */
const ENDING_SECONDS = 3;
/** The lengths of ticks add up inexactly, and a frame that falls on a tick must show that tick. */
const SLACK_SECONDS = 1e-7;

export interface Recording {
  nextFrame(): Steps<RecordedFrame>;
  dispose(): void;
}

/**
 * Cuts a stretch of history into the frames of a video. It runs copies of the world and of
 * the log, so the timeline is not touched, and nothing that happens to it later reaches the video.
 * The first frame is the first tick at rest, and the last frame the last tick.
 */
export function startRecording(
  timeline: Timeline,
  request: RecordingRequest,
  host: Host,
): Recording {
  const { fromTick, toTick, pace, framesPerSecond, lens } = request;
  const { snapshot, tick: keyframeTick, edits } = timeline.keyframes.latestBy(fromTick);
  const log = [...timeline.history.log];
  const now = { tick: keyframeTick, edits };
  const copy = timeline.kind.open(snapshot, host, timeline.keyframes.start.snapshot);
  if (lens !== undefined) copy.look?.(lens);

  let frameCount = 0;
  /** When the copy's tick has glided to its end, in the world's time since the first frame. */
  let arrivalSeconds = 0;
  let drawnTick: number | undefined;

  const isOver = (): boolean => copy.status().activity === 'over';
  const hasTicksLeft = (): boolean => now.tick < toTick && !isOver();
  /** As on the timeline, a tick includes the edits that were made at it. */
  const runTo = (tick: number): Generator<Moment> =>
    runLog(copy, log, now, currentMoment({ tick, log }));

  function drawIfNew(): DrawnWorld | null {
    if (drawnTick === now.tick) return null;
    drawnTick = now.tick;
    let body = new Uint8Array(0);
    const readouts = copy.draw((byteLength) => (body = new Uint8Array(byteLength)));
    return { readouts, body };
  }

  function* nextFrame(): Steps<RecordedFrame> {
    if (frameCount === 0) {
      for (const { tick } of runTo(fromTick))
        yield (tick - keyframeTick) / (fromTick - keyframeTick);
      if (isOver()) throw new InputError(message('history.overBeforeVideo', now.tick));
    }
    const seconds = (frameCount++ * pace) / framesPerSecond;
    while (hasTicksLeft() && arrivalSeconds < seconds - SLACK_SECONDS) {
      const run = runTo(now.tick + 1);
      while (!run.next().done) yield;
      arrivalSeconds += 1 / copy.status().ticksPerSecond;
    }

    const sinceArrival = seconds - arrivalSeconds;
    const dwellSeconds = isOver() ? ENDING_SECONDS * pace : 0;
    return {
      tick: now.tick,
      glide: 1 + Math.min(sinceArrival, dwellSeconds) * copy.status().ticksPerSecond,
      drawn: drawIfNew(),
      isLast: !hasTicksLeft() && sinceArrival >= dwellSeconds - SLACK_SECONDS,
    };
  }

  return { nextFrame, dispose: () => copy.dispose?.() };
}
