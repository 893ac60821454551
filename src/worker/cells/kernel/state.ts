/**
 * Everything that the threads share. Cells live in slots, eight to a leaf, in the tree's order.
 *
 * A pass is cut into tasks, each of which writes only to its own leaves and slots, and only to
 * fields that no other task of that pass reads. The commit is the one exception, and says why it
 * is safe. Passes are separated by the pool's barrier.
 */
import { Column } from './tree/column';
import { LEAF_SIZE, Node } from './tree/tree';

/** The colour of an empty slot, and of a deleted row. */
export const DELETED: u8 = 255;

@unmanaged
class World {
  width: f64;
  height: f64;
  ownAtLeast: i32;
  ownOverPercent: i32;
  previousAtLeast: i32;
  previousUnderPercent: i32;

  /** The scale of the fast paths, which follows the size of a typical leaf. It affects no result. */
  skin: f64;
  nearRange: f64;
  quantaPerUnit: f64;
  /** A step in quanta, rounded up with room for error. */
  stepQuanta: i32;

  leaves: usize;
  leafCount: i32;
  leavesPerTask: i32;
  /** The depth at which the tree is cut into one subtree a task. */
  taskDepth: i32;
  scratch: usize;
  scratchBytes: usize;

  /** Nothing may sleep in this tick, because the last one is no guide to it. */
  everyoneAwake: bool;
  /** Flags that any task may raise. */
  somethingChanged: bool;
  someoneEscaped: bool;
  someoneLooksFar: bool;
}

/** The cells by id. `x`, `y` and `colour` are brought up to date only on request. */
@unmanaged
class Rows {
  x: Column<f64>;
  y: Column<f64>;
  radius: Column<f64>;
  range: Column<f64>;
  colour: Column<u8>;
  slot: Column<i32>;
}

/** The cells by slot. An empty slot has id -1, colour `DELETED`, and NaN for `x` and `y`. */
@unmanaged
class Cells {
  x: Column<f64>;
  y: Column<f64>;
  radius: Column<f64>;
  range: Column<f64>;
  colour: Column<u8>;
  id: Column<i32>;
  /** The cell's coordinate on its own axis, before and after this tick's move. */
  from: Column<f64>;
  to: Column<f64>;
  /** Four to a slot: what last held the cell still while it had each colour. See `sweep.ts`. */
  blockers: Column<i32>;
  /** The earlier cell that a planned move waits for. */
  awaits: Column<i32>;
}

/** Eight slots. A set of them is a mask, with a bit for each lane. */
@unmanaged
export class Leaf {
  /** The cells in whole quanta, 16 bits a lane: see `quantise.ts`. */
  x: v128;
  y: v128;
  outerRadius: v128;
  innerRadius: v128;
  range: v128;

  /** The colours from before recolouring: a mask in each byte, and a count in each 16 bits. */
  counts: u64;
  colours: u32;

  firstSlot: i32;
  node: Node;

  occupied: u8;
  /** Cells that see no further than the neighbour list reaches. */
  nearSighted: u8;
  /** The near-sighted cells that might see anyone, and the cells that can touch nothing. */
  watching: u8;
  alone: u8;
  waiting: u8;
  moved: u8;
  recoloured: u8;
  /** Cells whose colour, and whose colour or place, is new since they were last looked at. */
  turned: u8;
  changed: u8;
  overlapping: u8;

  isNearWall: bool;
  /** 0 if the leaf has no neighbour list. */
  listLength: u8;

  /** Where the cells were when the lists were made. */
  anchorX: v128;
  anchorY: v128;

  /** For each cell, a mask of the entries of `neighbours` that it might touch, and might see. */
  get inTouch(): Column<u32> {
    return changetype<Column<u32>>(changetype<usize>(this) + 160);
  }

  get inSight(): Column<u32> {
    return changetype<Column<u32>>(changetype<usize>(this) + 192);
  }

  get neighbours(): Column<Leaf> {
    return changetype<Column<Leaf>>(changetype<usize>(this) + 224);
  }

  lanesOf(colour: i32): i32 {
    return load<u8>(changetype<usize>(this) + colour, offsetof<Leaf>('colours'));
  }
}

export const MAX_NEIGHBOURS = 32;
export const LEAF_BYTES: usize = 384;

export const world = changetype<World>(128);
export const rows = changetype<Rows>(256);
export const cells = changetype<Cells>(320);
export const HEADER_BYTES: usize = 448;

export function leafAt(number: i32): Leaf {
  return changetype<Leaf>(world.leaves + usize(number) * LEAF_BYTES);
}

export function leafOf(slot: i32): Leaf {
  return leafAt(slot >> 3);
}

export function laneOf(slot: i32): i32 {
  return slot & (LEAF_SIZE - 1);
}

/** The column of the coordinate on an axis: 0 for x, 1 for y. */
export function coordinates(axis: i32): Column<f64> {
  return changetype<Column<Column<f64>>>(cells)[axis];
}

/** A thread's own memory, with room for a word for each slot and `SPARE_SCRATCH_WORDS` more. */
export function scratchOf(thread: i32): usize {
  return world.scratch + usize(thread) * world.scratchBytes;
}

export const SPARE_SCRATCH_WORDS = 1 << 16;
