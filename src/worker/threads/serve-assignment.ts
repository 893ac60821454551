import { stalledMs } from './stalls.ts';
import {
  FINISHED,
  HELPED_MICROSECONDS,
  LAST,
  PASS,
  RECALLED,
  STALLED_MICROSECONDS,
  UNCLAIMED,
  claim,
  runTasks,
  signalOf,
  waitForChange,
  type Assignment,
  type RunTask,
} from './task-board.ts';

/** The life of a pool's helper thread: takes tasks from the board until it is recalled. */
export function serveAssignment(assignment: Assignment): void {
  const { module, memory, board, pulse, taskTimes, thread, spin } = assignment;
  const runTask = new WebAssembly.Instance(module, { env: { memory } }).exports.runTask as RunTask;

  const runClaimed = (count: number): void => {
    const startMs = performance.now();
    const pass = Atomics.load(board, PASS);
    const first = Atomics.sub(board, LAST, count) - count + 1;
    runTasks(runTask, pass, first, first + count, thread);
    const tookMs = performance.now() - startMs;
    const lostMs = stalledMs(taskTimes, pass, first, tookMs);
    if (lostMs > 0) Atomics.add(board, STALLED_MICROSECONDS, 1000 * lostMs);
    Atomics.add(board, HELPED_MICROSECONDS, Math.round(1000 * tookMs));
    Atomics.add(board, FINISHED, count);
    // Notifying takes a lock, and the owner does not wait while there are tasks to claim.
    if (Atomics.load(board, UNCLAIMED) <= 0) Atomics.notify(board, FINISHED);
  };

  Atomics.add(pulse, 0, 1);
  Atomics.notify(pulse, 0);
  for (;;) {
    Atomics.add(pulse, 0, 1);
    const signal = Atomics.load(board, signalOf(thread));
    if (Atomics.load(board, RECALLED) === 1) return;
    for (let count = claim(board); count > 0; count = claim(board)) {
      runClaimed(count);
      // It may go from one pass's tasks to the next one's without leaving this loop.
      Atomics.add(pulse, 0, 1);
    }
    waitForChange(board, signalOf(thread), signal, spin, Infinity);
  }
}
