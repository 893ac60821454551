import { Pool } from '../pool.ts';
import { FINISHED } from '../task-board.ts';
import { spawnRealHelper } from './helper-scripts.ts';

const PATIENCE_MS = 20_000;

/**
 * A pool of real threads whose helpers are sure to get work. In a small world the owner would
 * finish most passes before they woke, so in a pass that is not yet in `sharedPasses` it holds its
 * first task until one of them has done another. It throws if none does.
 */
export class SharingPool extends Pool {
  /** The passes of which a helper has run a task. */
  sharedPasses = new Set();
  #assigned;

  constructor(threads) {
    const assigned = {};
    const spawn = (events) => {
      const helper = spawnRealHelper(events);
      const assign = (assignment) => helper.assign(Object.assign(assigned, assignment));
      return { ...helper, assign };
    };
    super({ threads, cores: 1, exact: true, spawn });
    this.#assigned = assigned;
  }

  run(program, runTask, pass, tasks, history) {
    const waits = this.size > 1 && tasks > 1 && !this.sharedPasses.has(pass);
    const runAfterHelper = (...task) => {
      const { board } = this.#assigned;
      // A helper's notice that the last pass is finished may arrive as late as this.
      while (Atomics.load(board, FINISHED) === 0) {
        if (Atomics.wait(board, FINISHED, 0, PATIENCE_MS) === 'timed-out') {
          throw new Error('No helper took a task.');
        }
      }
      runTask(...task);
    };
    const before = this.tasksRun.byHelpers;
    const isDone = super.run(program, waits ? runAfterHelper : runTask, pass, tasks, history);
    if (this.tasksRun.byHelpers > before) this.sharedPasses.add(pass);
    return isDone;
  }
}
