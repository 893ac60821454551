/**
 * Each leaf lists the leaves that its cells could touch or see before the next refit, so most ticks
 * walk no tree. A list is made when it is first needed, and is never cut short: a leaf with too many
 * neighbours gets none, and its cells use the tree.
 */
import { STEP } from '#shared/cells/constants.ts';
import { addFarWork } from './far-sight';
import { Leaf, MAX_NEIGHBOURS } from './leaf';
import { cells, leafAt, listOf, tree, world } from './memory-map';
import { Nearby } from './nearby';
import { fitsInQuanta, isTooWide } from './quantise';
import { pairMask } from './tables';
import { Box, grown, height, meets, squareAround, union, width } from './tree/box';
import { Column } from './tree/column';
import { LEAF_SIZE, Node } from './tree/node';

/** Two cells can close this gap in one tick. */
const TOUCH: f64 = 2 * STEP;

/** One search serves a run of leaves, until their views together are this many leaves larger than one. */
const RUN_SPREAD: f64 = 6;

/** A search gives up after this many nodes, and then has `TOO_MANY` for an answer. */
const MOST_VISITS = 1024;
const TOO_MANY = -1;

/** Lists those of a range of leaves that have no list. A leaf that is foreseen needs none in a tick. */
export function listLeaves(first: i32, end: i32, evenForeseen: bool, nearby: Nearby): void {
  let number = first;
  while (number < end) {
    if (!needsList(number, evenForeseen)) {
      number++;
      continue;
    }
    let views = fullViewFrom(leafAt(number));
    const longest = width(views) + height(views) + RUN_SPREAD * world.leafExtent;
    let next = number + 1;
    for (; next < end && needsList(next, evenForeseen); next++) {
      const wider = union(views, fullViewFrom(leafAt(next)));
      if (!fitsRun(wider, longest)) break;
      views = wider;
    }
    const found = fitsRun(views, longest) ? findLeaves(views, nearby.nodes) : TOO_MANY;
    for (; number < next; number++) makeList(leafAt(number), nearby.nodes, found);
  }
}

function needsList(number: i32, evenForeseen: bool): bool {
  return (evenForeseen || !world.isForeseen[number]) && !leafAt(number).isListed;
}

/** A box of brute force never does. */
function fitsRun(views: Box, longest: f64): bool {
  return width(views) + height(views) - longest <= 0;
}

/**
 * Puts the leaves that meet a box in `nodes`, and returns how many. It goes level by level, with
 * `nodes` for a queue, since that needs no branch.
 */
function findLeaves(box: Box, nodes: Column<Node>): i32 {
  nodes[0] = tree.root;
  let found = 0;
  let end = 1;
  for (let next = 0; next < end; next++) {
    if (next === MOST_VISITS) return TOO_MANY;
    const node = nodes[next];
    const isMet = i32(meets(node.box, box));
    const isLeaf = i32(node.isLeaf);
    nodes[end] = node.low;
    nodes[end + 1] = node.high;
    end += 2 * (isMet & ~isLeaf);
    nodes[found] = node;
    found += isMet & isLeaf;
  }
  return found;
}

function makeList(leaf: Leaf, nodes: Column<Node>, found: i32): void {
  const list = listOf(leaf);
  list.length = 0;
  list.watchers = 0;
  if (leaf.occupied !== 0 && !tryToList(leaf, nearSightedLanes(leaf), nodes, found)) {
    tryToList(leaf, 0, nodes, found);
  }
  addFarWork(leaf, leaf.occupied & ~i32(list.watchers));
  leaf.isListed = true;
}

