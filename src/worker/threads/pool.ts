import { describeLoss } from './helper-loss.ts';
import { HelperThreads, type HelperOptions } from './helper-threads.ts';
import { MachineLoad } from './machine-load.ts';
import type { PassHistory } from './pass-history.ts';
import { WORTH_SHARING_MS, tasksPerClaim } from './sharing.ts';
import { createTaskTimes, stalledMs, type TaskTimes } from './stalls.ts';
import {
  FINISHED,
  HELPED_MICROSECONDS,
  STALLED_MICROSECONDS,
  UNCLAIMED,
  claim,
  openPass,
  runTasks,
  setTasksPerClaim,
  waitForChange,
  type Program,
  type RunTask,
  type TaskBoard,
} from './task-board.ts';
import { ThreadDemand } from './thread-demand.ts';

export interface PoolOptions extends HelperOptions {
  /** The user named the thread count, so even passes too small to gain from it are shared out. */
  exact: boolean;
  /** A page draws on the same cores, which does not make the machine busy. */
  isBesidePage?: boolean;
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

interface PassUnderWay {
  readonly runTask: RunTask;
  readonly pass: number;
  readonly tasks: number;
  readonly startMs: number;
  /** The owner, and the helpers that have been woken for it. */
  threads: number;
  /** The owner has run the tasks below this one. */
  ownTasks: number;
  ownMs: number;
  helpedMs: number;
  /** The part of those two times in which a thread had no core. */
  stalledMs: number;
}

const DEFAULT_PATIENCE_MS = 3000;

/** A slow task is no sign of death, if the owner's own share of the pass was slow too. */
const PATIENCE_PER_OWN_MS = 10;

/** How often the clock is read in a pass that is expected to be too short to share. */
const LOOKS_PER_SHORT_PASS = 4;

/** Only passes show how busy the machine is, so this long after the last nothing is known. */
const LOAD_KNOWN_FOR_MS = 2000;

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
  readonly #load: MachineLoad;
  readonly #demand: ThreadDemand;
  #taskTimes: TaskTimes | undefined;
  #lastPassEndMs = 0;

  /** Without options, the pool is the calling thread alone. */
  constructor(options?: PoolOptions) {
    this.size = options?.threads ?? 1;
    this.isExact = options?.exact ?? false;
    this.#options = this.size > 1 ? options : undefined;
    this.#load = new MachineLoad(this.size, options?.isBesidePage ?? false);
    this.#demand = new ThreadDemand(this.size, this.isExact, this.#load);
  }

  /** The share of its time for which a thread has a core: 1 unless the machine is known to be busy. */
  get coreShare(): number {
    const { coreShare } = this.#load;
    const isKnown = coreShare < 1 && performance.now() - this.#lastPassEndMs < LOAD_KNOWN_FOR_MS;
    return isKnown ? coreShare : 1;
  }

