import type { Steps } from '#shared/steps.ts';
import type { Clock } from './clock.ts';
import { runSlice } from './jobs.ts';

/** A slice and the tick before it take this many mean ticks, so a cheap tick leaves room for a long slice... */
const MEAN_TICKS_IN_GAP = 1.4;
/** ...and none is shorter than this. */
const LEAST_SLICE_MS = 8;
/** Where every tick has upkeep, a chore is let in after this many. */
const MOST_TICKS_PUT_OFF = 12;
/** Where frames are further apart than this, as on a hidden page, a gap has room for many chores. */
const LONG_GAP_MS = 100;

export interface ChoreHost {
  clock: Clock;
  /** Whether the next tick is due so soon that a chore would put it off. */
  isPressed(): boolean;
  meanTickMs(): number;
}

/**
 * Work that would lengthen the wait for a running world's next picture: keyframes, and the slices of
 * a save. The gap between two frames gets at most one, and none if a tick in it had upkeep.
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
      if (this.#host.isPressed()) this.#waiting.push(resume);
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

  /** For when no tick is coming, or a command must not wait for one. */
  release(): void {
    for (const resume of this.#waiting.splice(0)) resume();
  }
}
