import { message, type Message } from '#messages/message.ts';
import { createTaskTimes } from './machine-load.ts';
import {
  createTaskBoard,
  recall,
  signal,
  type Assignment,
  type Program,
  type TaskBoard,
} from './task-board.ts';

/** A thread that runs `serveAssignment` on each message. Browsers and Node each supply their own. */
export interface Helper {
  assign(assignment: Assignment): void;
  terminate(): void;
}

export interface HelperEvents {
  /** It listens for assignments. */
  onReady: () => void;
  /** It failed to start, threw or ended. A browser does not tell of every death. */
  onDeath: () => void;
}

export interface HelperOptions {
  /** The most threads to have, counting the caller's. */
  threads: number;
  cores: number;
  spawn(events: HelperEvents): Helper;
  /** Tells the user of a lost helper. */
  warn?(warning: Message): void;
  /** The number of helpers that are alive has changed. */
  onCountChange?(): void;
  checkEveryMs?: number;
}

const CHECK_EVERY_MS = 250;
/** A helper is lost when this many checks in a row find no heartbeat: 10 s, or 3 s once started. */
const MOST_SILENT_CHECKS = { didNotStart: 40, stopped: 12 };
/** A fault that a new thread does not fix must not start threads for ever. */
const MOST_REPLACEMENTS = 3;

interface Watched {
  readonly thread: number;
  readonly replacements: number;
  /** Zero until it has started. */
  readonly heartbeat: Int32Array;
  helper?: Helper;
  /** The board that it was last sent to. */
  board?: TaskBoard;
  /** It has been woken or waited for since the last check, so it should show a heartbeat. */
  isExpected: boolean;
  lastBeat: number;
  silentChecks: number;
}

/**
 * Starts a pool's helpers, and replaces those that fail to start or die between tasks. The owner may
 * run for minutes without taking an event, so each also has a heartbeat in shared memory.
 */
export class Helpers {
  readonly taskTimes = createTaskTimes();
  /** Whether every thread has a core, and so may wait without sleeping. */
  readonly maySpin: boolean;
  readonly #options: HelperOptions;
  readonly #checkEveryMs: number;
  readonly #watched = new Set<Watched>();
  /** Many helpers often fail for one reason, which is told once. */
  readonly #warned = new Set<string>();
  #assigned: { program: Program; board: TaskBoard } | undefined;
  #nextThread = 1;
  #lastCheckMs = 0;

  constructor(options: HelperOptions) {
    this.#options = options;
    this.#checkEveryMs = options.checkEveryMs ?? CHECK_EVERY_MS;
    this.maySpin = options.threads <= options.cores;
  }

  /** Starts helpers until `threads` have been started, counting the owner and any given up. */
  growTo(threads: number): void {
    while (this.#nextThread < threads) this.#spawn(this.#nextThread++, 0);
  }

  /** How many have started and have not been lost. */
  get alive(): number {
    return [...this.#watched].filter(hasStarted).length;
  }

  /** Resolves once each helper has started or been given up. */
  async started(): Promise<void> {
    while (this.alive < this.#watched.size) {
      await new Promise((resume) => setTimeout(resume, 1));
      for (const watched of this.#watched) watched.isExpected = !hasStarted(watched);
      this.#check();
    }
  }

  /** Blocks until each helper has started. A blocked thread gets no events, so it awaits heartbeats. */
  waitUntilStarted(program: Program): void {
    const deadlineMs = performance.now() + MOST_SILENT_CHECKS.didNotStart * this.#checkEveryMs;
    this.boardFor(program);
    this.wake(this.#watched.size);
    for (const { heartbeat } of this.#watched) {
      Atomics.wait(heartbeat, 0, 0, deadlineMs - performance.now());
    }
  }

  /** The board from which helpers take this program's tasks. Call it before each pass. */
  boardFor(program: Program): TaskBoard {
    this.#check();
    if (this.#assigned?.program === program) return this.#assigned.board;

    // Each program gets its own board, so a late helper cannot claim a task of another program.
    this.#recall();
    this.#assigned = { program, board: createTaskBoard(this.#options.threads) };
    return this.#assigned.board;
  }

  /** Calls `count` helpers to that board: always the same ones, so that the others stay asleep. */
  wake(count: number): void {
    if (!this.#assigned) return;
    const { program, board } = this.#assigned;
    const { taskTimes, maySpin: spin } = this;
    let left = count;
    for (const watched of this.#watched) {
      if (left-- === 0) return;
      const { helper, thread, heartbeat } = watched;
      if (watched.board === board) signal(board, thread);
      else helper?.assign({ ...program, board, heartbeat, taskTimes, thread, spin });
      watched.board = board;
      watched.isExpected = true;
    }
  }

  /** Ends them all. `growTo` starts new ones. */
  stop(): void {
    this.#recall();
    for (const { helper } of this.#watched) helper?.terminate();
    this.#watched.clear();
    this.#warned.clear();
    this.#nextThread = 1;
  }

  #spawn(thread: number, replacements: number): void {
    // A whole cache line, so that no other thread writes near it.
    const heartbeat = new Int32Array(new SharedArrayBuffer(64));
    const signs = { heartbeat, isExpected: false, lastBeat: 0, silentChecks: 0 };
    const watched: Watched = { thread, replacements, ...signs };
    this.#watched.add(watched);
    const onReady = (): void => {
      Atomics.add(heartbeat, 0, 1);
      this.#options.onCountChange?.();
    };
    try {
      watched.helper = this.#options.spawn({ onReady, onDeath: () => this.#replace(watched) });
    } catch {
      // A host that has no threads left throws at once.
      this.#replace(watched);
    }
  }

  /** Silence counts only while a heartbeat is expected, so a long pause loses no helper. */
  #check(): void {
    const nowMs = performance.now();
    if (nowMs - this.#lastCheckMs < this.#checkEveryMs) return;
    this.#lastCheckMs = nowMs;

    for (const watched of [...this.#watched].filter(({ isExpected }) => isExpected)) {
      const beat = Atomics.load(watched.heartbeat, 0);
      watched.silentChecks = beat === watched.lastBeat ? watched.silentChecks + 1 : 0;
      watched.lastBeat = beat;
      watched.isExpected = false;
      if (watched.silentChecks > MOST_SILENT_CHECKS[faultOf(watched)]) this.#replace(watched);
    }
  }

  #replace(watched: Watched): void {
    if (!this.#watched.delete(watched)) return;
    // It may only be slow. Off the board, it cannot claim a task and then be ended half-way.
    this.#recall();
    watched.helper?.terminate();

    const isGivenUp = watched.replacements === MOST_REPLACEMENTS;
    const fault = faultOf(watched);
    const code = isGivenUp
      ? (`helper.givenUp.${fault}` as const)
      : (`helper.replaced.${fault}` as const);
    if (!this.#warned.has(code)) this.#options.warn?.(message(code));
    this.#warned.add(code);
    if (!isGivenUp) this.#spawn(watched.thread, watched.replacements + 1);
    this.#options.onCountChange?.();
  }

  #recall(): void {
    if (this.#assigned) recall(this.#assigned.board);
    this.#assigned = undefined;
  }
}

function hasStarted({ heartbeat }: Watched): boolean {
  return Atomics.load(heartbeat, 0) !== 0;
}

function faultOf(watched: Watched): 'didNotStart' | 'stopped' {
  return hasStarted(watched) ? 'stopped' : 'didNotStart';
}
