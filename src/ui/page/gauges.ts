import { say } from '#messages/say.ts';
import { formatRate } from '#shared/format-rate.ts';
import { isRunning, type RunStatus } from '#shared/protocol.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';
import { refreshMs } from '#ui/shell/playback.ts';

const RATE_FORMAT = { digits: 2, useGrouping: true };

/** Why the page has only one thread. */
type OneThread = 'noSharedMemory' | 'notIsolated';

/** Ticks and frames per second, threads, and whether anything is still happening. */
export class Gauges {
  readonly #tickRate = gauge(say('gauge.tickRate'));
  readonly #frameRate = gauge(say('gauge.frameRate'));
  readonly #threads = gauge(say('gauge.threads'));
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
  #periodMs = 0;
  #oneThread?: OneThread;

  constructor() {
    this.#showRates();
  }

  /** Says, for as long as the page is open, why there is only one thread. */
  explainOneThread(why: OneThread): void {
    this.#oneThread = why;
    this.#threads.dataset.hint = say(`threads.${why}.reason`);
  }

  update(status: RunStatus): void {
    this.#periodMs = refreshMs(status);
    this.#rates.noteStatus(status, performance.now());
    this.#showSoon();
    setText(this.#threads, say(`threads.${this.#oneThread ?? 'count'}`, status.threads));
    const badge = activityBadge(status);
    setText(this.activity, badge?.label ?? '');
    setAttribute(this.activity, 'data-hint', badge?.hint);
    setAttribute(this.activity, 'hidden', !badge);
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
    setText(this.#tickRate, say('gauge.ticksPerSecond', formatRate(ticks, RATE_FORMAT)));
    setText(this.#frameRate, say('gauge.framesPerSecond', formatRate(pictures, RATE_FORMAT)));
    this.#isShowDue = false;
    if (ticks > 0 || pictures > 0) this.#showSoon();
  }
}

function gauge(label: string): HTMLOutputElement {
  return element('output', { 'aria-label': label, 'aria-live': 'off' });
}

function activityBadge({
  activity,
  period,
}: RunStatus): { label: string; hint: string } | undefined {
  if (activity !== 'live')
    return { label: say(`activity.${activity}`), hint: say(`activity.${activity}.hint`) };
  if (period === null) return undefined;
  return { label: say('activity.cycling'), hint: say('activity.cycling.hint', period) };
}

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

  /** The worker cannot report during a long tick, so the time since its last report limits the rate. */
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
