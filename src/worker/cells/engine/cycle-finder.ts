import { DELETED } from '#shared/cells/constants.ts';
import type { CellTable } from '#shared/cells/scene.ts';
import type { CellStore } from './store.ts';

type Poses = Pick<CellTable, 'x' | 'y' | 'colour'>;

/** `indexOfRow` gives a cell's index in the other columns, if that is not its row. */
type Comparison = (other: Poses, indexOfRow?: Int32Array) => boolean;

/** Tests, again and again, whether a world's cells are just as they were at another time. */
export function comparisonOf(store: CellStore): Comparison {
  // The cell that differed last time usually still does, so a comparison takes one look.
  let lastDifferingRow = 0;
  return ({ x, y, colour }, indexOfRow) => {
    const { rows, places: now, rowCount } = store;
    for (let looked = 0; looked < rowCount; looked++) {
      const row = (lastDifferingRow + looked) % rowCount;
      if (rows.colour[row] === DELETED) continue;
      const place = rows.place[row];
      const at = indexOfRow ? indexOfRow[row] : row;
      if (now.x[place] !== x[at] || now.y[place] !== y[at] || now.colour[place] !== colour[at]) {
        lastDifferingRow = row;
        return false;
      }
    }
    return true;
  };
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
  readonly #equals: Comparison;
  #checkpoint: Poses | undefined;
  #ticksSinceCheckpoint = 0;
  #waitTicks = FIRST_WAIT_TICKS;

  constructor(store: CellStore) {
    this.#store = store;
    this.#equals = comparisonOf(store);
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
    if (this.#checkpoint && this.#equals(this.#checkpoint)) {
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
