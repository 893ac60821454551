/** Gives each array its place in memory. Both functions return the bytes needed, as a float. */
import { mostNodesFor } from './tree/build';
import { Column } from './tree/column';
import { POINT_BYTES } from './tree/points';
import { LEAF_SIZE, NODE_BYTES, Node, tree } from './tree/tree';
import { HEADER_BYTES, LEAF_BYTES, SPARE_SCRATCH_WORDS, cells, rows, world } from './state';

const CACHE_LINE: u64 = 64;

/** 64 bits wide, so that a world too large for the memory is reported and does not wrap. */
let top: u64 = 0;

function take(count: i32, bytesEach: usize): usize {
  const start = (top + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
  top = start + u64(count) * u64(bytesEach);
  return usize(start);
}

function takeColumn<T>(length: i32): Column<T> {
  return changetype<Column<T>>(take(length, sizeof<T>()));
}

/** Lays out what a tree is built from. */
export function layOutRows(capacity: i32): f64 {
  top = HEADER_BYTES;
  rows.x = takeColumn<f64>(capacity);
  rows.y = takeColumn<f64>(capacity);
  rows.radius = takeColumn<f64>(capacity);
  rows.range = takeColumn<f64>(capacity);
  rows.colour = takeColumn<u8>(capacity);
  rows.slot = takeColumn<i32>(capacity);
  tree.points = take(capacity, POINT_BYTES);
  tree.root = changetype<Node>(take(mostNodesFor(capacity), NODE_BYTES));
  return f64(top);
}

/** Lays out the leaves of the tree just built, and spare slots after theirs, for added cells. */
export function layOutSlots(spareSlots: i32, threads: i32): f64 {
  top = u64(changetype<usize>(tree.root)) + u64(tree.nodeCount) * u64(NODE_BYTES);
  world.leafCount = (tree.nodeCount + 1) / 2;
  world.leaves = take(world.leafCount, LEAF_BYTES);

  const slots = world.leafCount * LEAF_SIZE + spareSlots;
  cells.x = takeColumn<f64>(slots);
  cells.y = takeColumn<f64>(slots);
  cells.radius = takeColumn<f64>(slots);
  cells.range = takeColumn<f64>(slots);
  cells.colour = takeColumn<u8>(slots);
  cells.id = takeColumn<i32>(slots);
  cells.from = takeColumn<f64>(slots);
  cells.to = takeColumn<f64>(slots);
  cells.blockers = takeColumn<i32>(4 * slots);
  cells.awaits = takeColumn<i32>(slots);

  world.scratchBytes = usize(slots + SPARE_SCRATCH_WORDS) * 4;
  world.scratch = take(threads, world.scratchBytes);
  return f64(top);
}
