import type { RunStatus } from '#shared/protocol.ts';
import { element, setAttribute, setText } from '#ui/kit/index.ts';

/** Rates are shown this often, which is as fast as they can be read. */
const PERIOD_MS = 500;
/** A longer gap between frames means that the tab was hidden, not slow. */
const HIDDEN_MS = 3000;

const ACTIVITIES = {
  live: { label: '', hint: undefined },
  frozen: { label: 'Frozen', hint: 'Nothing will move or change until you edit it' },
  over: { label: 'Ended', hint: 'Go back in time to play on' },
};

function gauge(label: string): HTMLOutputElement {
  return element('output', { 'aria-label': label, 'aria-live': 'off' });
}

/** Ticks and frames per second, threads, and whether anything is still happening. */
export class Gauges {
  readonly #tickRate = gauge('Simulation rate');
  readonly #frameRate = gauge('Frame rate');
  readonly #threads = gauge('Threads');
  readonly element = element(
    'div',
    { class: 'gauges' },
    this.#tickRate,
    this.#frameRate,
    this.#threads,
  );
  readonly activity = element('span', { class: 'badge', hidden: true });

  #ticksPerSecond = 0;
  #periodStartMs = -Infinity;
  #framesInPeriod = 0;
  #threadsNote = '';

  constructor() {
    this.#showRates(0);
  }

  /** Says, for as long as the page is open, why there is only one thread. */
  explainSingleThread(reason: string): void {
    this.#threadsNote = ' (not isolated)';
    this.#threads.dataset.hint = reason;
  }

  update({ playing, ticksPerSecond, threads, activity }: RunStatus): void {
    this.#ticksPerSecond = playing ? ticksPerSecond : 0;
    setText(
      this.#threads,
      `${threads} ${threads === 1 ? 'thread' : 'threads'}${this.#threadsNote}`,
    );
    setText(this.activity, ACTIVITIES[activity].label);
    setAttribute(this.activity, 'data-hint', ACTIVITIES[activity].hint);
    setAttribute(this.activity, 'hidden', activity === 'live');
  }

  countFrame(nowMs: number): void {
    this.#framesInPeriod++;
    const elapsedMs = nowMs - this.#periodStartMs;
    if (elapsedMs < PERIOD_MS) return;
    if (elapsedMs < HIDDEN_MS) this.#showRates((1000 * this.#framesInPeriod) / elapsedMs);
    this.#periodStartMs = nowMs;
    this.#framesInPeriod = 0;
  }

  #showRates(framesPerSecond: number): void {
    setText(this.#tickRate, `${formatRate(this.#ticksPerSecond)} ticks/s`);
    setText(this.#frameRate, `${formatRate(framesPerSecond)} frames/s`);
  }
}

function formatRate(rate: number): string {
  return rate.toLocaleString('en', { maximumFractionDigits: rate < 10 ? 1 : 0 });
}
