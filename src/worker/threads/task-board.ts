/**
 * The shared words through which a pool's owner hands out tasks, and its helpers take them.
 *
 * A pass is cut into numbered tasks. The owner writes the words that describe it, then UNCLAIMED,
 * which opens the pass, and then signals as many helpers as it can use. Any thread claims tasks by
 * subtracting from UNCLAIMED while that is above zero. The pass cannot end while a claimed task is
 * unfinished, so whatever a thread reads after a claim belongs to that pass, however late the
 * thread woke up.
 *
 * The owner takes tasks from the front and helpers from the back, so that from pass to pass each
 * core tends to get the data that is already in its cache.
 */
import { stalledMs, type TaskTimes } from './machine-load.ts';

/** A WebAssembly module that imports `env.memory` and exports `runTask`. */
export interface Program {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
}

/** Runs one task. `thread` is 0 for the owner, and picks each thread's private scratch. */
export type RunTask = (pass: number, task: number, thread: number) => void;

/** The owner's message to a helper. */
export interface Assignment extends Program {
  board: TaskBoard;
  /** A count that the helper raises whenever it wakes. */
  heartbeat: Int32Array;
  taskTimes: TaskTimes;
  thread: number;
  /** Whether there is a core to spare for waiting without sleeping. */
  spin: boolean;
}

export type TaskBoard = Int32Array;

const SPINS = 20_000;
const WORDS_PER_CACHE_LINE = 16;

// Words that are written at different times sit on different cache lines.
/** Set when this board is given up, which sends helpers back to wait for a new assignment. */
const RECALLED = 0;
const PASS = 1;
/** Read before a claim, so it may be that of an earlier pass. Any number above zero is safe. */
const TASKS_PER_CLAIM = 2;
export const UNCLAIMED = WORDS_PER_CACHE_LINE;
const LAST = UNCLAIMED + 1;
/** The tasks that helpers have finished, the time that they took, and how much of it was stalls. */
export const FINISHED = 2 * WORDS_PER_CACHE_LINE;
const HELPED_MICROSECONDS = FINISHED + 1;
const STALLED_MICROSECONDS = FINISHED + 2;

/** Each helper sleeps on a word of its own, so that a pass can leave the others asleep. */
export function signalOf(thread: number): number {
  return FINISHED + thread * WORDS_PER_CACHE_LINE;
}

export function createTaskBoard(threads: number): TaskBoard {
  return new Int32Array(new SharedArrayBuffer(signalOf(threads) * Int32Array.BYTES_PER_ELEMENT));
}

/** Offers the tasks from `first` up to `end`. For the owner only, once the last pass has ended. */
export function openPass(board: TaskBoard, pass: number, first: number, end: number): void {
  Atomics.store(board, PASS, pass);
  Atomics.store(board, FINISHED, 0);
  Atomics.store(board, HELPED_MICROSECONDS, 0);
  Atomics.store(board, STALLED_MICROSECONDS, 0);
  Atomics.store(board, LAST, end - 1);
  Atomics.store(board, UNCLAIMED, end - first);
}

/** For the owner only. Helpers keep this word in their caches, so it is written only to change it. */
export function setTasksPerClaim(board: TaskBoard, perClaim: number): void {
  if (Atomics.load(board, TASKS_PER_CLAIM) === perClaim) return;
  Atomics.store(board, TASKS_PER_CLAIM, perClaim);
}

/** For any thread. Returns how many tasks it must now run, which is 0 when none are left. */
export function claim(board: TaskBoard): number {
  const wanted = Math.max(1, Atomics.load(board, TASKS_PER_CLAIM));
  return Math.max(0, Math.min(wanted, Atomics.sub(board, UNCLAIMED, wanted)));
}

/** Wakes one helper. For the owner only. */
export function signal(board: TaskBoard, thread: number): void {
  Atomics.add(board, signalOf(thread), 1);
  Atomics.notify(board, signalOf(thread));
}

/** Sends the helpers off this board for good. For the owner only. */
export function recall(board: TaskBoard): void {
  Atomics.store(board, RECALLED, 1);
  for (let thread = 1; signalOf(thread) < board.length; thread++) signal(board, thread);
}

/** The owner waits until helpers have finished `due` tasks. Returns their times, or null if late. */
export function awaitHelpers(
  board: TaskBoard,
  due: number,
  spin: boolean,
  timeoutMs: number,
): { helpedMs: number; stalledMs: number } | null {
  const deadlineMs = performance.now() + timeoutMs;
  for (let done; (done = Atomics.load(board, FINISHED)) !== due;) {
    const leftMs = deadlineMs - performance.now();
    if (leftMs <= 0) return null;
    waitForChange(board, FINISHED, done, spin, leftMs);
  }
  return {
    helpedMs: (Atomics.load(board, HELPED_MICROSECONDS) >>> 0) / 1000,
    stalledMs: (Atomics.load(board, STALLED_MICROSECONDS) >>> 0) / 1000,
  };
}

/** The life of a helper thread: it takes tasks from the board until it is recalled. */
export function serveAssignment(assignment: Assignment): void {
  const { module, memory, board, heartbeat, taskTimes, thread, spin } = assignment;
  const runTask = new WebAssembly.Instance(module, { env: { memory } }).exports.runTask as RunTask;

  const runClaimed = (count: number): void => {
    const startMs = performance.now();
    const pass = Atomics.load(board, PASS);
    const first = Atomics.sub(board, LAST, count) - count + 1;
    for (let task = first; task < first + count; task++) runTask(pass, task, thread);
    const tookMs = performance.now() - startMs;
    const lostMs = stalledMs(taskTimes, pass, first, tookMs);
    if (lostMs > 0) Atomics.add(board, STALLED_MICROSECONDS, 1000 * lostMs);
    Atomics.add(board, HELPED_MICROSECONDS, Math.round(1000 * tookMs));
    Atomics.add(board, FINISHED, count);
    // Notifying takes a lock, and the owner does not wait while there are tasks to claim.
    if (Atomics.load(board, UNCLAIMED) <= 0) Atomics.notify(board, FINISHED);
  };

  Atomics.add(heartbeat, 0, 1);
  Atomics.notify(heartbeat, 0);
  for (;;) {
    Atomics.add(heartbeat, 0, 1);
    const signals = Atomics.load(board, signalOf(thread));
    if (Atomics.load(board, RECALLED) === 1) return;
    for (let count = claim(board); count > 0; count = claim(board)) {
      runClaimed(count);
      // It may go from one pass's tasks to the next one's without leaving this loop.
      Atomics.add(heartbeat, 0, 1);
    }
    waitForChange(board, signalOf(thread), signals, spin, Infinity);
  }
}

/** Waits until `board[word]` is no longer `value`, or for `timeoutMs`. */
function waitForChange(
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
