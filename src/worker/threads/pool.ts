import {
  FINISHED,
  LAST,
  PASS,
  RECALLED,
  SIGNAL,
  UNCLAIMED,
  createTaskBoard,
  waitForChange,
  type Assignment,
  type Program,
  type RunTask,
  type TaskBoard,
} from './task-board.ts';

/** A thread that runs `serveAssignment` on each message. Browsers and Node each supply their own. */
export interface Helper {
  /** Resolves once the thread listens for assignments. */
  ready: Promise<void>;
  assign(assignment: Assignment): void;
  terminate(): void;
}

export interface PoolOptions {
  /** The number of threads, counting the caller's. */
  threads: number;
  cores: number;
  /** The user named the thread count, so even jobs too small to gain from it are shared out. */
  exact: boolean;
  spawn(): Helper;
  /** Called after helpers that stopped answering have been replaced. */
  onHelperLost?(): void;
  /** How long a helper may hold a task before it is presumed dead. */
  patienceMs?: number;
}

const DEFAULT_PATIENCE_MS = 3000;

/** A slow task is no sign of death, if the owner's own share of the job was slow too. */
const PATIENCE_PER_OWN_MS = 10;

/**
 * Runs the passes of one program at a time on several threads; see `task-board.ts` for how.
 * The caller works too, and never waits for a helper that has not claimed a task.
 */
export class Pool {
  readonly threads: number;
  readonly #options: PoolOptions | undefined;
  #crew: { board: TaskBoard; helpers: Helper[]; program: Program | null } | null = null;

  /** Without options, the pool is the calling thread alone. */
  constructor(options?: PoolOptions) {
    this.#options = options;
    this.threads = options?.threads ?? 1;
  }

  /** Starts the helpers, which otherwise start with the first job that is worth sharing. */
  async start(): Promise<void> {
    if (!this.#options || this.threads === 1) return;
    this.#crew ??= this.#hire(this.#options);
    await Promise.all(this.#crew.helpers.map((helper) => helper.ready));
  }

  /** How many threads a job runs on. */
  threadsFor(worthSharing: boolean): number {
    return worthSharing || this.#options?.exact ? this.threads : 1;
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
    if (!options || this.threadsFor(worthSharing) === 1) {
      for (let task = 0; task < tasks; task++) runTask(pass, task, 0);
      return true;
    }

    const board = this.#assign(program, options);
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
    if (awaitFinished(board, tasks - own, options.threads <= options.cores, patienceMs))
      return true;

    this.stop();
    options.onHelperLost?.();
    return false;
  }

  /** Ends the helpers. The next shared job starts new ones. */
  stop(): void {
    if (!this.#crew) return;
    recall(this.#crew.board);
    for (const helper of this.#crew.helpers) helper.terminate();
    this.#crew = null;
  }

  #hire(options: PoolOptions): { board: TaskBoard; helpers: Helper[]; program: null } {
    const helpers = Array.from({ length: options.threads - 1 }, () => options.spawn());
    return { board: createTaskBoard(), helpers, program: null };
  }

  #assign(program: Program, options: PoolOptions): TaskBoard {
    const crew = (this.#crew ??= this.#hire(options));
    if (crew.program !== program) {
      // Each program gets its own board, so a late helper cannot claim a task of another program.
      recall(crew.board);
      crew.board = createTaskBoard();
      crew.program = program;
      const spin = options.threads <= options.cores;
      crew.helpers.forEach((helper, index) => {
        helper.assign({ ...program, board: crew.board, thread: index + 1, spin });
      });
    }
    return crew.board;
  }
}

function signal(board: TaskBoard): void {
  Atomics.add(board, SIGNAL, 1);
  Atomics.notify(board, SIGNAL);
}

function recall(board: TaskBoard): void {
  Atomics.store(board, RECALLED, 1);
  signal(board);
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
