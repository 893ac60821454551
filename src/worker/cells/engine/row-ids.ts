/** Rows are in the order of their ids, and close up when cells are removed. Ids never change. */

/** The ids of a world from which cells have been removed. Nothing ever writes to them. */
export interface Ids {
  /** Ascending. They are floats because a long-lived world may give out more than 32 bits can count. */
  byRow: Float64Array;
  /** The id of the next cell to be added. */
  next: number;
}

/** Translates between ids and rows, for the rows that were loaded and for any that follow them. */
export class RowIds {
  readonly #listed: Float64Array;
  /** How many ids have no row. Past the listed rows, an id is its row plus this. */
  readonly #skipped: number;

  constructor(ids: Ids | undefined) {
    this.#listed = ids?.byRow ?? new Float64Array();
    this.#skipped = ids ? ids.next - ids.byRow.length : 0;
  }

  idOf(row: number): number {
    return row < this.#listed.length ? this.#listed[row] : row + this.#skipped;
  }

  /** Negative for an id that has lost its row. */
  rowOf(id: number): number {
    const listed = this.#listed;
    if (id - this.#skipped >= listed.length) return id - this.#skipped;
    let [low, high] = [0, listed.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (listed[middle] < id) low = middle + 1;
      else high = middle;
    }
    return listed[low] === id ? low : -1;
  }

  /** The ids of the first `rowCount` rows, which must take in all that were loaded. */
  list(rowCount: number): Float64Array {
    const ids = new Float64Array(rowCount);
    ids.set(this.#listed);
    for (let row = this.#listed.length; row < rowCount; row++) ids[row] = row + this.#skipped;
    return ids;
  }
}
