import { describeLoss, type HelperLoss } from './helper-loss.ts';
import {
  createPulse,
  createTaskBoard,
  recall,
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
  /** The number of threads, counting the caller's. */
  threads: number;
  cores: number;
  spawn(events: HelperEvents): Helper;
  /** Tells the user of a lost helper. */
  warn?(message: string): void;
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
  isReady: boolean;
  lastPulse: number;
  silentChecks: number;
}

/**
 * Starts a pool's helpers, and replaces those that fail to start or die between tasks. The owner may
 * run for minutes without taking an event, so helpers also show that they live in shared memory.
 */
export class HelperThreads {
  readonly #options: HelperOptions;
  readonly #watched = new Set<Watched>();
  #assigned: { program: Program; board: TaskBoard } | undefined;
  #lastCheckMs = 0;
  /** Many helpers often fail for one reason, which is told once. */
  readonly #warned = new Set<string>();
  #wakeWaiter: (() => void) | undefined;

  constructor(options: HelperOptions) {
    this.#options = options;
    for (let thread = 1; thread < options.threads; thread++) this.#spawn(thread, 0);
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

  /** The board from which every helper takes this program's tasks. Call it before each pass. */
  boardFor(program: Program): TaskBoard {
    this.#check(() => true);
    if (this.#assigned?.program === program) return this.#assigned.board;

    // Each program gets its own board, so a late helper cannot claim a task of another program.
    this.#recall();
    const board = createTaskBoard();
    for (const { helper, thread, pulse } of this.#watched) {
      helper.assign({ ...program, board, pulse, thread, spin: this.maySpin });
    }
    this.#assigned = { program, board };
    return board;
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
    const signs = { pulse: createPulse(), isReady: false, lastPulse: 0, silentChecks: 0 };
    const watched: Watched = { helper, thread, replacements, ...signs };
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

function hasStarted({ isReady, pulse }: Watched): boolean {
  return isReady || Atomics.load(pulse, 0) !== 0;
}

function phaseOf(watched: Watched): 'starting' | 'idle' {
  return hasStarted(watched) ? 'idle' : 'starting';
}
