/** What the kernel keeps for each leaf of the tree: its fields, and then its neighbour list. */
import { Column } from './tree/column';
import { LEAF_SIZE, Node } from './tree/node';

/** Eight slots. A set of them is a mask, with a bit for each lane. */
@unmanaged
export class Leaf {
  /** The cells in whole quanta, 16 bits a lane: see `quantise.ts`. */
  x: v128;
  y: v128;
  outerRadius: v128;
  innerRadius: v128;
  range: v128;

  /** Before recolouring: how many cells have each colour, in 16 bits each. */
  counts: u64;
  /** Before recolouring: which lanes have each colour, in 8 bits each. */
  colours: u32;

  firstSlot: i32;
  node: Node;

  occupied: u8;
  /** Cells that see no further than the neighbour list reaches. */
  nearSighted: u8;
  /** The near-sighted cells that might see anyone. */
  watching: u8;
  /** Cells that can touch nothing while the list lasts. */
  alone: u8;
  /** From the plan: cells whose move waits for the commit. */
  waiting: u8;
  /** From the apply pass: cells that moved. */
  moved: u8;
  /** From recolouring: cells whose colour it changed. */
  recoloured: u8;
  /** From the apply pass: the last tick's `recoloured`, or every cell after an edit. */
  newlyColoured: u8;
  /** `moved` or `newlyColoured`: the cells that may look different to others. */
  changed: u8;
  /** From `markOverlapping`. */
  overlapping: u8;

  isNearWall: bool;
  /** 0 if the leaf has no neighbour list. */
  listLength: u8;

  /** Where the cells were when the lists were made. */
  anchorX: v128;
  anchorY: v128;

  /** For each cell, a mask of the entries of `neighbours` that it might touch, and might see. */
  get inTouch(): Column<u32> {
    return changetype<Column<u32>>(changetype<usize>(this) + IN_TOUCH_AT);
  }

  get inSight(): Column<u32> {
    return changetype<Column<u32>>(changetype<usize>(this) + IN_SIGHT_AT);
  }

  get neighbours(): Column<Leaf> {
    return changetype<Column<Leaf>>(changetype<usize>(this) + NEIGHBOURS_AT);
  }

  lanesOf(colour: i32): i32 {
    return load<u8>(changetype<usize>(this) + colour, offsetof<Leaf>('colours'));
  }
}

/** As many as a mask has bits. */
export const MAX_NEIGHBOURS = 8 * i32(sizeof<u32>());

// Each array starts where the one before ends, and the first after the last field, so a new field
// moves them all. Masks are aligned to their size, so that no cache line splits them.
const MASKS_BYTES = LEAF_SIZE * sizeof<u32>();
const IN_TOUCH_AT = (offsetof<Leaf>() + MASKS_BYTES - 1) & -MASKS_BYTES;
const IN_SIGHT_AT = IN_TOUCH_AT + MASKS_BYTES;
const NEIGHBOURS_AT = IN_SIGHT_AT + MASKS_BYTES;
export const LEAF_END = NEIGHBOURS_AT + MAX_NEIGHBOURS * sizeof<Leaf>();