  /** The owner, and the helpers that have started and have not been lost. */
  get threadsAlive(): number {
    return 1 + (this.#helpers?.alive ?? 0);
  }

  /** Starts helpers until there are `threads` in all. Others start when passes need them. */
  warmUp(threads = this.size): void {
    if (!this.#options) return;
    this.#demand.raiseTo(threads);
    this.#helpersFor(this.#options);
  }

  /** The same, and waits until each has started or been given up. */
  async start(threads = this.size): Promise<void> {
    this.warmUp(threads);
    await this.#helpers?.started();
  }

  /** For an owner that takes no events: blocks until the helpers so far have taken up `program`. */
  waitForHelpers(program: Program): void {
    this.#helpers?.waitUntilStarted(program);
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
    if (!options && !this.onPass) {
      runTasks(runTask, pass, 0, tasks, 0);
      return true;
    }

    if (this.isExact) this.#demand.raiseTo(tasks);
    const expectedMs = history.expectedMs(pass);
    const run: PassUnderWay = {
      runTask,
      pass,
      tasks,
      startMs: performance.now(),
      threads: this.#demand.threadsFor(expectedMs ?? 0, tasks),
      ownTasks: 0,
      ownMs: 0,
      helpedMs: 0,
      stalledMs: 0,
    };
    if (run.threads === 1) this.#runWhileShort(run, (expectedMs ?? Infinity) < WORTH_SHARING_MS);
    if (options && run.ownTasks < tasks && !this.#share(run, program, options, expectedMs ?? 0)) {
      this.stop();
      options.warn?.(describeLoss({ when: 'working', isReplaced: true }));
      return false;
    }

    const workMs = run.ownMs + run.helpedMs;
    this.#lastPassEndMs = performance.now();
    const elapsedMs = this.#lastPassEndMs - run.startMs;
    history.record(pass, workMs, run.threads);
    this.#load.notePass(elapsedMs, workMs, run.stalledMs);
    this.onPass?.({ pass, tasks, elapsedMs, workMs });
    // Only work that was both expected and found counts, so one slow run starts no helper.
    this.#demand.notePassDone(Math.min(expectedMs ?? 0, workMs), tasks);
    return true;
  }

  /** Ends the helpers. The next pass that is shared starts new ones. */
  stop(): void {
    this.#helpers?.stop();
    this.#helpers = undefined;
  }

  /**
   * Runs a pass alone, with no board. It may cost far more than it did last time, as when an edit
   * wakes every cell, so if there are helpers this looks at the clock now and then, and leaves the
   * rest of a long pass to be shared.
   */
  #runWhileShort(run: PassUnderWay, isExpectedShort: boolean): void {
    const { tasks } = run;
    let tasksPerLook = tasks;
    if (this.#demand.threads > 1) {
      tasksPerLook = isExpectedShort ? Math.ceil(tasks / LOOKS_PER_SHORT_PASS) : 1;
    }
    while (run.ownTasks < tasks && run.ownMs < WORTH_SHARING_MS) {
      this.#runOwn(run, Math.min(tasksPerLook, tasks - run.ownTasks));
    }
  }

  #runOwn(run: PassUnderWay, count: number): void {
    const { runTask, pass, ownTasks: first } = run;
    runTasks(runTask, pass, first, first + count, 0);
    const tookMs = performance.now() - run.startMs - run.ownMs;
    if (this.#options) run.stalledMs += stalledMs(this.#sharedTaskTimes(), pass, first, tookMs);
    run.ownTasks += count;
    run.ownMs += tookMs;
  }

  /** Runs the rest of a pass from the board. Returns false if a helper never finished its part. */
  #share(run: PassUnderWay, program: Program, options: PoolOptions, expectedMs: number): boolean {
    const { pass, tasks } = run;
    const helpers = this.#helpersFor(options);
    const board = helpers.boardFor(program);
    const perClaim = tasksPerClaim(expectedMs / tasks, tasks, run.threads);
    openPass(board, pass, run.ownTasks, tasks, perClaim);
    helpers.wake(run.threads - 1);

    for (;;) {
      if (run.ownTasks > 0 && run.threads < this.size) this.#widen(run, helpers, board);
      const count = claim(board);
      if (count === 0) break;
      this.#runOwn(run, count);
    }
    // Waking a helper often hands it the owner's core, on a machine that has none free.
    const unaccountedMs = performance.now() - run.startMs - run.ownMs;
    run.ownMs += unaccountedMs;
    run.stalledMs += unaccountedMs;

    const patienceMs =
      (options.patienceMs ?? DEFAULT_PATIENCE_MS) + PATIENCE_PER_OWN_MS * run.ownMs;
    if (!awaitFinished(board, tasks - run.ownTasks, helpers.maySpin, patienceMs)) return false;
    run.helpedMs = (Atomics.load(board, HELPED_MICROSECONDS) >>> 0) / 1000;
    run.stalledMs += (Atomics.load(board, STALLED_MICROSECONDS) >>> 0) / 1000;
    if (run.threads > 1 || run.ownTasks < tasks) {
      this.tasksRun.byOwner += run.ownTasks;
      this.tasksRun.byHelpers += tasks - run.ownTasks;
    }
    return true;
  }

  /** Wakes any more helpers that the unclaimed tasks are worth, going by the owner's so far. */
  #widen(run: PassUnderWay, helpers: HelperThreads, board: TaskBoard): void {
    const left = Atomics.load(board, UNCLAIMED);
    if (left <= 1) return;
    const msPerTask = run.ownMs / run.ownTasks;
    this.#demand.notePassUnderWay(run.ownMs, msPerTask * left, left);
    helpers.growTo(this.#demand.threads);
    const threads = Math.max(run.threads, this.#demand.threadsFor(msPerTask * left, left));
    setTasksPerClaim(board, tasksPerClaim(msPerTask, run.tasks, threads));
    if (threads > run.threads) helpers.wake(threads - 1);
    run.threads = threads;
  }

  #helpersFor(options: PoolOptions): HelperThreads {
    this.#helpers ??= new HelperThreads(options, this.#sharedTaskTimes());
    this.#helpers.growTo(this.#demand.threads);
    return this.#helpers;
  }

  #sharedTaskTimes(): TaskTimes {
    return (this.#taskTimes ??= createTaskTimes());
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