export function nearSightedLanes(leaf: Leaf): i32 {
  const ranges = cells.range.addressOf(leaf.firstSlot);
  const limit = f64x2.splat(world.nearRange);
  const low = i32x4.shuffle(
    f64x2.le(v128.load(ranges), limit),
    f64x2.le(v128.load(ranges, 16), limit),
    0,
    2,
    4,
    6,
  );
  const high = i32x4.shuffle(
    f64x2.le(v128.load(ranges, 32), limit),
    f64x2.le(v128.load(ranges, 48), limit),
    0,
    2,
    4,
    6,
  );
  return (i32x4.bitmask(low) | (i32x4.bitmask(high) << 4)) & leaf.occupied;
}

function fullViewFrom(leaf: Leaf): Box {
  return viewFrom(leaf, nearSightedLanes(leaf));
}

/** Where the leaf's cells may touch another, or its `watchers` see one, before the next refit. */
export function viewFrom(leaf: Leaf, watchers: i32): Box {
  const ranges = cells.range.addressOf(leaf.firstSlot);
  const radii = cells.radius.addressOf(leaf.firstSlot);
  let beyond = f64x2.splat(TOUCH - STEP);
  for (let lane = 0; lane < LEAF_SIZE; lane += 2) {
    // The box already reaches a radius out.
    const offset = usize(lane) * sizeof<f64>();
    const sight = f64x2.sub(v128.load(ranges + offset), v128.load(radii + offset));
    beyond = f64x2.pmax(beyond, v128.and(sight, pairMask(watchers >> lane)));
  }
  const longest = f64x2.pmax(beyond, f64x2.shuffle(beyond, beyond, 1, 0));
  // A cell that has just stepped out of sight still counts.
  return grown(leaf.node.box, f64x2.extract_lane(longest, 0) + STEP);
}

/**
 * Picks from the leaves that were `found` for its run. Fails if there are too many in view, or if
 * the view is too wide for the coarse tests.
 */
function tryToList(leaf: Leaf, watchers: i32, nodes: Column<Node>, found: i32): bool {
  const view = viewFrom(leaf, watchers);
  if (!fitsInQuanta(leaf, view)) return false;
  const inView = changetype<Column<Node>>(nodes.addressOf(MOST_VISITS));
  const count = found === TOO_MANY ? findLeaves(view, inView) : pick(nodes, found, view, inView);
  if (count === TOO_MANY) return false;

  const touch = grown(leaf.node.box, TOUCH);
  const list = listOf(leaf);
  const leaves = list.leaves;
  list.hasWideLeaf = false;
  leaves[0] = leaf;
  let touching = 1;
  let length = 1;
  for (let i = 0; i < count; i++) {
    const other = leafAt(inView[i].leaf);
    if (isTooWide(other)) {
      if (!hasCellThatMayEnter(other, view)) continue;
      list.hasWideLeaf = true;
    }
    if (length === MAX_NEIGHBOURS) return false;
    // One that may touch changes places with the first that cannot.
    const isNew = i32(other !== leaf);
    const mayTouch = i32(meets(inView[i].box, touch)) & isNew;
    leaves[length] = leaves[touching];
    leaves[select<i32>(touching, length, mayTouch)] = other;
    touching += mayTouch;
    length += isNew;
  }
  list.length = u8(length);
  list.touching = u8(touching);
  list.watchers = u8(watchers);
  return true;
}

/** Copies those of some nodes that meet a box, and returns how many. There is at least one. */
function pick(nodes: Column<Node>, count: i32, box: Box, picked: Column<Node>): i32 {
  let kept = 0;
  let i = 0;
  do {
    const node = nodes[i];
    picked[kept] = node;
    kept += i32(meets(node.box, box));
  } while (++i < count);
  return kept;
}

/** A wide leaf often spans empty space, with its cells far away at either end. */
function hasCellThatMayEnter(leaf: Leaf, view: Box): bool {
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    const slot = leaf.firstSlot + ctz(lanes);
    // It may have drifted by the skin one way, and may yet go as far the other.
    const reach = cells.radius[slot] + 2 * world.skin;
    if (meets(squareAround(cells.x[slot], cells.y[slot], reach), view)) return true;
  }
  return false;
}
