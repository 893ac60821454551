/**
 * Where everything is in the kernel's memory. Each part starts on the first cache line after the
 * one before, so none can overlap another:
 *
 *   at fixed addresses   the tables of `tables.ts` | Tree | its draft | World | Rows | mirror | Cells
 *   by `layOutRows`      the columns of Rows | any of the mirror | points | nodes
 *   by `layOutPlaces`     the next draft's nodes | leaves | paths | neighbour lists | the columns of Cells
 *                        | each thread's scratch | the canvas, if there is no mirror
 *
 * Threads share memory but not globals, so all that they need is reached from a fixed address.
 */
import { COLOUR_COUNT } from '#shared/cells/constants.ts';
import { Leaf, Paths } from './leaf';
import { Canvas, canvasBytes } from './picture/canvas';
import { Cells, Heading, Rows, Table, World } from './state';
import { Column } from './tree/column';
import { LEAF_SIZE, NODE_BYTES, Node, POINT_BYTES, Tree, mostNodesFor } from './tree/node';

const CACHE_LINE: usize = 64;

// `(end + PAD) & ~PAD` is the next cache line. A call would not be worked out at compile time.
const PAD = CACHE_LINE - 1;
/** The first line stays empty, because address 0 means "none". */
export const headings = CACHE_LINE;
export const pairMasks = headings + COLOUR_COUNT * COLOUR_COUNT * offsetof<Heading>();
export const laneOffsets = pairMasks + 4 * sizeof<v128>();
const TABLES_END = laneOffsets + (1 << LEAF_SIZE) * LEAF_SIZE * sizeof<u32>();
const TREE_AT = (TABLES_END + PAD) & ~PAD;
const DRAFT_AT = (TREE_AT + offsetof<Tree>() + PAD) & ~PAD;
const WORLD_AT = (DRAFT_AT + offsetof<Tree>() + PAD) & ~PAD;
const ROWS_AT = (WORLD_AT + offsetof<World>() + PAD) & ~PAD;
const MIRROR_AT = (ROWS_AT + offsetof<Rows>() + PAD) & ~PAD;
const CELLS_AT = (MIRROR_AT + offsetof<Table>() + PAD) & ~PAD;
const STRUCTS_END = CELLS_AT + offsetof<Cells>();
const LEAF_BYTES = (offsetof<Leaf>() + PAD) & ~PAD;

export const tree = changetype<Tree>(TREE_AT);
export const draft = changetype<Tree>(DRAFT_AT);
export const world = changetype<World>(WORLD_AT);
export const rows = changetype<Rows>(ROWS_AT);
export const mirror = changetype<Table>(MIRROR_AT);
export const cells = changetype<Cells>(CELLS_AT);

/** For the engine: where each table is. A column's address is at its `FieldOffset` from there. */
export enum TableAt {
  rows = i32(ROWS_AT),
  mirror = i32(MIRROR_AT),
  cells = i32(CELLS_AT),
}

export enum FieldOffset {
  x = i32(offsetof<Table>('x')),
  y = i32(offsetof<Table>('y')),
  radius = i32(offsetof<Table>('radius')),
  range = i32(offsetof<Table>('range')),
  colour = i32(offsetof<Table>('colour')),
  place = i32(offsetof<Rows>('place')),
  id = i32(offsetof<Cells>('id')),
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

  leaf(index: i32): Leaf {
    return load<Leaf>(this.addressOf(index));
  }

  setLeaf(index: i32, leaf: Leaf): void {
    store<Leaf>(this.addressOf(index), leaf);
  }

