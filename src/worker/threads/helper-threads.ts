import type { Message } from '#messages/message.ts';
import { describeLoss, type HelperLoss } from './helper-loss.ts';
import type { TaskTimes } from './stalls.ts';
import {
  createPulse,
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
  warn?(message: Message): void;
  /** The number of helpers that are alive has changed. */
  onCountChange?(): void;
  checkEveryMs?: number;
}

const CHECK_EVERY_MS = 250;
/** A helper is lost when this many checks in a row find no sign of life: 10 s or 3 s of passes. */
const MOST_SILENT_CHECKS = { starting: 40, idle: 12 };
/** A fault that a new thread does not mend must not start threads for ever. */
const MOST_REPLACEMENTS = 3;

/** One helper, and what is known of it. */
interface Watched {
  readonly helper: Helper;
  readonly thread: number;
  readonly replacements: number;
  readonly pulse: Int32Array;
  /** The board that it was last sent to. */
  board?: TaskBoard;
  isReady: boolean;
  /** It has been woken since the last check, and so owes a sign of life. */
  wasWoken: boolean;
  lastPulse: number;
  silentChecks: number;
}

/**
 * Starts a pool's helpers, and replaces those that fail to start or die between tasks. The owner may
 * run for minutes without taking an event, so helpers also show that they live in shared memory.
 */
export class HelperThreads {
  readonly #options: HelperOptions;
  readonly #taskTimes: TaskTimes;
  readonly #watched = new Set<Watched>();
  #assigned: { program: Program; board: TaskBoard } | undefined;
  #nextThread = 1;
  #lastCheckMs = 0;
  /** Many helpers often fail for one reason, which is told once. */
  readonly #warned = new Set<string>();
  #wakeWaiter: (() => void) | undefined;

  constructor(options: HelperOptions, taskTimes: TaskTimes) {
    this.#taskTimes = taskTimes;
    this.#options = options;
  }

  /** Starts helpers until `threads` have been started, counting the owner and any given up. */
  growTo(threads: number): void {
    while (this.#nextThread < threads) this.#spawn(this.#nextThread++, 0);
  }

  /** How many have started and have not been lost. */
  get alive(): number {
    let count = 0;
    for (const watched of this.#watched) count += Number(hasStarted(watched));
    return count;
  }

  /** Whether every thread has a core, and so may wait without sleeping. */
  get maySpin(): boolean {
    return this.#options.threads <= this.#options.cores;
  }

  /** Resolves once each helper has started or been given up. */
  async started(): Promise<void> {
    while ([...this.#watched].some(({ isReady }) => !isReady)) {
      await new Promise<void>((resolve) => {
        const timer = setTimeout(resolve, this.#checkEveryMs);
        this.#wakeWaiter = () => {
          clearTimeout(timer);
          resolve();
        };
      });
      this.#check((watched) => !watched.isReady);
    }
  }

  /** Blocks until each helper has shown its first pulse, which it does once it has a program. */
  waitUntilStarted(program: Program): void {
    const deadlineMs = performance.now() + MOST_SILENT_CHECKS.starting * this.#checkEveryMs;
    this.boardFor(program);
    this.wake(this.#watched.size);
    for (const { pulse } of this.#watched) {
      Atomics.wait(pulse, 0, 0, deadlineMs - performance.now());
    }
  }

  /** The board from which helpers take this program's tasks. Call it before each pass. */
  boardFor(program: Program): TaskBoard {
    this.#check(wasWoken);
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
    const taskTimes = this.#taskTimes;
    let left = count;
    for (const watched of this.#watched) {
      if (left-- === 0) return;
      const { helper, thread, pulse } = watched;
      watched.wasWoken = true;
      if (watched.board === board) signal(board, thread);
      else helper.assign({ ...program, board, pulse, taskTimes, thread, spin: this.maySpin });
      watched.board = board;
    }
  }

  stop(): void {
    this.#recall();
    for (const { helper } of this.#watched) helper.terminate();
    this.#watched.clear();
    this.#wakeWaiter?.();
  }

  get #checkEveryMs(): number {
    return this.#options.checkEveryMs ?? CHECK_EVERY_MS;
  }

  #spawn(thread: number, replacements: number): void {
    const events: HelperEvents = {
      onReady: () => {
        watched.isReady = true;
        watched.silentChecks = 0;
        this.#noteChange();
      },
      onDeath: () => this.#lose(watched),
    };
    let helper: Helper;
    try {
      helper = this.#options.spawn(events);
    } catch {
      // A host that has no threads left throws at once.
      this.#replace(thread, replacements, 'starting');
      return;
    }
    const signs = { isReady: false, wasWoken: false, lastPulse: 0, silentChecks: 0 };
    const watched: Watched = { helper, thread, replacements, pulse: createPulse(), ...signs };
    this.#watched.add(watched);
  }

  /** Time counts only while a sign of life is due, so a long pause loses no helper. */
  #check(owesSign: (watched: Watched) => boolean): void {
    const nowMs = performance.now();
    if (nowMs - this.#lastCheckMs < this.#checkEveryMs) return;
    this.#lastCheckMs = nowMs;

    for (const watched of [...this.#watched].filter(owesSign)) {
      const pulse = Atomics.load(watched.pulse, 0);
      watched.silentChecks = pulse === watched.lastPulse ? watched.silentChecks + 1 : 0;
      watched.lastPulse = pulse;
      watched.wasWoken = false;
      if (watched.silentChecks > MOST_SILENT_CHECKS[phaseOf(watched)]) this.#lose(watched);
    }
  }

  #lose(watched: Watched): void {
    if (!this.#watched.delete(watched)) return;
    // It may only be slow. Off the board, it cannot claim a task and then be ended half-way.
    this.#recall();
    watched.helper.terminate();

    this.#replace(watched.thread, watched.replacements, phaseOf(watched));
  }

  #replace(thread: number, replacements: number, when: HelperLoss['when']): void {
    const isReplaced = replacements < MOST_REPLACEMENTS;
    this.#warnOnce({ when, isReplaced });
    if (isReplaced) this.#spawn(thread, replacements + 1);
    this.#noteChange();
  }

  #warnOnce(loss: HelperLoss): void {
    const message = describeLoss(loss);
    if (!this.#warned.has(message)) this.#options.warn?.(message);
    this.#warned.add(message);
  }

  #noteChange(): void {
    this.#wakeWaiter?.();
    this.#options.onCountChange?.();
  }

  #recall(): void {
    if (this.#assigned) recall(this.#assigned.board);
    this.#assigned = undefined;
  }
}

function wasWoken(watched: Watched): boolean {
  return watched.wasWoken;
}

function hasStarted({ isReady, pulse }: Watched): boolean {
  return isReady || Atomics.load(pulse, 0) !== 0;
}

function phaseOf(watched: Watched): 'starting' | 'idle' {
  return hasStarted(watched) ? 'idle' : 'starting';
}
