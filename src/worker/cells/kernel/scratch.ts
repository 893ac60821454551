/** What a thread keeps in its own memory while it works on a few leaves. Nothing here outlasts a task. */
import { MAX_NEIGHBOURS } from './memory-map';
import { Column } from './tree/column';
import { LEAF_SIZE } from './tree/node';

/** How many cells each of eight sees: of its own colour, of the previous, and in all. */
@unmanaged
export class Counts {
  own: v128;
  previous: v128;
  seen: v128;

  clear(): void {
    this.own = i16x8.splat(0);
    this.previous = i16x8.splat(0);
    this.seen = i16x8.splat(0);
  }

  add(own: v128, previous: v128, seen: v128): void {
    this.own = i16x8.add(this.own, own);
    this.previous = i16x8.add(this.previous, previous);
    this.seen = i16x8.add(this.seen, seen);
  }

  addOwn(own: v128): void {
    this.add(own, i16x8.splat(0), own);
  }

  at(field: usize, lane: i32): i32 {
    return load<u16>(changetype<usize>(this) + usize(lane) * sizeof<u16>() + field);
  }
}

/** A cell that is near the steps of some lanes of a leaf. They lie in an array. */
@unmanaged
export class Encounter {
  /** As in `Nearby.cells`. */
  other: usize;
  firstPlace: i32;
  lanes: i32;

  after(count: i32): Encounter {
    return changetype<Encounter>(changetype<usize>(this) + usize(count) * offsetof<Encounter>());
  }

  isBefore(other: Encounter): bool {
    return changetype<usize>(this) < changetype<usize>(other);
  }
}

export const MOST_CELLS = MAX_NEIGHBOURS * LEAF_SIZE;

const SURELY_AT: usize = sizeof<v128>();
const PERHAPS_AT = SURELY_AT + offsetof<Counts>();
const CELLS_AT = PERHAPS_AT + offsetof<Counts>();
const ENCOUNTERS_AT = CELLS_AT + MOST_CELLS * sizeof<usize>();

/** One leaf's may take a batch past this. */
export const ENCOUNTERS_IN_BATCH = 128;
const MOST_ENCOUNTERS = ENCOUNTERS_IN_BATCH + MOST_CELLS;
export const MOST_PAIRS = MOST_ENCOUNTERS * LEAF_SIZE;
const PAIRS_AT = ENCOUNTERS_AT + MOST_ENCOUNTERS * offsetof<Encounter>();
export const NEARBY_BYTES = PAIRS_AT + MOST_PAIRS * sizeof<u64>();

/** The start of a thread's scratch. Its arrays follow the field. */
@unmanaged
export class Nearby {
  /** Among the cells that were found. */
  hasErraticCell: bool;

  get surely(): Counts {
    return changetype<Counts>(changetype<usize>(this) + SURELY_AT);
  }

  get perhaps(): Counts {
    return changetype<Counts>(changetype<usize>(this) + PERHAPS_AT);
  }

  /** Each is the address of a struct of its leaf, moved along so that the cell is in lane 0. */
  get cells(): Column<usize> {
    return changetype<Column<usize>>(changetype<usize>(this) + CELLS_AT);
  }

  countBefore(end: usize): i32 {
    return i32((end - this.cells.addressOf(0)) / sizeof<usize>());
  }

  /** Each is two places. */
  get pairs(): Column<u64> {
    return changetype<Column<u64>>(changetype<usize>(this) + PAIRS_AT);
  }

  get encounters(): Encounter {
    return changetype<Encounter>(changetype<usize>(this) + ENCOUNTERS_AT);
  }
}
