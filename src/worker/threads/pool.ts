import { describeLoss } from './helper-loss.ts';
import { HelperThreads, type HelperOptions } from './helper-threads.ts';
import {
  FINISHED,
  LAST,
  PASS,
  UNCLAIMED,
  signal,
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

const DEFAULT_PATIENCE_MS = 3000;

/** A slow task is no sign of death, if the owner's own share of the pass was slow too. */
const PATIENCE_PER_OWN_MS = 10;

/**
 * Runs one pass at a time on several threads; see `task-board.ts` for how. The caller, who is the
 * owner, works too, and never waits for a helper that has not claimed a task.
 */
export class Pool {
  /** The number of threads that it is meant to have, counting the owner. */
  readonly size: number;
  /** Who has run the tasks of the passes that were shared out. */
  readonly tasksRun = { byOwner: 0, byHelpers: 0 };
  readonly #options: PoolOptions | undefined;
  #helpers: HelperThreads | undefined;

  /** Without options, the pool is the calling thread alone. */
  constructor(options?: PoolOptions) {
    this.size = options?.threads ?? 1;
    this.#options = this.size > 1 ? options : undefined;
  }

  /** Starts the helpers, which otherwise start with the first pass that is worth sharing. */
  warmUp(): void {
    if (this.#options) this.#helpers ??= new HelperThreads(this.#options);
  }

  /** The same, and waits until each has started or been given up. */
  async start(): Promise<void> {
    this.warmUp();
    await this.#helpers?.started();
  }

  /** How many threads to cut a pass up for. */
  sizeFor(worthSharing: boolean): number {
    return worthSharing || this.#options?.exact ? this.size : 1;
  }

  /** How many threads would really run it now. */
  threadsFor(worthSharing: boolean): number {
    return this.sizeFor(worthSharing) > 1 ? 1 + (this.#helpers?.alive ?? 0) : 1;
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
    worthSharing: boolean,
  ): boolean {
    const options = this.#options;
    if (!options || this.sizeFor(worthSharing) === 1) {
      for (let task = 0; task < tasks; task++) runTask(pass, task, 0);
      return true;
    }

    const helpers = (this.#helpers ??= new HelperThreads(options));
    const board = helpers.boardFor(program);
    const startMs = performance.now();
    Atomics.store(board, PASS, pass);
    Atomics.store(board, FINISHED, 0);
    Atomics.store(board, LAST, tasks - 1);
    Atomics.store(board, UNCLAIMED, tasks);
    signal(board);

    let own = 0;
    while (Atomics.sub(board, UNCLAIMED, 1) > 0) runTask(pass, own++, 0);

    const patienceMs =
      (options.patienceMs ?? DEFAULT_PATIENCE_MS) +
      PATIENCE_PER_OWN_MS * (performance.now() - startMs);
    if (awaitFinished(board, tasks - own, helpers.maySpin, patienceMs)) {
      this.tasksRun.byOwner += own;
      this.tasksRun.byHelpers += tasks - own;
      return true;
    }

    this.stop();
    options.warn?.(describeLoss({ when: 'working', isReplaced: true }));
    return false;
  }

  /** Ends the helpers. The next shared pass starts new ones. */
  stop(): void {
    this.#helpers?.stop();
    this.#helpers = undefined;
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
