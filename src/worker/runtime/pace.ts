/** A world that falls further behind than this does not hurry to catch up... */
const MAX_DEBT_MS = 100;
/** ...unless its own ticks held it up, since a slow one may be followed by many cheap ones. */
const MAX_OWN_DEBT_MS = 600;
const RATE_WINDOW_MS = 1000;

/** Ticks that are this far apart on average are few enough for a display to show them all. */
const SHOWABLE_TICK_MS = 12;
/** A page that has not taken a frame after this long is hidden or busy, and is not waited for. */
const UNREAD_TIMEOUT_MS = 40;
/** Otherwise a running world spends at least this many times as long on ticks as on drawing frames. */
const TICK_MS_PER_DRAW_MS = 1.5;
/** With this long to wait for the next tick, a frame costs nothing and is drawn in any case. */
export const SPARE_MS = 12;
/** A tick's cost is averaged over about this many, since a slow one may pay for many cheap ones. */
const TICKS_IN_MEAN = 64;
/** On a busy machine, a world that is behind gets this much CPU time between two frames... */
const BUSY_CPU_PER_FRAME_MS = 80;
/** ...unless that would leave the picture standing for longer than this. */
const LONGEST_BUSY_GAP_MS = 1200;

/** What the speed, the world and the machine ask of the next tick and frame. */
export interface Schedule {
  /** The time between ticks that the speed asks for: 0 at full speed. */
  intervalMs: number;
  upkeep: string | undefined;
  /** The least time between frames that the world asks for. */
  gapMs: number;
  /** The share of its time for which a thread has a core: 1 unless the machine is busy. */
  coreShare: number;
}

/** When a playing world's next tick is due, how fast its ticks come, and which of them get a frame. */
export class Pace {
  meanTickMs = 0;
  /** The last frame. `isGapFull` says that a chore or upkeep has already delayed the next one. */
  lastFrame = { endMs: -Infinity, costMs: 0, isGapFull: false };
  #ticksInMean = 0;
  #lastDueMs = 0;
  #debtMs = 0;
  #window = { startMs: 0, ticks: 0 };
  #lastWindowRate: number | null = null;
  #latestRate = 0;
  /** What the last tick with each kind of upkeep cost, and the last with none. */
  readonly #costsMs = new Map<string | undefined, number>();

  get ticksPerSecond(): number {
    return this.#lastWindowRate ?? this.#latestRate;
  }

  restart(nowMs: number): void {
    this.#lastDueMs = nowMs;
    this.#debtMs = 0;
    this.#window = { startMs: nowMs, ticks: 0 };
    this.#lastWindowRate = null;
    this.#latestRate = 0;
  }

  /**
   * Counted from when the last tick was due, not from when it ran, so late timers do not add up. A
   * tick with upkeep starts early, so that it ends when a plain one would.
   */
  startMs({ intervalMs, upkeep }: Schedule): number {
    const extraMs = (this.#costsMs.get(upkeep) ?? 0) - (this.#costsMs.get(undefined) ?? 0);
    return this.#lastDueMs + intervalMs - Math.min(Math.max(extraMs, 0), intervalMs);
  }

  countTick({ intervalMs, upkeep }: Schedule, nowMs: number, costMs: number): void {
    this.#costsMs.set(upkeep, costMs);
    this.#ticksInMean = Math.min(this.#ticksInMean + 1, TICKS_IN_MEAN);
    this.meanTickMs += (costMs - this.meanTickMs) / this.#ticksInMean;

    const dueMs = this.#lastDueMs + intervalMs;
    const ownDebtMs = Math.min(this.#debtMs + costMs, MAX_OWN_DEBT_MS);
    this.#lastDueMs = Math.max(dueMs, nowMs - Math.max(MAX_DEBT_MS, ownDebtMs));
    this.#debtMs = nowMs - this.#lastDueMs;

    const elapsedMs = nowMs - this.#window.startMs;
    this.#latestRate = (1000 * ++this.#window.ticks) / Math.max(elapsedMs, 1);
    if (elapsedMs < RATE_WINDOW_MS) return;
    this.#lastWindowRate = this.#latestRate;
    this.#window = { startMs: nowMs, ticks: 0 };
  }

  showsEveryTick({ intervalMs, gapMs }: Schedule): boolean {
    const tickMs = Math.max(intervalMs, this.meanTickMs);
    return gapMs === 0 && tickMs >= Math.max(SHOWABLE_TICK_MS, this.lastFrame.costMs);
  }

  /** What to do about a tick that has not been shown. To `wait` is to hold the next tick back. */
  decide(schedule: Schedule, nowMs: number, isUnread: boolean): 'show' | 'wait' | 'skip' {
    const { endMs, costMs, isGapFull } = this.lastFrame;
    const nextTickMs = this.startMs(schedule);
    const sinceFrameMs = nowMs - endMs;
    if (sinceFrameMs < schedule.gapMs) return 'skip';
    if (schedule.coreShare < 1) {
      const gapMs = Math.min(BUSY_CPU_PER_FRAME_MS / schedule.coreShare, LONGEST_BUSY_GAP_MS);
      return nextTickMs > nowMs || sinceFrameMs >= gapMs ? 'show' : 'skip';
    }
    if (this.showsEveryTick(schedule)) {
      if (!isUnread) return 'show';
      if (sinceFrameMs < UNREAD_TIMEOUT_MS) return 'wait';
    }
    if (nextTickMs - nowMs >= SPARE_MS) return 'show';
    const isEarned = isGapFull || sinceFrameMs >= TICK_MS_PER_DRAW_MS * costMs;
    return !isUnread && isEarned ? 'show' : 'skip';
  }
}
