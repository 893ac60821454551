import { CellEngine, type CellState } from '#worker/cells/engine/engine.ts';
import { SMALL_MEMORY_BYTES, loosenSpares } from '#worker/cells/engine/kernel.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { IS_NODE, createHostPool } from './host-pool.ts';
import { MOST_CELLS_TO_PARK, dismissResident, openResident, unparkResident } from './residents.ts';

/** Helpers sleep until they are ended, and hold their world's memory meanwhile. */
const forgottenPools = new FinalizationRegistry<Pool>((pool) => pool.stop());

/** Whether a large shared memory waits for the collector, which is in no hurry with that kind. */
let isOneAbandoned = false;
const abandoned = new FinalizationRegistry(() => (isOneAbandoned = false));

/** An engine, with the memory and the threads that it holds until `end`. */
export class EngineLease {
  readonly #engine: CellEngine;
  readonly #pool: Pool;

  constructor(state: CellState, threads: number) {
    const pool = createHostPool(threads);
    this.#pool = pool;
    const open = (): CellEngine => new CellEngine(state, { pool, hasMirror: true });
    try {
      this.#engine = this.#mayPark(state.cells.x.length) ? openResident(this, open) : open();
    } catch (error) {
      pool.stop();
      throw error;
    }
    if (this.#isShared) forgottenPools.register(this, pool);
  }

  /** Good until another lease is made or used. */
  get engine(): CellEngine {
    const engine = this.#engine;
    if (engine.isParked) unparkResident(this, engine);
    if (!this.#mayPark(engine.count)) dismissResident(engine);
    return engine;
  }

  /** So that the count of threads is final from the start. A browser may start none meanwhile. */
  waitForHelpers(): void {
    if (IS_NODE) this.#engine.waitForHelpers();
  }

  /** Ends the threads, and leaves the memory to the next world or to the collector. */
  end(): void {
    const engine = this.#engine;
    dismissResident(engine);
    this.#pool.stop();
    if (engine.isParked) return;

    // A spare is held until the program yields, so a program's only large memory is not made one.
    if (this.#isShared && engine.memory.byteLength > SMALL_MEMORY_BYTES && !isOneAbandoned) {
      isOneAbandoned = true;
      abandoned.register(engine.memory, undefined);
    } else {
      engine.dispose();
    }
    loosenSpares();
  }

  get #isShared(): boolean {
    return this.#pool.size > 1;
  }

  #mayPark(cells: number): boolean {
    return !this.#isShared && cells <= MOST_CELLS_TO_PARK;
  }
}

/** Lends `use` an engine in this state. */
export function withEngine<Result>(
  state: CellState,
  threads: number,
  use: (engine: CellEngine) => Result,
): Result {
  const lease = new EngineLease(state, threads);
  try {
    return use(lease.engine);
  } finally {
    lease.end();
  }
}
