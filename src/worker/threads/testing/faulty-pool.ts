import { Pool } from '../pool.ts';
import { spawnRealHelper } from './helper-scripts.ts';

/** A pool of real threads whose helpers can be made to die in a chosen pass, so a seed repeats. */
export class FaultyPool extends Pool {
  #doom = null;

  constructor(threads) {
    super({ threads, cores: 1, exact: true, spawn: spawnRealHelper });
  }

  /** The pass after the next `passes` loses its helpers, with `doneShare` of its tasks done. */
  doom(passes, doneShare) {
    if (this.size > 1) this.#doom = { passes, doneShare };
  }

  run(program, runTask, pass, tasks, history) {
    if (!this.#doom || this.#doom.passes-- > 0) {
      return super.run(program, runTask, pass, tasks, history);
    }
    super.run(program, runTask, pass, Math.round(tasks * this.#doom.doneShare), history);
    this.stop();
    this.#doom = null;
    return false;
  }
}
