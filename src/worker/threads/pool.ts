import { message } from '#messages/message.ts';
import { Helpers, type HelperOptions } from './helpers.ts';
import { MachineLoad, stalledMs } from './machine-load.ts';
import { ThreadDemand, WORTH_SHARING_MS, tasksPerClaim, type PassHistory } from './sharing.ts';
import {
  UNCLAIMED,
  awaitHelpers,
  claim,
  openPass,
  setTasksPerClaim,
  type Program,
  type RunTask,
  type TaskBoard,
} from './task-board.ts';

export interface PoolOptions extends HelperOptions {
  /** The user named the thread count, so even passes too small to gain from it are shared out. */
  exact: boolean;
  /** A page draws on the same cores, which does not make the machine busy. */
  isBesidePage?: boolean;
  /** How long a helper may hold a task before it is presumed dead. */
  timeoutMs?: number;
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

const TIMEOUT_MS = 3000;
/** The timeout grows with the owner's own time in the pass, since a slow pass is no sign of death. */
const TIMEOUT_PER_OWN_MS = 10;
/** How often the clock is read in a pass that is expected to be too short to share. */
const LOOKS_PER_SHORT_PASS = 4;
/** Only passes show how busy the machine is, so this long after the last nothing is known. */
const LOAD_KNOWN_FOR_MS = 2000;

/**
 * Runs a pass, which is a set of numbered tasks, on the calling thread (the owner) and on helper
 * threads. `sharing.ts` decides how many helpers are woken, and `task-board.ts` hands out the tasks.
 * The owner runs tasks too, and never waits for a helper that has not claimed one.
 */
export class Pool {
  /** The most threads that it may have, counting the owner. */
  readonly size: number;
  readonly isExact: boolean;
  /** Who has run the tasks of the passes that were shared out. */
  readonly tasksRun = { byOwner: 0, byHelpers: 0 };
  /** For profiling: hears of every finished pass. `threadMs` is the time of all threads together. */
  onPass?: (timing: Record<'pass' | 'tasks' | 'elapsedMs' | 'threadMs', number>) => void;
  readonly #options: PoolOptions | undefined;
  readonly #helpers: Helpers | undefined;
  readonly #load: MachineLoad;
  readonly #demand: ThreadDemand;
  #lastPassEndMs = 0;

  /** Without options, the pool is the calling thread alone. */
  constructor(options?: PoolOptions) {
    this.size = options?.threads ?? 1;
    this.isExact = options?.exact ?? false;
    this.#options = options;
    this.#helpers = options && this.size > 1 ? new Helpers(options) : undefined;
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

  /** How many threads would now run passes like those of `history`. */
  threadsFor(history: PassHistory): number {
    return Math.min(this.isExact ? this.size : history.mostThreads, this.threadsAlive);
  }

  /** Starts helpers until there are `threads` in all. Others start when passes need them. */
  warmUp(threads = this.size): void {
    this.#demand.raiseTo(threads);
    this.#helpers?.growTo(this.#demand.threads);
  }

  /** `warmUp`, and then waits until each helper has started or been given up. */
  async start(threads = this.size): Promise<void> {
    this.warmUp(threads);
    await this.#helpers?.started();
  }

  /** For an owner that takes no events: blocks until the helpers so far have started. */
  waitForHelpers(program: Program): void {
    this.#helpers?.waitUntilStarted(program);
  }

  /** Ends the helpers. The next pass that is shared starts new ones. */
  stop(): void {
    this.#helpers?.stop();
  }

  /**
   * Runs tasks 0 to `tasks - 1` of a pass. Returns false if a helper claimed a task and never
   * finished it. It may only be slow and write again, so the caller must move to a copy of the
   * memory before running the pass anew.
   */
  run(
    program: Program,
    runTask: RunTask,
    pass: number,
    tasks: number,
    history: PassHistory,
  ): boolean {
    const helpers = this.#helpers;
    if (!helpers && !this.onPass) {
      for (let task = 0; task < tasks; task++) runTask(pass, task, 0);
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
    if (helpers && run.ownTasks < tasks && !this.#share(run, program, helpers, expectedMs ?? 0)) {
      this.stop();
      this.#options?.warn?.(message('helper.lostInTask'));
      return false;
    }

    const threadMs = run.ownMs + run.helpedMs;
    this.#lastPassEndMs = performance.now();
    const elapsedMs = this.#lastPassEndMs - run.startMs;
    history.record(pass, threadMs, run.threads);
    this.#load.notePass(elapsedMs, threadMs, run.stalledMs);
    this.onPass?.({ pass, tasks, elapsedMs, threadMs });
    // The lesser of the two, so that one slow run starts no helper.
    this.#demand.notePassDone(Math.min(expectedMs ?? 0, threadMs), tasks);
    return true;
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
    for (let task = first; task < first + count; task++) runTask(pass, task, 0);
    const tookMs = performance.now() - run.startMs - run.ownMs;
    if (this.#helpers) run.stalledMs += stalledMs(this.#helpers.taskTimes, pass, first, tookMs);
    run.ownTasks += count;
    run.ownMs += tookMs;
  }

  /** Runs the rest of a pass from the board. Returns false if a helper never finished its part. */
  #share(run: PassUnderWay, program: Program, helpers: Helpers, expectedMs: number): boolean {
    const { pass, tasks } = run;
    helpers.growTo(this.#demand.threads);
    const board = helpers.boardFor(program);
    setTasksPerClaim(board, tasksPerClaim(expectedMs / tasks, tasks, run.threads));
    openPass(board, pass, run.ownTasks, tasks);
    helpers.wake(run.threads - 1);

    for (;;) {
      if (run.ownTasks > 0 && run.threads < this.size) this.#wakeMore(run, helpers, board);
      const count = claim(board);
      if (count === 0) break;
      this.#runOwn(run, count);
    }
    // Waking a helper often hands it the owner's core, on a machine that has none free.
    const unaccountedMs = performance.now() - run.startMs - run.ownMs;
    run.ownMs += unaccountedMs;

    const timeoutMs = (this.#options?.timeoutMs ?? TIMEOUT_MS) + TIMEOUT_PER_OWN_MS * run.ownMs;
    const help = awaitHelpers(board, tasks - run.ownTasks, helpers.maySpin, timeoutMs);
    if (!help) return false;
    run.helpedMs = help.helpedMs;
    run.stalledMs += unaccountedMs + help.stalledMs;
    if (run.threads > 1 || run.ownTasks < tasks) {
      this.tasksRun.byOwner += run.ownTasks;
      this.tasksRun.byHelpers += tasks - run.ownTasks;
    }
    return true;
  }

  /** Wakes any more helpers that the unclaimed tasks are worth, going by the owner's so far. */
  #wakeMore(run: PassUnderWay, helpers: Helpers, board: TaskBoard): void {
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
}
