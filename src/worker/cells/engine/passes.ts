import type { Pool } from '#worker/threads/pool.ts';
import { acquireKernel, copyKernel, type Kernel } from './kernel.ts';

/** Many more tasks than threads, so that costly cells are spread over all of them. */
const TASKS_PER_THREAD = 24;
const MOST_LEAVES_PER_TASK = 256;

/** Below this size a tick is over before a second thread could help. */
const CELLS_WORTH_SHARING = 6000;

class HelperLost extends Error {}

/** Runs the kernel's passes on a pool, and outlives the pool's helpers. */
export class Passes {
  kernel: Kernel = acquireKernel();
  worthSharing = false;
  readonly pool: Pool;
  readonly #onMoved: () => void;

  /** `onMoved` is called when the world has moved to another memory. */
  constructor(pool: Pool, onMoved: () => void) {
    this.pool = pool;
    this.#onMoved = onMoved;
  }

  /** How many threads the passes run on now: a helper that is not alive does not count. */
  get threads(): number {
    return this.pool.threadsFor(this.worthSharing);
  }

  /** Call it before building a tree of this many cells. */
  prepareFor(cells: number): void {
    this.worthSharing = cells >= CELLS_WORTH_SHARING;
  }

  /** The depth of the tree at which there are enough subtrees to share out. */
  get taskDepth(): number {
    return this.#threads === 1 ? 0 : 32 - Math.clz32(this.#threads * 8 - 1);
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
        // The broken run may have overwritten the blockers by which cells sleep, so none may.
        this.kernel.exports.setEveryoneAwake(true);
        this.#onMoved();
      }
    }
  }

  overLeaves(pass: number): void {
    const leaves = this.kernel.exports.leafCount();
    const tasks = this.#threads === 1 ? 1 : this.#threads * TASKS_PER_THREAD;
    const leavesPerTask = Math.min(Math.ceil(leaves / tasks), MOST_LEAVES_PER_TASK);
    this.kernel.exports.setLeavesPerTask(leavesPerTask);
    this.#run(pass, Math.ceil(leaves / leavesPerTask));
  }

  overSubtrees(pass: number, depth = this.taskDepth): void {
    this.kernel.exports.setTaskDepth(depth);
    this.#run(pass, 1 << depth);
  }

  /** The number of threads that the work is cut up for. */
  get #threads(): number {
    return this.pool.sizeFor(this.worthSharing);
  }

  #run(pass: number, tasks: number): void {
    const { program, exports } = this.kernel;
    if (!this.pool.run(program, exports.runTask, pass, tasks, this.worthSharing)) {
      throw new HelperLost();
    }
  }
}
