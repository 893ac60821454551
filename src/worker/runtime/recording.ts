import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import type { DrawnWorld, RecordedFrame, RecordingRequest } from '#shared/protocol.ts';
import type { Edit, Moment } from '#shared/session/session.ts';
import type { Steps } from '#shared/steps.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import { runLog } from './run-log.ts';
import type { Timeline } from './timeline.ts';
import type { Host, World } from './world.ts';

/** A video dwells on the end of a game for long enough to read who won. */
const ENDING_SECONDS = 3;
/** The lengths of ticks add up inexactly, and a frame that falls on a tick must show that tick. */
const SLACK_SECONDS = 1e-7;

/**
 * Cuts a stretch of history into the frames of a video. A twin of the world runs through a copy of
 * the log, so the timeline is not touched, and nothing that happens to it later reaches the video.
 * The first frame is the first tick at rest, and the last frame the last tick.
 */
export class Recording {
  readonly #request: RecordingRequest;
  readonly #log: readonly Edit[];
  readonly #twin: World<WorldTypes>;
  readonly #now: Moment;
  #frameCount = 0;
  /** When the twin's tick has glided to its end, in the world's time since the first frame. */
  #arrivalSeconds = 0;
  #drawnTick: number | undefined;

  constructor({ kind, keyframes, history }: Timeline, request: RecordingRequest, host: Host) {
    const { tick, edits, snapshot } = keyframes.latestBy(request.fromTick);
    this.#request = request;
    this.#log = [...history.log];
    this.#now = { tick, edits };
    this.#twin = kind.open(snapshot, host, keyframes.start.snapshot);
    if (request.lens !== undefined) this.#twin.look?.(request.lens);
  }

  *nextFrame(): Steps<RecordedFrame> {
    const { pace, framesPerSecond } = this.#request;
    if (this.#frameCount === 0) yield* this.#goToStart();
    const seconds = (this.#frameCount++ * pace) / framesPerSecond;
    while (this.#hasTicksLeft() && this.#arrivalSeconds < seconds - SLACK_SECONDS) {
      yield* this.#step();
    }

    const { activity, ticksPerSecond } = this.#twin.status();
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
    this.#twin.dispose?.();
  }

  *#goToStart(): Steps<void> {
    const { fromTick } = this.#request;
    const keyframeTick = this.#now.tick;
    for (const { tick } of this.#runTo(fromTick)) {
      yield (tick - keyframeTick) / (fromTick - keyframeTick);
    }
    if (this.#twin.status().activity === 'over') {
      throw new InputError(message('history.overBeforeVideo', this.#now.tick));
    }
  }

  *#step(): Steps<void> {
    const run = this.#runTo(this.#now.tick + 1);
    while (!run.next().done) yield;
    this.#arrivalSeconds += 1 / this.#twin.status().ticksPerSecond;
  }

  /** As on the timeline, a tick includes the edits that were made at it. */
  #runTo(tick: number): Generator<Moment, void, undefined> {
    let { edits } = this.#now;
    while (edits < this.#log.length && this.#log[edits].tick <= tick) edits++;
    return runLog(this.#twin, this.#log, this.#now, { tick, edits });
  }

  #hasTicksLeft(): boolean {
    return this.#now.tick < this.#request.toTick && this.#twin.status().activity !== 'over';
  }

  #drawIfNew(): DrawnWorld | null {
    if (this.#drawnTick === this.#now.tick) return null;
    this.#drawnTick = this.#now.tick;
    let body = new Uint8Array(0);
    const readouts = this.#twin.draw((byteLength) => (body = new Uint8Array(byteLength)));
    return { readouts, body };
  }
}
