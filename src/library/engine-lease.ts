import { createCellTable, type CellTable } from '#shared/cells/scene.ts';
import { CELL_FIELDS } from '#worker/cells/engine/columns.ts';
import { CellEngine, type CellState } from '#worker/cells/engine/engine.ts';
import { SMALL_MEMORY_BYTES, loosenSpares } from '#worker/cells/engine/kernel.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { isAnyAbandoned, mayAbandonMore, noteAbandoned } from './abandoned-memory.ts';
import { IS_NODE, createHostPool } from './host-pool.ts';
import { MOST_ROWS_TO_PARK, dismissResident, openResident, unparkResident } from './residents.ts';

const CHANGED_BY_TICKS = ['x', 'y', 'colour'] as const;

/** Helpers sleep until they are ended, and hold their world's memory meanwhile. */
const forgottenPools = new FinalizationRegistry<Pool>((pool) => pool.stop());

/** An engine, with the memory and the threads that it holds until `end`. */
export class EngineLease {
  readonly #engine: CellEngine;
  readonly #pool: Pool;
  #copy: { columns: CellTable; edits: number } | undefined;
  /** The caller has had views of the memory, so no other world may ever use it. */
  #isLent = false;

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
    if (!this.#mayPark(engine.nextId)) dismissResident(engine);
    return engine;
  }

  /** So that the count of threads is final from the start. A browser may start none meanwhile. */
  waitForHelpers(): void {
    if (IS_NODE) this.#engine.waitForHelpers();
  }

  /** The cells by id: views of the memory, or else copies if another world will need it. */
  columns(): CellTable {
    const columns = this.engine.mirror();
    this.#isLent ||= this.#isShared ? mayAbandonMore() : !this.#mayPark(columns.x.length);
    return this.#isLent ? columns : this.#copyOf(columns);
  }

  /** Ends the threads, and leaves the memory to the next world or to the collector. */
  end(): void {
    const engine = this.#engine;
    dismissResident(engine);
    this.#pool.stop();
    if (engine.isParked) return;

    // A spare is held until the program yields, so a program's only large memory is not made one.
    const isOnlyLarge = engine.memory.byteLength > SMALL_MEMORY_BYTES && !isAnyAbandoned();
    if (this.#isShared && (this.#isLent || isOnlyLarge)) noteAbandoned(engine.memory);
    else if (!this.#isLent) engine.dispose();
    loosenSpares();
  }

  get #isShared(): boolean {
    return this.#pool.size > 1;
  }

  #mayPark(rows: number): boolean {
    return !this.#isShared && rows <= MOST_ROWS_TO_PARK;
  }

  #copyOf(source: CellTable): CellTable {
    const { length } = source.x;
    const { edits } = this.#engine;
    const last = this.#copy;
    // An array that the caller has transferred to another thread is empty here.
    const fits = last && CELL_FIELDS.every((name) => last.columns[name].length === length);
    const columns = fits ? last.columns : createCellTable(length);
    const stale = fits && last.edits === edits ? CHANGED_BY_TICKS : CELL_FIELDS;
    for (const name of stale) columns[name].set(source[name]);
    this.#copy = { columns, edits };
    return { ...columns };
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
