/** A world that falls further behind than this does not hurry to catch up... */
const MAX_DEBT_MS = 100;
/** ...unless its own ticks held it up, since a dear one may be followed by many cheap ones. */
const MAX_WORK_DEBT_MS = 600;
const RATE_WINDOW_MS = 1000;

export interface NextTick {
  /** The time between ticks that the speed asks for: 0 at full speed. */
  intervalMs: number;
  upkeep: string | undefined;
}

/** When a playing world's next tick is due, and how fast its ticks really come. */
export class Pace {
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
  startMs({ intervalMs, upkeep }: NextTick): number {
    const extraMs = (this.#costsMs.get(upkeep) ?? 0) - (this.#costsMs.get(undefined) ?? 0);
    return this.#lastDueMs + intervalMs - Math.min(Math.max(extraMs, 0), intervalMs);
  }

  countTick({ intervalMs, upkeep }: NextTick, nowMs: number, costMs: number): void {
    this.#costsMs.set(upkeep, costMs);
    const dueMs = this.#lastDueMs + intervalMs;
    const workDebtMs = Math.min(this.#debtMs + costMs, MAX_WORK_DEBT_MS);
    this.#lastDueMs = Math.max(dueMs, nowMs - Math.max(MAX_DEBT_MS, workDebtMs));
    this.#debtMs = nowMs - this.#lastDueMs;

    const elapsedMs = nowMs - this.#window.startMs;
    this.#latestRate = (1000 * ++this.#window.ticks) / Math.max(elapsedMs, 1);
    if (elapsedMs < RATE_WINDOW_MS) return;
    this.#lastWindowRate = this.#latestRate;
    this.#window = { startMs: nowMs, ticks: 0 };
  }
}
