/**
 * What the kernel keeps for each leaf of the tree. It is in three structs, each in an array of its
 * own, so that a pass which skips most leaves reads little memory.
 */
import { cells, world } from './memory-map';
import { Node } from './tree/node';

/** Eight slots. A set of them is a mask, with a bit for each lane. It just fills two cache lines. */
@unmanaged
export class Leaf {
  /** The cells' centres and sizes in whole quanta, 16 bits a lane: see `quantise.ts`. */
  x: v128;
  y: v128;
  outerRadius: v128;
  innerRadius: v128;
  range: v128;

  /** Before recolouring: 16 to the power of each cell's colour, so that a sum counts all four. */
  weights: v128;
  /** Before recolouring: which lanes have each colour, in 8 bits each. */
  colours: u32;

  firstSlot: i32;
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
  /** What the forecast assumes of each cell: see `courses.ts`. */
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
  courses: Courses;

  /** The lanes that may look different to others since the last tick. */
  get changed(): i32 {
    return this.moved | this.newlyColoured;
  }

  /** All that goes with a cell to another slot: a bit of each byte. */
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

  /** Gives a cell its new colour. Returns the lane's bit if that is a change. */
  paint(lane: i32, before: i32, after: i32): i32 {
    cells.colour[this.firstSlot + lane] = u8(after);
    return i32(after !== before) << lane;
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

/** The leaves whose boxes are near one leaf: itself, those it may touch, and those it may only see. */
@unmanaged
export class NeighbourList {
  /** 0 if the leaf has too many neighbours for a list. */
  length: u8;
  touching: u8;
  /** The cells that see no further than the list reaches. */
  watchers: u8;
  /** One of the leaves is too wide for the coarse tests. */
  hasWideLeaf: bool;

  leaf(place: i32): Leaf {
    return load<Leaf>(this.addressOf(place));
  }

  setLeaf(place: i32, leaf: Leaf): void {
    store<Leaf>(this.addressOf(place), leaf);
  }

  /** Most lists are short, and are read sooner for lying close together. The rest of one lies apart. */
  addressOf(place: i32): usize {
    const head = changetype<usize>(this);
    const offset = offsetof<NeighbourList>() + usize(place) * sizeof<Leaf>();
    if (offset < LIST_HEAD_BYTES) return head + offset;
    const number = (head - world.lists) / LIST_HEAD_BYTES;
    return world.listTails + number * LIST_TAIL_BYTES + offset - LIST_HEAD_BYTES;
  }
}

/** The rule multiplies a count of their cells by a hundred, which must fit in 16 bits. */
export const MAX_NEIGHBOURS = 81;
export const LIST_HEAD_BYTES: usize = 128;
export const NEIGHBOURS_IN_HEAD = i32(
  (LIST_HEAD_BYTES - offsetof<NeighbourList>()) / sizeof<Leaf>(),
);
export const LIST_TAIL_BYTES =
  offsetof<NeighbourList>() + MAX_NEIGHBOURS * sizeof<Leaf>() - LIST_HEAD_BYTES;
