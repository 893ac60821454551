/** How calls, long jobs and saves share the worker's one thread with the ticks. */
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import type { Steps } from '#shared/steps.ts';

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
  readonly #yieldToHost: (callback: () => void) => void;
  readonly #waiting: (() => void)[] = [];
  #isBusy = false;

  /**
   * Calls that had to wait yield to the host in between, so that each reply is sent before the
   * next.
   */
  constructor(yieldToHost: (callback: () => void) => void) {
    this.#yieldToHost = yieldToHost;
  }

  async run<Value>(call: () => Value | Promise<Value>): Promise<Value> {
    if (this.#isBusy) await new Promise<void>((start) => this.#waiting.push(start));
    this.#isBusy = true;
    try {
      const outcome = call();
      return outcome instanceof Promise ? await outcome : outcome;
    } finally {
      const next = this.#waiting.shift();
      if (next) this.#yieldToHost(next);
      else this.#isBusy = false;
    }
  }
}

/** The most that a command waits for a job, unless one step of it takes longer. */
const SLICE_MS = 15;

export const CANCELLED = message('job.cancelled');

interface JobControl {
  signal?: AbortSignal;
  /** Called after each slice but the last. */
  onProgress?(fraction: number): void;
}

/**
 * Runs a job in slices, with ticks and commands in between. The first slice runs at once. A job
 * that is cancelled is unwound, so that it frees what it holds, and rejects with an `InputError`.
 */
export async function runInSlices<Value>(
  steps: Steps<Value>,
  clock: Clock,
  control: JobControl = {},
): Promise<Value> {
  for (;;) {
    if (control.signal?.aborted) steps.throw(new InputError(CANCELLED));
    const step = runSlice(steps, clock, clock.nowMs() + SLICE_MS);
    if (step.done) return step.value;

    if (step.value !== undefined) control.onProgress?.(step.value);
    await new Promise<void>((resume) => clock.schedule(resume, 0));
  }
}

/** Takes at least one step, and then more until `endMs`. Returns the last. */
function runSlice<Value>(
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

interface ChoreHost {
  clock: Clock;
  /** Whether the next tick is due so soon that a chore would put it off. */
  isTickDueSoon(): boolean;
  meanTickMs(): number;
}

/**
 * Chores are keyframes and the slices of a save. Each delays a running world's next frame, so at most
 * one runs between two frames, and none if a tick between them had upkeep, such as a rebuild.
 */
export class Chores {
  readonly #host: ChoreHost;
  readonly #waiting: (() => void)[] = [];
  /** Since the last frame. */
  #gap = { startMs: 0, isFull: false };
  #ticksPutOff = 0;
  #underWay = 0;
  #wasKeyframeLast = false;

  constructor(host: ChoreHost) {
    this.#host = host;
  }

  get isIdle(): boolean {
    return this.#underWay === 0;
  }

  /** Whether the gap has had a chore or upkeep. */
  get isGapFull(): boolean {
    return this.#gap.isFull;
  }

  /** Resolves when there is room for a chore. */
  room(): Promise<void> {
    return new Promise((resume) => {
      if (this.#host.isTickDueSoon()) this.#waiting.push(resume);
      else this.#host.clock.schedule(resume, 0);
    });
  }

  async runInSlices<Value>(steps: Steps<Value>): Promise<Value> {
    const { clock } = this.#host;
    this.#underWay++;
    try {
      for (;;) {
        await this.room();
        const gapEndMs = this.#gap.startMs + MEAN_TICKS_IN_GAP * this.#host.meanTickMs();
        const step = runSlice(steps, clock, Math.max(gapEndMs, clock.nowMs() + LEAST_SLICE_MS));
        if (step.done) return step.value;
      }
    } finally {
      this.#underWay--;
    }
  }

  noteFrame(nowMs: number): void {
    this.#gap = { startMs: nowMs, isFull: false };
  }

  /** `keepKeyframe` returns whether it took one. If one is always due, it takes turns with a save. */
  afterTick(hadUpkeep: boolean, keepKeyframe: () => boolean): void {
    const gap = this.#gap;
    const isFull =
      hadUpkeep || (gap.isFull && this.#host.clock.nowMs() - gap.startMs < LONG_GAP_MS);
    gap.isFull ||= hadUpkeep;
    if (isFull && this.#ticksPutOff++ < MOST_TICKS_PUT_OFF) return;
    this.#ticksPutOff = 0;
    const mayKeep = !this.#wasKeyframeLast || this.#waiting.length === 0;
    this.#wasKeyframeLast = mayKeep && keepKeyframe();
    gap.isFull ||= this.#wasKeyframeLast || this.#waiting.length > 0;
    if (!this.#wasKeyframeLast) this.#waiting.shift()?.();
  }

  /** Lets all waiting chores run: for when no tick is coming, or a command is queued behind one. */
  release(): void {
    for (const resume of this.#waiting.splice(0)) resume();
  }
}
