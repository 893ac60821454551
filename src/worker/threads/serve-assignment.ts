import {
  FINISHED,
  LAST,
  PASS,
  RECALLED,
  SIGNAL,
  UNCLAIMED,
  waitForChange,
  type Assignment,
  type RunTask,
} from './task-board.ts';

/** The life of a pool's helper thread: takes tasks from the board until it is recalled. */
export function serveAssignment(assignment: Assignment): void {
  const { module, memory, board, pulse, thread, spin } = assignment;
  const runTask = new WebAssembly.Instance(module, { env: { memory } }).exports.runTask as RunTask;
  for (;;) {
    Atomics.add(pulse, 0, 1);
    const signal = Atomics.load(board, SIGNAL);
    if (Atomics.load(board, RECALLED) === 1) return;
    while (Atomics.sub(board, UNCLAIMED, 1) > 0) {
      runTask(Atomics.load(board, PASS), Atomics.sub(board, LAST, 1), thread);
      Atomics.add(board, FINISHED, 1);
      Atomics.notify(board, FINISHED);
      // It may go from one pass's tasks to the next one's without leaving this loop.
      Atomics.add(pulse, 0, 1);
    }
    waitForChange(board, SIGNAL, signal, spin, Infinity);
  }
}
