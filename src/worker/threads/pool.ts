import { describeLoss } from './helper-loss.ts';
import { HelperThreads, type HelperOptions } from './helper-threads.ts';
import type { PassHistory } from './pass-history.ts';
import { savingMs, tasksPerClaim, threadsWorthUsing } from './sharing.ts';
import {
  FINISHED,
  HELPED_MICROSECONDS,
  UNCLAIMED,
  claim,
  openPass,
  setTasksPerClaim,
  waitForChange,
  type Program,
  type RunTask,
  type TaskBoard,
} from './task-board.ts';

export interface PoolOptions extends HelperOptions {
  /** The user named the thread count, so even passes too small to gain from it are shared out. */
  exact: boolean;
  /** How long a helper may hold a task before it is presumed dead. */
  patienceMs?: number;
}

export interface PassTiming {
  pass: number;
  tasks: number;
  elapsedMs: number;
  /** The time in its tasks, of all threads together. */
  workMs: number;
}

const DEFAULT_PATIENCE_MS = 3000;

/** A slow task is no sign of death, if the owner's own share of the pass was slow too. */
const PATIENCE_PER_OWN_MS = 10;

/** More helpers start once they would have saved this much: about what one takes to start. */
const START_COST_MS = 20;

/** A pass that has run this long for each thread starts more helpers without waiting for its end. */
const LONG_PASS_MS = 100;

/**
 * Runs one pass at a time on as many threads as its work is worth; see `sharing.ts` for how many,
 * and `task-board.ts` for how. The caller, who is the owner, works too, and never waits for a
 * helper that has not claimed a task.
 */
export class Pool {
  /** The most threads that it may have, counting the owner. */
  readonly size: number;
  readonly isExact: boolean;
  /** Who has run the tasks of the passes that were shared out. */
  readonly tasksRun = { byOwner: 0, byHelpers: 0 };
  /** For profiling: hears of every pass that is finished. */
  onPass: ((timing: PassTiming) => void) | undefined;
  readonly #options: PoolOptions | undefined;
  #helpers: HelperThreads | undefined;
  /** How many threads it has had a use for. They start again after a `stop`. */
  #threadsNeeded = 1;
  /** What helpers that have not been started would have saved. */
  #missedMs = 0;

  /** Without options, the pool is the calling thread alone. */
  constructor(options?: PoolOptions) {
    this.size = options?.threads ?? 1;
    this.isExact = options?.exact ?? false;
    this.#options = this.size > 1 ? options : undefined;
  }

