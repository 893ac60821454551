import { createCellTable, type CellTable } from '#shared/cells/scene.ts';
import { CELL_COLUMNS } from '#worker/cells/engine/columns.ts';
import { CellEngine, type CellState } from '#worker/cells/engine/engine.ts';
import { dropLargeSpares } from '#worker/cells/engine/kernel.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { IS_NODE, createHostPool } from './host-pool.ts';

/**
 * A WebAssembly memory takes gigabytes of addresses however small it is, so Chromium allows about
 * 120, and Node about 12,000. Small worlds on one thread therefore share some, and the rest are parked.
 */
const MOST_ROWS_TO_PARK = 1000;
/** A new world takes an old one's memory once there are this many, since that one may be forgotten. */
const USUAL_RESIDENTS = 64;
/** A parked world that is used again gets one more, up to this: a swap costs about ten ticks. */
const MOST_RESIDENTS = IS_NODE ? 4096 : USUAL_RESIDENTS;

/** Helpers sleep until they are ended, and hold their world's memory meanwhile. */
const forgottenPools = new FinalizationRegistry<Pool>((pool) => pool.stop());

/** An engine, with the memory and the threads that it holds until `end`. */
export class EngineLease {
  /** The small worlds that have a memory, from the one that has had it longest. */
  static readonly #residents = new Set<EngineLease>();

  readonly #engine: CellEngine;
  readonly #pool: Pool;
  #isParked = false;
  #copiedColumns: CellTable | undefined;
  #hasLentMemory = false;

  constructor(state: CellState, threads: number) {
    const pool = createHostPool(threads);
    this.#pool = pool;
    // Before the engine, which may start helpers and then find no memory.
    if (pool.size > 1) forgottenPools.register(this, pool);
    const mayPark = this.#mayPark(state.cells.x.length);
    if (mayPark) EngineLease.#makeRoom(USUAL_RESIDENTS);
    this.#engine = new CellEngine(state, { pool, hasMirror: true });
    if (mayPark) EngineLease.#residents.add(this);
  }

  /** Good until another lease is made or used. */
  get engine(): CellEngine {
    if (this.#isParked) {
      EngineLease.#makeRoom(MOST_RESIDENTS);
      this.#engine.unpark();
      this.#isParked = false;
      EngineLease.#residents.add(this);
    }
    // The set must not keep a world that has grown large from being collected.
    if (!this.#mayPark(this.#engine.nextId)) EngineLease.#residents.delete(this);
    return this.#engine;
  }

  /** So that the count of threads is final from the start. A browser may start none meanwhile. */
  waitForHelpers(): void {
    if (IS_NODE) this.#engine.waitForHelpers();
  }

  /** The cells by id, in arrays that no other world will ever write to. */
  columns(): CellTable {
    const columns = this.engine.mirror();
    const rows = columns.x.length;
    if (!this.#mayPark(rows)) {
      this.#hasLentMemory = true;
      return columns;
    }
    // An array that the caller has transferred to another thread is empty here.
    const kept = this.#copiedColumns;
    const fits = kept && CELL_COLUMNS.every((name) => kept[name].length === rows);
    const copies = fits ? kept : createCellTable(rows);
    for (const name of CELL_COLUMNS) copies[name].set(columns[name]);
    this.#copiedColumns = copies;
    return { ...copies };
  }

  /** The memory goes to the next world, unless it is large or the caller may still see into it. */
  end(): void {
    EngineLease.#residents.delete(this);
    this.#pool.stop();
    if (!this.#isParked && !this.#hasLentMemory) this.#engine.dispose();
    dropLargeSpares();
  }

  #mayPark(rows: number): boolean {
    return this.#pool.size === 1 && rows <= MOST_ROWS_TO_PARK;
  }

  static #makeRoom(residents: number): void {
    if (EngineLease.#residents.size < residents) return;
    const [oldest] = EngineLease.#residents;
    EngineLease.#residents.delete(oldest);
    oldest.#isParked = oldest.#mayPark(oldest.#engine.nextId);
    if (oldest.#isParked) oldest.#engine.park();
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
