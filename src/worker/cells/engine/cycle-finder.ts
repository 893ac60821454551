import { DELETED } from '#shared/cells/constants.ts';
import type { CellTable } from '#shared/cells/scene.ts';
import type { CellStore } from './store.ts';

type Poses = Pick<CellTable, 'x' | 'y' | 'colour'>;

/** Compares the cells of a world with the same cells at another time, again and again. */
export class Comparison {
  readonly #store: CellStore;
  /** The cell that differed last time. It usually still does, so a comparison takes one look. */
  #lastDifferingRow = 0;

  constructor(store: CellStore) {
    this.#store = store;
  }

  /** `indexOfRow` gives a cell's index in the other columns, if that is not its row. */
  equals({ x, y, colour }: Poses, indexOfRow?: Int32Array): boolean {
    const { rows, places, rowCount } = this.#store;
    for (let looked = 0; looked < rowCount; looked++) {
      const row = (this.#lastDifferingRow + looked) % rowCount;
      if (rows.colour[row] === DELETED) continue;
      const place = rows.place[row];
      const at = indexOfRow ? indexOfRow[row] : row;
      if (
        places.x[place] !== x[at] ||
        places.y[place] !== y[at] ||
        places.colour[place] !== colour[at]
      ) {
        this.#lastDifferingRow = row;
        return false;
      }
    }
    return true;
  }
}

/** A checkpoint costs a few ticks, so a short run takes none. */
const FIRST_WAIT_TICKS = 100;

/**
 * Notices when a world returns to an earlier state, by Brent's method: compare each state with a
 * checkpoint that is renewed after ever longer waits. States are compared in full, never by hash.
 */
export class CycleFinder {
  /** The length of a cycle that the world is in; Infinity until one is found. */
  period = Infinity;
  readonly #store: CellStore;
  readonly #comparison: Comparison;
  #checkpoint: Poses | undefined;
  #ticksSinceCheckpoint = 0;
  #waitTicks = FIRST_WAIT_TICKS;

  constructor(store: CellStore) {
    this.#store = store;
    this.#comparison = new Comparison(store);
  }

  /** Call whenever the world changes other than by a tick. */
  reset(): void {
    this.period = Infinity;
    this.#checkpoint = undefined;
    this.#ticksSinceCheckpoint = 0;
    this.#waitTicks = FIRST_WAIT_TICKS;
  }

  /** Call after every tick. */
  observe(): void {
    if (this.period !== Infinity) return;
    this.#ticksSinceCheckpoint++;
    if (this.#checkpoint && this.#comparison.equals(this.#checkpoint)) {
      this.period = this.#ticksSinceCheckpoint;
      this.#checkpoint = undefined;
    } else if (this.#ticksSinceCheckpoint === this.#waitTicks) {
      this.#takeCheckpoint();
      this.#ticksSinceCheckpoint = 0;
      this.#waitTicks *= 2;
    }
  }

  /** A later checkpoint goes over the earlier one, so a long run takes no more memory. */
  #takeCheckpoint(): void {
    const { x, y, colour } = this.#store.viewTable();
    if (!this.#checkpoint) {
      this.#checkpoint = { x: x.slice(), y: y.slice(), colour: colour.slice() };
      return;
    }
    this.#checkpoint.x.set(x);
    this.#checkpoint.y.set(y);
    this.#checkpoint.colour.set(colour);
  }
}
