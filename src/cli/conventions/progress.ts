import { STDERR, isTerminal, showStatus } from './print.ts';

/** Work shorter than this shows nothing. */
const QUIET_MS = 1000;
const REDRAW_MS = 100;
const BAR_COLUMNS = 20;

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
  if (atOnce) showStatus(`${label} ${bar(0)}`);
  // The clock starts with the process, so that several short stages still add up to a wait.
  let dueMs = atOnce ? 0 : QUIET_MS;
  return {
    update(done, total) {
      const nowMs = performance.now();
      if (nowMs < dueMs) return;
      dueMs = nowMs + REDRAW_MS;
      const amount = total > 0 ? bar(Math.min(done / total, 1)) : `${Math.floor(done / 1e6)} MB`;
      showStatus(`${label} ${amount}`);
    },
    finish: () => showStatus(''),
  };
}

function bar(fraction: number): string {
  const filled = '#'.repeat(Math.floor(fraction * BAR_COLUMNS));
  return `[${filled.padEnd(BAR_COLUMNS, '-')}] ${Math.floor(100 * fraction)}%`;
}
