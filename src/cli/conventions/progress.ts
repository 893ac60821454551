/** Telling the user how a long run is getting on: a line on the terminal, and the time left. */
import { setImmediate } from 'node:timers/promises';
import { message, type Message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import type { Steps } from '#shared/steps.ts';
import { STDERR, isTerminal, printNote, showStatus } from './print.ts';

/** A run shorter than this shows nothing. */
const QUIET_MS = 1000;
const REDRAW_MS = 100;
const BAR_COLUMNS = 20;

const LONG_RUN_SECONDS = 60;
/** Many a run that looks endless at first jumps to its end within this time. */
const WATCH_BEFORE_NOTE_MS = 3000;
/** The shortest time over which a rate is measured, once that much has passed. */
const LEAST_STRETCH_MS = 1000;

export interface Progress {
  /** Cheap enough for every tick. A `total` of 0 means that it is unknown, and `done` is bytes. */
  update: (done: number, total: number) => void;
  /** Takes the line away. Printing anything does too. */
  finish: () => void;
}

interface TimedSettings {
  atOnce?: boolean;
  /** What could end the run sooner than the estimate says. */
  caveat?: 'mayRepeat' | 'maySettle' | 'atMost';
}

export const NO_PROGRESS: Progress = { update: () => undefined, finish: () => undefined };

/**
 * A progress line on standard error, if that is a terminal. Only `update` draws it, so a run whose
 * first step may be long asks for it `atOnce`.
 */
export function startProgress(label: Message, { atOnce = false } = {}): Progress {
  if (!isTerminal(STDERR)) return NO_PROGRESS;
  return startLine(label, atOnce, (done, total) =>
    total > 0 ? bar(done / total) : say('progress.megabytes', Math.floor(done / 1e6)),
  );
}

/**
 * The same with the time left, for steps that cost about the same. If that makes it a long run, a
 * note says so once, on a terminal or not.
 */
export function startTimedProgress(
  label: Message,
  { atOnce = false, caveat }: TimedSettings = {},
): Progress {
  const startMs = performance.now();
  const secondsLeft = timeLeftEstimator(startMs);
  let isNoted = false;
  return startLine(label, atOnce, (done, total, nowMs) => {
    const elapsedMs = nowMs - startMs;
    const seconds = elapsedMs < QUIET_MS ? undefined : secondsLeft(nowMs, done, total);
    if (seconds === undefined) return bar(done / total);
    const isLong = elapsedMs / 1000 + seconds > LONG_RUN_SECONDS;
    if (isLong && !isNoted && elapsedMs >= WATCH_BEFORE_NOTE_MS && done < total) {
      isNoted = true;
      printNote(message('progress.longRun', duration(seconds), caveat));
    }
    return say('progress.timeLeft', bar(done / total), duration(seconds));
  });
}

/**
 * Runs all the steps, and lets in signals, timers and other programs' output between them. Given a
 * `label`, it shows their progress.
 */
export async function runSteps<Value>(steps: Steps<Value>, label?: Message): Promise<Value> {
  const progress = label ? startProgress(label) : NO_PROGRESS;
  let step = steps.next();
  for (; !step.done; step = steps.next()) {
    if (step.value !== undefined) progress.update(step.value, 1);
    await setImmediate();
  }
  progress.finish();
  return step.value;
}

/**
 * Gives the seconds left, or undefined if nothing was done lately. It goes by the later part of the
 * run, at least its last quarter, since ticks get cheaper as code is compiled and a world settles.
 */
export function timeLeftEstimator(
  startMs: number,
): (nowMs: number, done: number, total: number) => number | undefined {
  let older = { atMs: startMs, done: 0 };
  let newer = older;
  return (nowMs, done, total) => {
    if (nowMs - newer.atMs >= Math.max(LEAST_STRETCH_MS, (nowMs - startMs) / 4)) {
      [older, newer] = [newer, { atMs: nowMs, done }];
    }
    const lately = done - older.done;
    if (lately <= 0) return undefined;
    return (Math.max(total - done, 0) * (nowMs - older.atMs)) / lately / 1000;
  };
}

/** In the largest unit of which there are at least two, since an estimate is no better than that. */
export function duration(seconds: number): Message {
  const [minutes, hours, days] = [seconds / 60, seconds / 3600, seconds / 86_400];
  if (days >= 2) return message('progress.days', Math.round(days));
  if (hours >= 2) return message('progress.hours', Math.round(hours));
  if (minutes >= 2) return message('progress.minutes', Math.round(minutes));
  return message('progress.seconds', Math.ceil(seconds));
}

/** Calls `report` whenever the line is due, even in a pipe. A terminal shows what it returns. */
function startLine(
  label: Message,
  atOnce: boolean,
  report: (done: number, total: number, nowMs: number) => string,
): Progress {
  const isShown = isTerminal(STDERR);
  const show = (amount: string): void => {
    if (isShown) showStatus(`${sayMessage(label)} ${amount}`);
  };
  if (atOnce) show(bar(0));
  // The clock starts with the process, so that several short stages still add up to a wait.
  let dueMs = atOnce ? 0 : QUIET_MS;
  return {
    update(done, total) {
      const nowMs = performance.now();
      if (nowMs < dueMs) return;
      dueMs = nowMs + REDRAW_MS;
      show(report(done, total, nowMs));
    },
    finish: () => showStatus(''),
  };
}

function bar(share: number): string {
  const fraction = Math.min(share, 1);
  const filled = '#'.repeat(Math.floor(fraction * BAR_COLUMNS));
  return `[${filled.padEnd(BAR_COLUMNS, '-')}] ${Math.floor(100 * fraction)}%`;
}
