import { formatRate } from '#shared/format-rate.ts';
import type { RunStatus } from '#shared/protocol.ts';
import { element, setAttribute, setText } from '#ui/kit/index.ts';
import { Rates } from './rates.ts';

/** Rates are shown as often as they can be read, unless painting them would be taken from the ticks. */
const PERIOD_MS = { quiet: 500, busy: 2500 };
const RATE_FORMAT = { digits: 2, useGrouping: true };

const ACTIVITIES = {
  live: { label: '', hint: undefined },
  frozen: { label: 'Frozen', hint: 'Nothing will move or change until you edit it' },
  over: { label: 'Ended', hint: 'Go back in time to play on' },
};

function describeActivity({ activity, period }: RunStatus): { label: string; hint?: string } {
  if (activity !== 'live' || period === null) return ACTIVITIES[activity];
  const hint = `It repeats itself every ${period.toLocaleString('en')} ticks, until you edit it`;
  return { label: 'Cycling', hint };
}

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

  readonly #rates = new Rates();
  #isShowDue = false;
  #periodMs = PERIOD_MS.quiet;
  #threadsNote = '';

  constructor() {
    this.#showRates();
  }

  /** Says, for as long as the page is open, why there is only one thread. */
  explainSingleThread(brief: string, reason: string): void {
    this.#threadsNote = ` (${brief})`;
    this.#threads.dataset.hint = reason;
  }

  update(status: RunStatus): void {
    const { threads } = status;
    this.#periodMs = status.isMachineBusy && status.playing ? PERIOD_MS.busy : PERIOD_MS.quiet;
    this.#rates.noteStatus(status, performance.now());
    this.#showSoon();
    setText(
      this.#threads,
      `${threads} ${threads === 1 ? 'thread' : 'threads'}${this.#threadsNote}`,
    );
    const { label, hint } = describeActivity(status);
    setText(this.activity, label);
    setAttribute(this.activity, 'data-hint', hint);
    setAttribute(this.activity, 'hidden', label === '');
  }

  /** Call when the world has really been drawn. */
  countPicture(): void {
    this.#rates.notePicture(performance.now());
    this.#showSoon();
  }

  #showSoon(): void {
    if (!this.#isShowDue) setTimeout(() => this.#showRates(), this.#periodMs);
    this.#isShowDue = true;
  }

  /** Goes on by itself until both rates have fallen to 0. */
  #showRates(): void {
    const ticks = this.#rates.ticksPerSecond(performance.now());
    const pictures = this.#rates.picturesPerSecond(performance.now());
    setText(this.#tickRate, `${formatRate(ticks, RATE_FORMAT)} ticks/s`);
    setText(this.#frameRate, `${formatRate(pictures, RATE_FORMAT)} frames/s`);
    this.#isShowDue = false;
    if (ticks > 0 || pictures > 0) this.#showSoon();
  }
}
