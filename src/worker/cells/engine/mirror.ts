import { Pass } from '#build/cells-kernel.ts';
import { DELETED, setCell, type Cell, type CellTable } from '#shared/cells/scene.ts';
import { copyOf, firstRows, spreadById, viewMirror } from './columns.ts';
import type { CellStore } from './store.ts';

const REMOVED: Cell = { x: NaN, y: NaN, radius: NaN, range: NaN, colour: DELETED };

/**
 * The rows again, for a reader outside the engine. While they are read after every tick, the ticks
 * keep them up to date, which is quicker than gathering them each time; see ../kernel/mirror.ts.
 * Readers get copies, since a tick writes only what it changes, and would not mend what one had spoilt.
 */
export class Mirror {
  readonly #store: CellStore;
  /** Sizes change only by edits, so they can be right while places and colours are not. */
  #holds: 'nothing' | 'sizes' | 'all' = 'nothing';
  #isReadSinceTick = false;

  constructor(store: CellStore) {
    this.#store = store;
  }

  /** An entry for every id. A removed one has the colour `DELETED`, and NaN. */
  byId(): CellTable {
    const { rowIds, rowCount, nextId: next } = this.#store;
    if (next === rowCount) return copyOf(this.#read());
    return spreadById(this.#read(), { byRow: rowIds.list(rowCount), next }, NaN);
  }

  /** An entry for every living cell. */
  compact(): CellTable & { id: Float64Array } {
    const { living, rowIds, rowCount } = this.#store;
    const id = living.ids?.byRow.slice() ?? rowIds.list(rowCount);
    return { id, ...copyOf(this.#read(), living.rows) };
  }

  /** Call before each tick. Returns whether the tick is to write its changes here. */
  followsNextTick(): boolean {
    if (this.#holds === 'all' && !this.#isReadSinceTick) this.#holds = 'sizes';
    this.#isReadSinceTick = false;
    return this.#holds === 'all';
  }

  noteEdit(row: number, cell: Cell): void {
    if (this.#holds === 'nothing') return;
    setCell(this.#view(), row, cell.colour === DELETED ? REMOVED : cell);
  }

  /** Call when the rows have been laid out anew. */
  forget(): void {
    this.#holds = 'nothing';
  }

  #read(): CellTable {
    if (this.#holds === 'nothing') this.#copySizes();
    if (this.#holds !== 'all') this.#store.passes.run((passes) => passes.overLeaves(Pass.mirror));
    this.#holds = 'all';
    this.#isReadSinceTick = true;
    return this.#view();
  }

  #copySizes(): void {
    const { rows, rowCount } = this.#store;
    const { radius, range, colour } = firstRows(rows, rowCount);
    const table = this.#view();
    table.radius.set(radius);
    table.range.set(range);
    for (let row = colour.indexOf(DELETED); row >= 0; row = colour.indexOf(DELETED, row + 1)) {
      setCell(table, row, REMOVED);
    }
  }

  #view(): CellTable {
    return viewMirror(this.#store.passes.kernel, this.#store.rowCount);
  }
}
