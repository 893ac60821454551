import { isRunning, type RunStatus } from '#shared/protocol.ts';

/** A running world shows a new tick at least this often, unless its ticks really take longer. */
const LONGEST_SILENCE_MS = { quiet: 600, busy: 3000 };
/** Pictures are counted over about this long. */
const WINDOW_MS = 1000;

/** How fast ticks and pictures are really coming, at any moment. */
export class Rates {
  #status: RunStatus | undefined;
  #lastTickMs = 0;
  readonly #drawnAtMs: number[] = [];

  noteStatus(status: RunStatus, nowMs: number): void {
    const before = this.#status;
    if (before?.tick !== status.tick || !isRunning(before)) this.#lastTickMs = nowMs;
    this.#status = status;
  }

  notePicture(nowMs: number): void {
    this.#drawnAtMs.push(nowMs);
  }

  /** The worker cannot report while it is in a long tick, so its silence caps its last figure. */
  ticksPerSecond(nowMs: number): number {
    const reported = this.#status?.ticksPerSecond ?? 0;
    const silenceMs = nowMs - this.#lastTickMs;
    const longestMs = LONGEST_SILENCE_MS[this.#status?.isMachineBusy ? 'busy' : 'quiet'];
    return silenceMs > longestMs ? Math.min(reported, 1000 / silenceMs) : reported;
  }

  picturesPerSecond(nowMs: number): number {
    const stale = this.#drawnAtMs.findLastIndex((atMs) => atMs <= nowMs - WINDOW_MS) + 1;
    this.#drawnAtMs.splice(0, stale);
    return (1000 * this.#drawnAtMs.length) / WINDOW_MS;
  }
}
