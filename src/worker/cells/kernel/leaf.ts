/**
 * What the kernel keeps for each leaf of the tree. A `Leaf`, its `Paths` and its `NeighbourList` lie
 * in separate arrays, so that a pass which skips most leaves reads little memory.
 */
import { Node } from './tree/node';

/**
 * Eight consecutive places, whose cells are close together in the world. Each is a lane of a SIMD
 * vector, and a bit of a mask. The struct just fills two cache lines.
 */
@unmanaged
export class Leaf {
  /** The cells' centres and sizes in whole quanta, 16 bits a lane: see `quantise.ts`. */
  x: v128;
  y: v128;
  outerRadius: v128;
  innerRadius: v128;
  range: v128;

  // The colours before recolouring are kept in two forms, since each suits one of the hot loops.
  /** 16 to the power of each cell's colour, so that a sum counts all four. */
  weights: v128;
  /** Which lanes have each colour, in 8 bits each. */
  colours: u32;

  firstPlace: i32;
  occupied: u8;

  /** From the apply pass: the last tick's `recoloured`, or every lane if the leaf is awake. */
  newlyColoured: u8;
  /** None of its cells may sleep in this tick, because of an edit nearby. */
  isAwake: bool;

  // The next eight masks are its `knowledge`.
  /** From the apply pass: cells that moved, and those of them that went a full step. */
  moved: u8;
  steppedFully: u8;
  /** From recolouring: cells whose colour it changed. */
  recoloured: u8;
  /** What the forecast assumes of each cell: see `paths.ts`. */
  steady: u8;
  erratic: u8;
  /** What it proves, until the horizon: no move, a full step in every tick, no change of colour. */
  jammed: u8;
  coasting: u8;
  keepingColour: u8;

  /** Its neighbour list is up to date. */
  isListed: bool;
  isNearWall: bool;
  /** From `markOverlapping`. */
  overlapping: u8;

  node: Node;
  paths: Paths;

  /** The lanes that may look different to others since the last tick. */
  get changed(): i32 {
    return this.moved | this.newlyColoured;
  }

  /** All that goes with a cell to another place: a bit of each byte. */
  get knowledge(): u64 {
    return load<u64>(changetype<usize>(this), offsetof<Leaf>('moved'));
  }

  set knowledge(masks: u64) {
    store<u64>(changetype<usize>(this), masks, offsetof<Leaf>('moved'));
  }

  /** A cell's colour before recolouring. */
  frozenColour(lane: i32): i32 {
    return ctz((this.colours >> lane) & 0x01010101) >> 3;
  }

  lanesOf(colour: i32): i32 {
    return load<u8>(changetype<usize>(this) + colour, offsetof<Leaf>('colours'));
  }
}

/** Where a leaf's cells may be until the next refit: see `paths.ts`. */
@unmanaged
export class Paths {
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
