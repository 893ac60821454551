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
  /** Cells whose move waits for the commit, that moved, and that the last recolouring changed. */
  waiting: u8;
  moved: u8;
  recoloured: u8;
  /** Since the last recolouring began: the cells with a new colour, and with a new colour or place. */
  newlyColoured: u8;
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
