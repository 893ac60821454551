import { say } from '#messages/say.ts';
import { formatRate } from '#shared/format-rate.ts';
import { isRunning, type RunStatus } from '#shared/protocol.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';
import { refreshMs } from '#ui/shell/playback.ts';

const RATE_FORMAT = { digits: 2, useGrouping: true };

/** Ticks and frames per second, threads, and whether anything is still happening. */
export interface Gauges {
  element: HTMLElement;
  badge: HTMLElement;
  update(status: RunStatus): void;
  /** Call when the world has really been drawn. */
  countPicture(): void;
}

export function createGauges(whyOneThread?: 'noSharedMemory' | 'notIsolated' | 'oneFile'): Gauges {
  const tickRate = gauge(say('gauge.tickRate'));
  const frameRate = gauge(say('gauge.frameRate'));
  const threads = gauge(say('gauge.threads'));
  if (whyOneThread) threads.dataset.hint = say(`threads.${whyOneThread}.reason`);
  const badge = element('span', { class: 'badge', hidden: true });
  const rates = new Rates();
  let isShowDue = false;
  let periodMs = 0;

  function showSoon(): void {
    if (!isShowDue) setTimeout(showRates, periodMs);
    isShowDue = true;
  }

  /** Goes on by itself until both rates have fallen to 0. */
  function showRates(): void {
    const ticks = rates.ticksPerSecond(performance.now());
    const pictures = rates.picturesPerSecond(performance.now());
    setText(tickRate, say('gauge.ticksPerSecond', formatRate(ticks, RATE_FORMAT)));
    setText(frameRate, say('gauge.framesPerSecond', formatRate(pictures, RATE_FORMAT)));
    isShowDue = false;
    if (ticks > 0 || pictures > 0) showSoon();
  }

  showRates();
  return {
    element: element('div', { class: 'gauges' }, tickRate, frameRate, threads),
    badge,
    update(status) {
      periodMs = refreshMs(status);
      rates.noteStatus(status, performance.now());
      showSoon();
      setText(threads, say(`threads.${whyOneThread ?? 'count'}`, status.threads));
      showActivity(badge, status);
    },
    countPicture() {
      rates.notePicture(performance.now());
      showSoon();
    },
  };
}

function gauge(label: string): HTMLOutputElement {
  return element('output', { 'aria-label': label, 'aria-live': 'off' });
}

function showActivity(badge: HTMLElement, { activity, period }: RunStatus): void {
  function show(label: string, hint?: string): void {
    setText(badge, label);
    setAttribute(badge, 'data-hint', hint);
    setAttribute(badge, 'hidden', hint === undefined);
  }
  if (activity !== 'live') show(say(`activity.${activity}`), say(`activity.${activity}.hint`));
  else if (period !== null) show(say('activity.cycling'), say('activity.cycling.hint', period));
  else show('');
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
