import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import type { DrawnWorld, RecordedFrame, RecordingRequest, WorldTypes } from '#shared/protocol.ts';
import { currentMoment, type Edit, type Moment } from '#shared/session/session.ts';
import type { Steps } from '#shared/steps.ts';
import type { Timeline } from './timeline.ts';
import { runLog, type Host, type World } from './world.ts';

/** A video dwells on the end of a game for long enough to read who won. */
const ENDING_SECONDS = 3;
/** The lengths of ticks add up inexactly, and a frame that falls on a tick must show that tick. */
const SLACK_SECONDS = 1e-7;

/**
 * Cuts a stretch of history into the frames of a video. It runs copies of the world and of
 * the log, so the timeline is not touched, and nothing that happens to it later reaches the video.
 * The first frame is the first tick at rest, and the last frame the last tick.
 */
export class Recording {
  readonly #request: RecordingRequest;
  readonly #log: readonly Edit[];
  readonly #copy: World<WorldTypes>;
  readonly #now: Moment;
  #frameCount = 0;
  /** When the copy's tick has glided to its end, in the world's time since the first frame. */
  #arrivalSeconds = 0;
  #drawnTick: number | undefined;

  constructor({ kind, keyframes, history }: Timeline, request: RecordingRequest, host: Host) {
    const { tick, edits, snapshot } = keyframes.latestBy(request.fromTick);
    this.#request = request;
    this.#log = [...history.log];
    this.#now = { tick, edits };
    this.#copy = kind.open(snapshot, host, keyframes.start.snapshot);
    if (request.lens !== undefined) this.#copy.look?.(request.lens);
  }

  *nextFrame(): Steps<RecordedFrame> {
    const { pace, framesPerSecond } = this.#request;
    if (this.#frameCount === 0) yield* this.#goToStart();
    const seconds = (this.#frameCount++ * pace) / framesPerSecond;
    while (this.#hasTicksLeft() && this.#arrivalSeconds < seconds - SLACK_SECONDS) {
      yield* this.#step();
    }

    const { activity, ticksPerSecond } = this.#copy.status();
    const sinceArrival = seconds - this.#arrivalSeconds;
    const dwellSeconds = activity === 'over' ? ENDING_SECONDS * pace : 0;
    return {
      tick: this.#now.tick,
      glide: 1 + Math.min(sinceArrival, dwellSeconds) * ticksPerSecond,
      drawn: this.#drawIfNew(),
      isLast: !this.#hasTicksLeft() && sinceArrival >= dwellSeconds - SLACK_SECONDS,
    };
  }

  dispose(): void {
    this.#copy.dispose?.();
  }

  *#goToStart(): Steps<void> {
    const { fromTick } = this.#request;
    const keyframeTick = this.#now.tick;
    for (const { tick } of this.#runTo(fromTick)) {
      yield (tick - keyframeTick) / (fromTick - keyframeTick);
    }
    if (this.#copy.status().activity === 'over') {
      throw new InputError(message('history.overBeforeVideo', this.#now.tick));
    }
  }

  *#step(): Steps<void> {
    const run = this.#runTo(this.#now.tick + 1);
    while (!run.next().done) yield;
    this.#arrivalSeconds += 1 / this.#copy.status().ticksPerSecond;
  }

  /** As on the timeline, a tick includes the edits that were made at it. */
  #runTo(tick: number): Generator<Moment, void, undefined> {
    return runLog(this.#copy, this.#log, this.#now, currentMoment({ tick, log: this.#log }));
  }

  #hasTicksLeft(): boolean {
    return this.#now.tick < this.#request.toTick && this.#copy.status().activity !== 'over';
  }

  #drawIfNew(): DrawnWorld | null {
    if (this.#drawnTick === this.#now.tick) return null;
    this.#drawnTick = this.#now.tick;
    let body = new Uint8Array(0);
    const readouts = this.#copy.draw((byteLength) => (body = new Uint8Array(byteLength)));
    return { readouts, body };
  }
}
