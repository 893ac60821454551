import { STDERR, isTerminal, printNote, showStatus } from './print.ts';
import { TimeLeft, durationText } from './time-left.ts';

/** Work shorter than this shows nothing. */
const QUIET_MS = 1000;
const REDRAW_MS = 100;
const BAR_COLUMNS = 20;

const LONG_RUN_SECONDS = 60;
/** Many a run that looks endless at first jumps to its end within this time. */
const WATCH_BEFORE_NOTE_MS = 3000;

export interface Progress {
  /** Cheap enough for every tick. A `total` of 0 means that it is unknown, and `done` is bytes. */
  update: (done: number, total: number) => void;
  /** Takes the line away. Printing anything does too. */
  finish: () => void;
}

export const NO_PROGRESS: Progress = { update: () => undefined, finish: () => undefined };

/**
 * A progress line on standard error, if that is a terminal. Only `update` draws it, so work whose
 * single steps may be long asks for it `atOnce`.
 */
export function startProgress(label: string, { atOnce = false } = {}): Progress {
  if (!isTerminal(STDERR)) return NO_PROGRESS;
  return startLine(label, atOnce, (done, total) =>
    total > 0 ? bar(Math.min(done / total, 1)) : `${Math.floor(done / 1e6)} MB`,
  );
}

/**
 * The same for work in units of like cost, with the time left. If that makes it a long run, a note
 * says so once, on a terminal or not. `caveat` ends the note, for work that may be over sooner.
 */
export function startTimedProgress(label: string, { atOnce = false, caveat = '' } = {}): Progress {
  const startMs = performance.now();
  const timeLeft = new TimeLeft(startMs);
  let isNoted = false;
  return startLine(label, atOnce, (done, total, nowMs) => {
    const elapsedMs = nowMs - startMs;
    const seconds = elapsedMs < QUIET_MS ? undefined : timeLeft.estimate(nowMs, done, total);
    const isLong = seconds !== undefined && elapsedMs / 1000 + seconds > LONG_RUN_SECONDS;
    if (isLong && !isNoted && elapsedMs >= WATCH_BEFORE_NOTE_MS && done < total) {
      isNoted = true;
      printNote(`this is a long run: at this rate, about ${durationText(seconds)} more${caveat}`);
    }
    const left = seconds === undefined ? '' : `, about ${durationText(seconds)} left`;
    return `${bar(Math.min(done / total, 1))}${left}`;
  });
}

/** Calls `report` whenever the line is due, even in a pipe. A terminal shows what it returns. */
function startLine(
  label: string,
  atOnce: boolean,
  report: (done: number, total: number, nowMs: number) => string,
): Progress {
  const isShown = isTerminal(STDERR);
  if (isShown && atOnce) showStatus(`${label} ${bar(0)}`);
  // The clock starts with the process, so that several short stages still add up to a wait.
  let dueMs = atOnce ? 0 : QUIET_MS;
  return {
    update(done, total) {
      const nowMs = performance.now();
      if (nowMs < dueMs) return;
      dueMs = nowMs + REDRAW_MS;
      const amount = report(done, total, nowMs);
      if (isShown) showStatus(`${label} ${amount}`);
    },
    finish: () => showStatus(''),
  };
}

function bar(fraction: number): string {
  const filled = '#'.repeat(Math.floor(fraction * BAR_COLUMNS));
  return `[${filled.padEnd(BAR_COLUMNS, '-')}] ${Math.floor(100 * fraction)}%`;
}
