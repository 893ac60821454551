/**
 * What the kernel keeps for each leaf of the tree. It is in three structs, each in an array of its
 * own, so that a pass which skips most leaves reads little memory.
 */
import { Column } from './tree/column';
import { LEAF_SIZE, Node } from './tree/node';

/** Eight slots. A set of them is a mask, with a bit for each lane. It just fills two cache lines. */
@unmanaged
export class Leaf {
  /** The cells' centres in whole quanta, 16 bits a lane: see `quantise.ts`. */
  x: v128;
  y: v128;

  /** Before recolouring: how many cells have each colour, in 16 bits each. */
  counts: u64;
  /** Before recolouring: which lanes have each colour, in 8 bits each. */
  colours: u32;

  firstSlot: i32;
  occupied: u8;

  /** From the plan: cells whose move waits for the commit. */
  waiting: u8;
  /** From the apply pass: cells that moved, and those of them that went a full step. */
  moved: u8;
  steppedFully: u8;
  /** From recolouring: cells whose colour it changed. */
  recoloured: u8;
  /** From the apply pass: the last tick's `recoloured`, or every lane if the leaf is awake. */
  newlyColoured: u8;
  /** None of its cells may sleep in this tick, because of an edit nearby. */
  isAwake: bool;

  /** What the forecast assumes of each cell: see `courses.ts`. */
  steady: u8;
  erratic: u8;
  /** What it proves, until the horizon: no move, a full step in every tick, no change of colour. */
  jammed: u8;
  coasting: u8;
  keepingColour: u8;

  /** `list` and the next five fields are up to date. */
  isListed: bool;
  /** 0 if the leaf has too many neighbours for a list. */
  listLength: u8;
  /** Cells that can touch nothing while the list lasts. */
  alone: u8;
  /** Cells that see no further than the list reaches, and those of them that might see anyone. */
  nearSighted: u8;
  watching: u8;
  /** The list's `nearLanes` hold all that could stop a cell: no wall, and no leaf that is too wide. */
  hasNearLanes: bool;

  isNearWall: bool;
  /** From `markOverlapping`. */
  overlapping: u8;

  node: Node;
  courses: Courses;
  list: NeighbourList;

  /** The cells' sizes in whole quanta. */
  outerRadius: v128;
  innerRadius: v128;
  range: v128;

  /** The lanes that may look different to others since the last tick. */
  get changed(): i32 {
    return this.moved | this.newlyColoured;
  }

  lanesOf(colour: i32): i32 {
    return load<u8>(changetype<usize>(this) + colour, offsetof<Leaf>('colours'));
  }
}

/** Where a leaf's cells may be until the next refit: see `courses.ts`. */
@unmanaged
export class Courses {
  x: v128;
  y: v128;
  runX: v128;
  runY: v128;

  /** For the forecast, which reads all that it needs of a cell from one address. */
  outerRadius: v128;
  innerRadius: v128;
  /** The radius times √2. */
  slantRadius: v128;
  colour: v128;
  isSteady: v128;
}

/** As many as a mask has bits. */
export const MAX_NEIGHBOURS = 8 * i32(sizeof<u32>());

const MASKS_BYTES = LEAF_SIZE * sizeof<u32>();
export const LIST_BYTES = 2 * MASKS_BYTES + MAX_NEIGHBOURS * (sizeof<Leaf>() + sizeof<u8>());

/** Four arrays, one after another. */
@unmanaged
export class NeighbourList {
  /** For each cell, a mask of the entries of `leaves` that it might touch, and might see. */
  get inTouch(): Column<u32> {
    return changetype<Column<u32>>(this);
  }

  get inSight(): Column<u32> {
    return changetype<Column<u32>>(changetype<usize>(this) + MASKS_BYTES);
  }

  get leaves(): Column<Leaf> {
    return changetype<Column<Leaf>>(changetype<usize>(this) + 2 * MASKS_BYTES);
  }

  /** For each entry, its cells that might touch any of this leaf's. */
  get nearLanes(): Column<u8> {
    return changetype<Column<u8>>(this.leaves.addressOf(MAX_NEIGHBOURS));
  }
}
