import { LEAF_SIZE } from '#build/cells-kernel.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { PassHistory } from '#worker/threads/sharing.ts';
import { acquireKernel, copyKernel, type Kernel } from './kernel.ts';

/** Many more tasks than threads, so that costly cells are spread over all of them. */
const TASKS_PER_THREAD = 24;
const SUBTREES_PER_THREAD = 8;
const MOST_LEAVES_PER_TASK = 256;
/** A smaller task would spend a real share of its time on the call into the kernel. */
const LEAST_LEAVES_PER_TASK = 64;

/** Helpers that start with the world, before its passes have been timed: one for this many cells. */
const CELLS_PER_EARLY_HELPER = 8192;

class HelperLost extends Error {}

/**
 * Runs the kernel's passes on a pool, and recovers if a helper is lost. How a pass is cut into tasks
 * follows from the sizes of the world and the pool alone. The pool decides who runs them.
 */
export class Passes {
  readonly pool: Pool;
  kernel: Kernel;
  readonly #onMoved: () => void;
  readonly #history = new PassHistory();
  #cells = 0;

  /** `onMoved` is called when the world has moved to another memory. */
  constructor(pool: Pool, onMoved: () => void) {
    this.pool = pool;
    this.kernel = acquireKernel(pool.size > 1);
    this.#onMoved = onMoved;
  }

  /** How many threads the passes run on now: a helper that is not alive does not count. */
  get threads(): number {
    return this.pool.threadsFor(this.#history);
  }

  /** The depth of the tree at which there are enough subtrees to share out. */
  get taskDepth(): number {
    const subtrees = this.#tasksFor(Math.ceil(this.#cells / LEAF_SIZE), SUBTREES_PER_THREAD);
    return 32 - Math.clz32(subtrees - 1);
  }

  /** Call it before building a tree of this many cells. */
  prepareFor(cells: number): void {
    this.#cells = cells;
    this.pool.warmUp(1 + Math.floor(cells / CELLS_PER_EARLY_HELPER));
  }

  /**
   * Runs a group of passes that can start over from any point. If a helper is lost they do, on a
   * copy of the memory that the helper cannot reach.
   */
  run(group: (passes: Passes) => void): void {
    for (;;) {
      try {
        group(this);
        return;
      } catch (error) {
        if (!(error instanceof HelperLost)) throw error;
        this.kernel = copyKernel(this.kernel);
        // The broken run may have overwritten the blockers that cells sleep behind, so wake them all.
        this.kernel.exports.setEveryoneAwake(true);
        this.#onMoved();
      }
    }
  }

  overLeaves(pass: number): void {
    const leaves = this.kernel.exports.leafCount();
    const tasks = this.#tasksFor(leaves, TASKS_PER_THREAD);
    const leavesPerTask = Math.min(Math.ceil(leaves / tasks), MOST_LEAVES_PER_TASK);
    this.kernel.exports.setLeavesPerTask(leavesPerTask);
    this.overTasks(pass, Math.ceil(leaves / leavesPerTask));
  }

  /** Over the subtrees at a depth: all of them, or one of so many equal parts. */
  overSubtrees(pass: number, depth = this.taskDepth, part = 0, parts = 1): void {
    const tasks = (1 << depth) / parts;
    this.kernel.exports.setSubtrees(depth, part * tasks);
    this.overTasks(pass, tasks);
  }

  overTasks(pass: number, tasks: number): void {
    const { program, exports } = this.kernel;
    const isDone = this.pool.run(program, exports.runTask, pass, tasks, this.#history);
    if (!isDone) throw new HelperLost();
  }

  #tasksFor(leaves: number, perThread: number): number {
    const { size, isExact } = this.pool;
    if (size === 1) return 1;
    const most = isExact ? leaves : Math.floor(leaves / LEAST_LEAVES_PER_TASK);
    return Math.max(1, Math.min(size * perThread, most));
  }
}
