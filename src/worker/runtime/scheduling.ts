/** How calls, long jobs and saves share the worker's one thread with the ticks. */
import type { Steps } from '#shared/steps.ts';
import { SPARE_MS, type Pace } from './pace.ts';

/** Time, as a host supplies it. */
export interface Clock {
  nowMs(): number;
  /**
   * Calls back after a delay, and returns a way to cancel. With no delay it must not be throttled,
   * and must still let waiting messages in first.
   */
  schedule(callback: () => void, delayMs: number): () => void;
}

/**
 * Runs calls strictly in order. A call that finds the queue idle runs at once; one that returns a
 * promise, as a seek does, holds up those behind it until that settles.
 */
export class CommandQueue {
  readonly #clock: Clock;
  readonly #waiting: (() => void)[] = [];
  #isBusy = false;

  constructor(clock: Clock) {
    this.#clock = clock;
  }

  async run<Value>(call: () => Value | Promise<Value>): Promise<Value> {
    if (this.#isBusy) await new Promise<void>((start) => this.#waiting.push(start));
    this.#isBusy = true;
    try {
      const outcome = call();
      return outcome instanceof Promise ? await outcome : outcome;
    } finally {
      const next = this.#waiting.shift();
      // It yields to the host first, so that each reply is sent before the next call runs.
      if (next) this.#clock.schedule(next, 0);
      else this.#isBusy = false;
    }
  }
}

/** Takes at least one step, and then more until `endMs`. Returns the last. */
export function runSlice<Value>(
  steps: Steps<Value>,
  clock: Clock,
  endMs: number,
): ReturnType<Steps<Value>['next']> {
  let step = steps.next();
  while (!step.done && clock.nowMs() < endMs) step = steps.next();
  return step;
}

/** A chore's slice runs until this many mean ticks after the last frame... */
const MEAN_TICKS_IN_GAP = 1.4;
/** ...but for at least this long. */
const LEAST_SLICE_MS = 8;
/** A chore runs after this many ticks, even if each of them had upkeep. */
const MOST_TICKS_PUT_OFF = 12;
/** Where frames are further apart than this, as on a hidden page, a gap has room for many chores. */
const LONG_GAP_MS = 100;

/**
 * Chores are keyframes and the slices of a save. Each delays a running world's next frame, so at most
 * one runs between two frames, and none if a tick between them had upkeep, such as a rebuild.
 */
export class Chores {
  /** While ticks are coming: when the next is due. */
  nextTickMs = Infinity;
  readonly #clock: Clock;
  readonly #pace: Pace;
  readonly #waiting: (() => void)[] = [];
  #ticksPutOff = 0;
  #underWay = 0;
  #wasKeyframeLast = false;

  constructor(clock: Clock, pace: Pace) {
    this.#clock = clock;
    this.#pace = pace;
  }

  get isIdle(): boolean {
    return this.#underWay === 0;
  }

  /** Resolves when there is room for a chore: at once, unless it would put off the next tick. */
  room(): Promise<void> {
    return new Promise((resume) => {
      if (this.nextTickMs - this.#clock.nowMs() < SPARE_MS) this.#waiting.push(resume);
      else this.#clock.schedule(resume, 0);
    });
  }

  async runInSlices<Value>(steps: Steps<Value>): Promise<Value> {
    const clock = this.#clock;
    this.#underWay++;
    try {
      for (;;) {
        await this.room();
        const gapEndMs = this.#pace.lastFrame.endMs + MEAN_TICKS_IN_GAP * this.#pace.meanTickMs;
        const step = runSlice(steps, clock, Math.max(gapEndMs, clock.nowMs() + LEAST_SLICE_MS));
        if (step.done) return step.value;
      }
    } finally {
      this.#underWay--;
    }
  }

  /** `keepKeyframe` returns whether it took one. If one is always due, it takes turns with a save. */
  afterTick(hadUpkeep: boolean, keepKeyframe: () => boolean): void {
    const frame = this.#pace.lastFrame;
    const isGapShort = this.#clock.nowMs() - frame.endMs < LONG_GAP_MS;
    const isFull = hadUpkeep || (frame.isGapFull && isGapShort);
    frame.isGapFull ||= hadUpkeep;
    if (isFull && this.#ticksPutOff++ < MOST_TICKS_PUT_OFF) return;
    this.#ticksPutOff = 0;
    const mayKeep = !this.#wasKeyframeLast || this.#waiting.length === 0;
    this.#wasKeyframeLast = mayKeep && keepKeyframe();
    frame.isGapFull ||= this.#wasKeyframeLast || this.#waiting.length > 0;
    if (!this.#wasKeyframeLast) this.#waiting.shift()?.();
  }

  /** Lets all waiting chores run: for when no tick is coming, or a command is queued behind one. */
  release(): void {
    for (const resume of this.#waiting.splice(0)) resume();
  }
}
