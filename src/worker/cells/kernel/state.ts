/**
 * The structs that the threads share. `memory-map.ts` gives each its address.
 *
 * A pass is cut into tasks, and passes are separated by the pool's barrier. A task writes only to
 * its own nodes, leaves, places and rows, in fields that no other task of that pass reads. The
 * exceptions are the flags in `World`, which tasks only raise; two counts, which are atomic; and the
 * commit and the revoking of proofs, which each say why they are safe.
 */
import { Canvas } from './picture/canvas';
import { Column } from './tree/column';
import { Node } from './tree/node';

@unmanaged
export class World {
  width: f64;
  height: f64;
  ownAtLeast: i32;
  ownOverPercent: i32;
  previousAtLeast: i32;
  previousUnderPercent: i32;

  /** The scale of the fast paths, which follows the size of a typical leaf. It affects no result. */
  skin: f64;
  leafExtent: f64;
  nearRange: f64;
  quantaPerUnit: f64;
  /** A step in quanta, rounded up with room for error. */
  stepQuanta: i32;

  /** How many ticks the forecast covers, or 0 if there is none, and how many of them are to come. */
  horizon: i32;
  ticksLeft: i32;
  /** For the refit: the last forecast's proofs stand until this one has replaced them. */
  keepsProofs: bool;
  /** For the forecast: it is made in this many slices, of which this one is due. */
  slices: i32;
  slice: i32;

  leaves: usize;
  paths: usize;
  /** See `NeighbourList`. */
  lists: usize;
  listTails: usize;
  /** For each leaf: the forecast has proved all that its cells will do. */
  isForeseen: Column<bool>;
  leafCount: i32;
  /** With the spare leaves, which edits use up. */
  leafCapacity: i32;
  leavesPerTask: i32;
  /** The depth at which the tree is cut into one subtree a task. */
  taskDepth: i32;
  /** The subtree of task 0. */
  firstSubtree: i32;
  scratch: usize;
  scratchBytes: usize;
  canvas: Canvas;
  /** Whether the memory has room for a mirror, and not for a canvas. */
  hasMirror: bool;
  /** This tick writes its changes to the mirror. */
  isMirrored: bool;

  /** No cell may sleep in this tick, because a load, a new rule or many edits came after the last one. */
  everyoneAwake: bool;
  /** No cell may be taken to see what it saw in the last tick: see `sleep.ts`. */
  everyoneRecounts: bool;
  /** Flags that any task may raise. */
  somethingChanged: bool;
  anyCellLeftSkin: bool;
  /** How many leaves the far-sighted cells have in view, as far as it matters. See `far-sight.ts`. */
  farLeaves: i32;
}

/** The columns that the rows, the places and the mirror (see `mirror.ts`) all have. */
@unmanaged
export class Table {
  x: Column<f64>;
  y: Column<f64>;
  radius: Column<f64>;
  range: Column<f64>;
  colour: Column<u8>;
}

/**
 * The cells in the order of their ids. The kernel needs only that order, so it takes a cell's row
 * for its id. `x`, `y` and `colour` are brought up to date only on request.
 */
@unmanaged
export class Rows extends Table {
  place: Column<i32>;
  /** What a tree is drafted from, and where the nodes of one that is built from the rows begin. */
  points: usize;
  nodes: Node;
}

/**
 * The cells in the tree's order, eight to a leaf. A cell's index here is its place, which a rebuild
 * changes. An empty place has id -1, colour
 * `DELETED`, and NaN for `x` and `y`.
 */
@unmanaged
export class Cells extends Table {
  id: Column<i32>;
  /**
   * The cell's coordinate on its own axis, before and after this tick's move. Each tick swaps the
   * two.
   */
  from: Column<f64>;
  to: Column<f64>;
  /** Four to a place: what last held the cell still while it had each colour. See `sweep.ts`. */
  blockers: Column<i32>;
  /**
   * What a planned move waits for. `NOBODY`: it is settled. A place: that earlier cell's move may
   * shorten it. A place plus `EARLIER`: it sleeps behind that cell. `SEVERAL`: it must be swept
   * again.
   */
  awaits: Column<i32>;
}

/** How two cells move, for one pair of colours. See `tables.ts`. */
@unmanaged
export class Heading {
  step: v128;
  isVertical: v128;
  /** How much nearer the two can come along the first one's path, in a tick. */
  closing: f64;
  /** Half of the second one's step across that path. */
  halfCrossing: f64;
}