  /** The owner, and the helpers that have started and have not been lost. */
  get threadsAlive(): number {
    return 1 + (this.#helpers?.alive ?? 0);
  }

  /** Starts helpers until there are `threads` in all. Others start when passes need them. */
  warmUp(threads = this.size): void {
    if (!this.#options) return;
    this.#threadsNeeded = Math.max(this.#threadsNeeded, Math.min(threads, this.size));
    this.#helpersFor(this.#options);
  }

  /** The same, and waits until each has started or been given up. */
  async start(threads = this.size): Promise<void> {
    this.warmUp(threads);
    await this.#helpers?.started();
  }

  /** How many threads would now run passes like those of `history`. */
  threadsFor(history: PassHistory): number {
    return Math.min(this.isExact ? this.size : history.mostThreads, this.threadsAlive);
  }

  /**
   * Runs tasks 0 to `tasks - 1` of a pass. Returns false if a helper went silent with a task in
   * hand. It may only be slow and write again, so the caller must move to a copy of the memory
   * before running the pass anew.
   */
  run(
    program: Program,
    runTask: RunTask,
    pass: number,
    tasks: number,
    history: PassHistory,
  ): boolean {
    const options = this.#options;
    if (!options || tasks <= 1) {
      this.#runAlone(runTask, pass, tasks, history);
      return true;
    }

    const expectedMs = history.expectedMs(pass);
    if (this.isExact) this.warmUp(tasks);
    const helpers = this.#helpersFor(options);
    const board = helpers.boardFor(program);

    const startMs = performance.now();
    const expectedThreads = this.#threadsToWake(expectedMs ?? 0, tasks);
    const perClaim = tasksPerClaim((expectedMs ?? Infinity) / tasks, tasks, expectedThreads);
    openPass(board, pass, tasks, perClaim);
    helpers.wake(expectedThreads - 1);
    const own = this.#runOwnShare(helpers, board, runTask, pass, tasks, expectedThreads);

    const patienceMs = (options.patienceMs ?? DEFAULT_PATIENCE_MS) + PATIENCE_PER_OWN_MS * own.ms;
    if (!awaitFinished(board, tasks - own.tasks, helpers.maySpin, patienceMs)) {
      this.stop();
      options.warn?.(describeLoss({ when: 'working', isReplaced: true }));
      return false;
    }

    const { threads } = own;
    if (threads > 1 || own.tasks < tasks) {
      this.tasksRun.byOwner += own.tasks;
      this.tasksRun.byHelpers += tasks - own.tasks;
    }
    const workMs = own.ms + (Atomics.load(board, HELPED_MICROSECONDS) >>> 0) / 1000;
    history.record(pass, workMs, threads);
    this.onPass?.({ pass, tasks, elapsedMs: performance.now() - startMs, workMs });
    // Only work that was both expected and found counts, so one slow run starts no helper.
    this.#weighMoreHelpers(Math.min(expectedMs ?? 0, workMs), tasks);
    return true;
  }

  /** Ends the helpers. The next pass that can be shared starts new ones. */
  stop(): void {
    this.#helpers?.stop();
    this.#helpers = undefined;
  }

  #runAlone(runTask: RunTask, pass: number, tasks: number, history: PassHistory): void {
    const isTimed = this.size > 1 || this.onPass !== undefined;
    const startMs = isTimed ? performance.now() : 0;
    for (let task = 0; task < tasks; task++) runTask(pass, task, 0);
    if (!isTimed) return;
    const workMs = performance.now() - startMs;
    history.record(pass, workMs, 1);
    this.onPass?.({ pass, tasks, elapsedMs: workMs, workMs });
  }

  /**
   * Claims tasks until none are left. A pass can cost far more than it did last time, as when an
   * edit wakes every cell, so after each claim it wakes any more helpers that the rest is worth.
   */
  #runOwnShare(
    helpers: HelperThreads,
    board: TaskBoard,
    runTask: RunTask,
    pass: number,
    tasks: number,
    threadsAwake: number,
  ): { tasks: number; ms: number; threads: number } {
    const startMs = performance.now();
    const own = { tasks: 0, ms: 0, threads: threadsAwake };
    for (let count = claim(board); count > 0; count = claim(board)) {
      for (; count > 0; count--) runTask(pass, own.tasks++, 0);
      own.ms = performance.now() - startMs;

      const left = Atomics.load(board, UNCLAIMED);
      if (left <= 1) continue;
      const msPerTask = own.ms / own.tasks;
      if (own.ms > LONG_PASS_MS * this.#threadsNeeded) {
        this.#growTowards(this.#threadsWorthUsing(msPerTask * left, left));
      }
      const threads = Math.max(own.threads, this.#threadsToWake(msPerTask * left, left));
      setTasksPerClaim(board, tasksPerClaim(msPerTask, tasks, threads));
      if (threads > own.threads) helpers.wake(threads - 1);
      own.threads = threads;
    }
    return own;
  }

  #threadsToWake(workMs: number, tasks: number): number {
    return Math.min(this.#threadsWorthUsing(workMs, tasks), this.#threadsNeeded);
  }

  #threadsWorthUsing(workMs: number, tasks: number): number {
    return Math.min(this.size, tasks, this.isExact ? Infinity : threadsWorthUsing(workMs));
  }

  #weighMoreHelpers(workMs: number, tasks: number): void {
    const threads = this.#threadsWorthUsing(workMs, tasks);
    if (threads <= this.#threadsNeeded) return;
    this.#missedMs += savingMs(workMs, this.#threadsNeeded, threads);
    if (this.#missedMs >= START_COST_MS) this.#growTowards(threads);
  }

  /** It at most doubles, since passes are also slow for a while as their code is compiled. */
  #growTowards(threads: number): void {
    this.#missedMs = 0;
    this.warmUp(Math.min(threads, 2 * this.#threadsNeeded));
  }

  #helpersFor(options: PoolOptions): HelperThreads {
    this.#helpers ??= new HelperThreads(options);
    this.#helpers.growTo(this.#threadsNeeded);
    return this.#helpers;
  }
}

function awaitFinished(board: TaskBoard, due: number, spin: boolean, patienceMs: number): boolean {
  const deadlineMs = performance.now() + patienceMs;
  for (;;) {
    const finished = Atomics.load(board, FINISHED);
    if (finished === due) return true;
    const leftMs = deadlineMs - performance.now();
    if (leftMs <= 0) return false;
    waitForChange(board, FINISHED, finished, spin, leftMs);
  }
}
