import { DELETED, type CellTable } from '#shared/cells/scene.ts';
import type { CellStore } from './store.ts';

export type Poses = Pick<CellTable, 'x' | 'y' | 'colour'>;

/** Compares the cells of a world with the same cells at another time, again and again. */
export class Comparison {
  readonly #store: CellStore;
  /** The cell that differed last time. It usually still does, so a comparison takes one look. */
  #lastDifferingId = 0;

  constructor(store: CellStore) {
    this.#store = store;
  }

  /** `placeOf` gives a cell's index in the other columns, if that is not its id. */
  equals({ x, y, colour }: Poses, placeOf?: Int32Array): boolean {
    const { rows, slots, rowCount } = this.#store;
    for (let looked = 0; looked < rowCount; looked++) {
      const id = (this.#lastDifferingId + looked) % rowCount;
      if (rows.colour[id] === DELETED) continue;
      const slot = rows.slot[id];
      const at = placeOf ? placeOf[id] : id;
      if (slots.x[slot] !== x[at] || slots.y[slot] !== y[at] || slots.colour[slot] !== colour[at]) {
        this.#lastDifferingId = id;
        return false;
      }
    }
    return true;
  }
}
