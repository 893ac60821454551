import { DELETED, type CellTable } from '#shared/cells/scene.ts';
import type { CellStore } from './store.ts';

export type Poses = Pick<CellTable, 'x' | 'y' | 'colour'>;

/** Compares the cells of a world with the same cells at another time, again and again. */
export class Comparison {
  readonly #store: CellStore;
  /** The cell that differed last time. It usually still does, so a comparison takes one look. */
  #lastDifferingRow = 0;

  constructor(store: CellStore) {
    this.#store = store;
  }

  /** `placeOf` gives a cell's index in the other columns, if that is not its row. */
  equals({ x, y, colour }: Poses, placeOf?: Int32Array): boolean {
    const { rows, slots, rowCount } = this.#store;
    for (let looked = 0; looked < rowCount; looked++) {
      const row = (this.#lastDifferingRow + looked) % rowCount;
      if (rows.colour[row] === DELETED) continue;
      const slot = rows.slot[row];
      const at = placeOf ? placeOf[row] : row;
      if (slots.x[slot] !== x[at] || slots.y[slot] !== y[at] || slots.colour[slot] !== colour[at]) {
        this.#lastDifferingRow = row;
        return false;
      }
    }
    return true;
  }
}
