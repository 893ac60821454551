import { Pass } from '#build/cells-kernel.ts';
import { DELETED, setCell, type Cell, type CellTable } from '#shared/cells/scene.ts';
import { copyOf, firstRows, viewMirror } from './columns.ts';
import type { CellStore } from './store.ts';

const REMOVED: Cell = { x: NaN, y: NaN, radius: NaN, range: NaN, colour: DELETED };

/**
 * The cells by id, for a reader outside the engine. While they are read after every tick, the ticks
 * keep them up to date, which is quicker than gathering them each time; see ../kernel/mirror.ts.
 */
export class Mirror {
  readonly #store: CellStore;
  /** Sizes change only by edits, so they can be right while places and colours are not. */
  #holds: 'nothing' | 'sizes' | 'all' = 'nothing';
  #isReadSinceTick = false;

  constructor(store: CellStore) {
    this.#store = store;
  }

  /** A copy, since a tick writes only what it changes, and would not mend what a reader had spoilt. */
  read(): CellTable {
    if (this.#holds === 'nothing') this.#copySizes();
    if (this.#holds !== 'all') this.#store.passes.run((passes) => passes.overLeaves(Pass.mirror));
    this.#holds = 'all';
    this.#isReadSinceTick = true;
    return copyOf(this.#view());
  }

  /** Call before each tick. Returns whether the tick is to write its changes here. */
  followsNextTick(): boolean {
    if (this.#holds === 'all' && !this.#isReadSinceTick) this.#holds = 'sizes';
    this.#isReadSinceTick = false;
    return this.#holds === 'all';
  }

  noteEdit(id: number, cell: Cell): void {
    if (this.#holds === 'nothing') return;
    setCell(this.#view(), id, cell.colour === DELETED ? REMOVED : cell);
  }

  /** Call when the rows have been laid out anew. */
  forget(): void {
    this.#holds = 'nothing';
  }

  #copySizes(): void {
    const { rows, rowCount } = this.#store;
    const { radius, range, colour } = firstRows(rows, rowCount);
    const table = this.#view();
    table.radius.set(radius);
    table.range.set(range);
    for (let id = colour.indexOf(DELETED); id >= 0; id = colour.indexOf(DELETED, id + 1)) {
      setCell(table, id, REMOVED);
    }
  }

  #view(): CellTable {
    return viewMirror(this.#store.passes.kernel, this.#store.rowCount);
  }
}