  /** Most lists are short, and are read sooner for lying close together. The rest of one lies apart. */
  addressOf(index: i32): usize {
    const head = changetype<usize>(this);
    const offset = offsetof<NeighbourList>() + usize(index) * sizeof<Leaf>();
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

/** A thread's scratch has room for a word for each place, and this many more. */
export const SPARE_SCRATCH_WORDS = 1 << 16;

/** 64 bits wide, so that a world too large for the memory is reported and does not wrap. */
let top: u64 = 0;

function take(count: i32, bytesEach: usize): usize {
  const start = (top + PAD) & ~u64(PAD);
  top = start + u64(count) * u64(bytesEach);
  return usize(start);
}

function takeColumn<T>(length: i32): Column<T> {
  return changetype<Column<T>>(take(length, sizeof<T>()));
}

/** Lays out what a tree is built from. Returns the bytes needed. */
export function layOutRows(capacity: i32, hasMirror: bool): f64 {
  top = STRUCTS_END;
  layOutTable(rows, capacity);
  rows.place = takeColumn<i32>(capacity);
  world.hasMirror = hasMirror;
  if (hasMirror) layOutTable(mirror, capacity);
  rows.points = take(capacity, POINT_BYTES);
  rows.nodes = changetype<Node>(take(mostNodesFor(capacity), NODE_BYTES));
  return f64(top);
}

function layOutTable(table: Table, capacity: i32): void {
  table.x = takeColumn<f64>(capacity);
  table.y = takeColumn<f64>(capacity);
  table.radius = takeColumn<f64>(capacity);
  table.range = takeColumn<f64>(capacity);
  table.colour = takeColumn<u8>(capacity);
}

/**
 * Lays out the leaves of the tree just drafted from the rows, over the room for nodes that it did
 * not use. There is room for spare leaves, which edits add. Returns the bytes needed.
 */
export function layOutPlaces(spareLeaves: i32, threads: i32): f64 {
  world.leafCapacity = (draft.nodeCount + 1) / 2 + spareLeaves;
  tree.mostNodes = draft.mostNodes = 2 * world.leafCapacity - 1;
  top = u64(changetype<usize>(draft.root)) + u64(draft.mostNodes) * u64(NODE_BYTES);
  tree.root = changetype<Node>(take(tree.mostNodes, NODE_BYTES));
  world.leaves = take(world.leafCapacity, LEAF_BYTES);
  world.paths = take(world.leafCapacity, offsetof<Paths>());
  world.lists = take(world.leafCapacity, LIST_HEAD_BYTES);
  world.listTails = take(world.leafCapacity, LIST_TAIL_BYTES);
  world.isForeseen = takeColumn<bool>(world.leafCapacity);

  const places = world.leafCapacity * LEAF_SIZE;
  layOutTable(cells, places);
  cells.id = takeColumn<i32>(places);
  cells.from = takeColumn<f64>(places);
  cells.to = takeColumn<f64>(places);
  cells.blockers = takeColumn<i32>(COLOUR_COUNT * places);
  cells.awaits = takeColumn<i32>(places);

  world.scratchBytes = usize(places + SPARE_SCRATCH_WORDS) * sizeof<i32>();
  world.scratch = take(threads, world.scratchBytes);
  if (!world.hasMirror) world.canvas = changetype<Canvas>(take(1, canvasBytes(places, threads)));
  return f64(top);
}

export function leafAt(number: i32): Leaf {
  return changetype<Leaf>(world.leaves + usize(number) * LEAF_BYTES);
}

export function pathsAt(number: i32): Paths {
  return changetype<Paths>(world.paths + usize(number) * offsetof<Paths>());
}

export function listOf(leaf: Leaf): NeighbourList {
  return changetype<NeighbourList>(
    world.lists + usize(leaf.firstPlace) * (LIST_HEAD_BYTES / LEAF_SIZE),
  );
}

export function leafOf(place: i32): Leaf {
  return leafAt(place >> ctz(LEAF_SIZE));
}

/** The place of a cell that is given as its leaf's address, moved along to put it in lane 0. */
export function placeAt(cell: usize): i32 {
  const offset = cell - world.leaves;
  return i32((offset / LEAF_BYTES) * LEAF_SIZE + (offset % LEAF_BYTES) / sizeof<u16>());
}

export function setForeseen(leaf: Leaf, isForeseen: bool): void {
  world.isForeseen[leaf.firstPlace >> ctz(LEAF_SIZE)] = isForeseen;
}

export function laneOf(place: i32): i32 {
  return place & (LEAF_SIZE - 1);
}

/** The column of the coordinate on an axis: 0 for x, 1 for y. */
export function coordinates(axis: i32): Column<f64> {
  const toY = offsetof<Cells>('y') - offsetof<Cells>('x');
  return load<Column<f64>>(CELLS_AT + offsetof<Cells>('x') + usize(axis) * toY);
}

/** A thread's own memory. Lists for the engine come back in that of thread 0. */
export function scratchOf(thread: i32): usize {
  return world.scratch + usize(thread) * world.scratchBytes;
}
