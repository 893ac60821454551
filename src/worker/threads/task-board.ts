/**
 * The shared words through which a pool's owner hands out tasks and its helpers take them.
 *
 * A pass is cut into numbered tasks. The owner writes PASS, FINISHED and LAST, then UNCLAIMED,
 * which opens the pass. Any thread claims a task by decrementing UNCLAIMED from above zero. The
 * pass cannot end while a claimed task is unfinished, so whatever a thread reads after a claim
 * belongs to that pass, however late the thread woke up.
 *
 * The owner takes tasks from the front and helpers from the back, so that from pass to pass each
 * core tends to get the data that is already in its cache.
 */

// Words that are written at different times sit on different cache lines.
/** Raised by the owner for every pass, and to recall the helpers. Helpers sleep on it. */
export const SIGNAL = 0;
/** Set when this board is given up, which sends helpers back to wait for a new assignment. */
export const RECALLED = 1;
export const PASS = 2;
export const UNCLAIMED = 16;
export const LAST = 17;
export const FINISHED = 32;

export type TaskBoard = Int32Array;

export function createTaskBoard(): TaskBoard {
  return new Int32Array(new SharedArrayBuffer(48 * Int32Array.BYTES_PER_ELEMENT));
}

/** Wakes the helpers. For the owner only. */
export function signal(board: TaskBoard): void {
  Atomics.add(board, SIGNAL, 1);
  Atomics.notify(board, SIGNAL);
}

/** Sends the helpers off this board for good. For the owner only. */
export function recall(board: TaskBoard): void {
  Atomics.store(board, RECALLED, 1);
  signal(board);
}

/** A count that one helper raises whenever it wakes, on a cache line of its own. */
export function createPulse(): Int32Array {
  return new Int32Array(new SharedArrayBuffer(64));
}

/** Runs one task. `thread` is 0 for the owner, and picks each thread's private scratch. */
export type RunTask = (pass: number, task: number, thread: number) => void;

/** A WebAssembly module that imports `env.memory` and exports `runTask`. */
export interface Program {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

/** The owner's message to a helper. */
export interface Assignment extends Program {
  board: TaskBoard;
  pulse: Int32Array;
  thread: number;
  /** Whether there is a core to spare for waiting without sleeping. */
  spin: boolean;
}

const SPINS = 20_000;

/** Waits until `board[word]` is no longer `value`, or for `timeoutMs`. */
export function waitForChange(
  board: TaskBoard,
  word: number,
  value: number,
  spin: boolean,
  timeoutMs: number,
): void {
  for (let left = spin ? SPINS : 0; left > 0; left--) {
    if (Atomics.load(board, word) !== value) return;
  }
  Atomics.wait(board, word, value, timeoutMs);
}
