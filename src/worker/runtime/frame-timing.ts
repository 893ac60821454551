/** Ticks that are this far apart on average are few enough for a display to show them all. */
const SHOWABLE_TICK_MS = 12;
/** A page that has not taken a frame after this long is hidden or busy, and is not waited for. */
const PATIENCE_MS = 40;
/** Otherwise a running world spends at least this many times as long on ticks as on drawing frames. */
const WORK_PER_DRAW = 1.5;
/** With this long to wait for the next tick, a frame costs nothing and is drawn in any case. */
export const SPARE_MS = 12;
/** A tick's cost is averaged over about this many, since a dear one may pay for many cheap ones. */
const TICKS_IN_MEAN = 64;
/** On a busy machine, ticks that are behind have a core for this long between two frames... */
const BUSY_WORK_PER_FRAME_MS = 80;
/** ...unless that would leave the picture standing for longer than this. */
const LONGEST_BUSY_GAP_MS = 1200;

export interface Schedule {
  /** The time between ticks that the speed asks for: 0 at full speed. */
  intervalMs: number;
  /** The least time between frames that the world asks for. */
  gapMs: number;
  /** The share of its time for which a thread has a core: 1 unless the machine is busy. */
  coreShare: number;
}

/** Which ticks of a running world get a frame. */
export class FrameTiming {
  #ticks = 0;
  #meanTickMs = 0;
  #frameEndMs = -Infinity;
  #frameCostMs = 0;

  get meanTickMs(): number {
    return this.#meanTickMs;
  }

  noteTick(costMs: number): void {
    this.#ticks = Math.min(this.#ticks + 1, TICKS_IN_MEAN);
    this.#meanTickMs += (costMs - this.#meanTickMs) / this.#ticks;
  }

  noteFrame(startMs: number, endMs: number): void {
    this.#frameCostMs = endMs - startMs;
    this.#frameEndMs = endMs;
  }

  gapEndMs({ gapMs }: Schedule): number {
    return this.#frameEndMs + gapMs;
  }

  showsEveryTick({ intervalMs, gapMs }: Schedule): boolean {
    const tickMs = Math.max(intervalMs, this.#meanTickMs);
    return gapMs === 0 && tickMs >= Math.max(SHOWABLE_TICK_MS, this.#frameCostMs);
  }

  /**
   * What to do about a tick that has not been shown. To `wait` is to hold the next tick back.
   * A gap that has had a chore or upkeep is full, and is not made any longer.
   */
  decide(
    schedule: Schedule,
    moment: { nowMs: number; nextTickMs: number; isUnread: boolean; isGapFull: boolean },
  ): 'show' | 'wait' | 'skip' {
    const { nowMs, nextTickMs, isUnread, isGapFull } = moment;
    const sinceFrameMs = nowMs - this.#frameEndMs;
    if (sinceFrameMs < schedule.gapMs) return 'skip';
    if (schedule.coreShare < 1) {
      const gapMs = Math.min(BUSY_WORK_PER_FRAME_MS / schedule.coreShare, LONGEST_BUSY_GAP_MS);
      return nextTickMs > nowMs || sinceFrameMs >= gapMs ? 'show' : 'skip';
    }
    if (this.showsEveryTick(schedule)) {
      if (!isUnread) return 'show';
      if (sinceFrameMs < PATIENCE_MS) return 'wait';
    }
    if (nextTickMs - nowMs >= SPARE_MS) return 'show';
    const isEarned = isGapFull || sinceFrameMs >= WORK_PER_DRAW * this.#frameCostMs;
    return !isUnread && isEarned ? 'show' : 'skip';
  }
}
