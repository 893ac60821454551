/**
 * Each leaf lists the leaves that its cells could touch or see before the next refit, so most ticks
 * walk no tree. A list is made when it is first needed, and is never cut short: a leaf with too many
 * neighbours gets none, and its cells use the tree.
 */
import { STEP } from '#shared/cells/constants.ts';
import { countFarLeaves } from './far-sight';
import { Leaf } from './leaf';
import { MAX_NEIGHBOURS, NeighbourList, cells, leafAt, listOf, tree, world } from './memory-map';
import { fitsInQuanta, isTooWide, lowHalves } from './quantise';
import { pairMask } from './tables';
import { Box, grown, height, meets, squareAround, union, width } from './tree/box';
import { Column } from './tree/column';
import { LEAF_SIZE, Node } from './tree/node';

/** Two cells can close this gap in one tick. */
const TOUCH: f64 = 2 * STEP;

/** One search serves a run of leaves, until their views together are this many leaves larger than one. */
const RUN_SPREAD: f64 = 6;

/** A search gives up after this many nodes. */
const MOST_FOUND = 1024;
const TOO_MANY = -1;

/** The leaves that a search has found, in a thread's scratch. Arrays follow the field. */
@unmanaged
class FoundLeaves {
  hasWideLeaf: bool;

  get boxes(): Column<Box> {
    return changetype<Column<Box>>(changetype<usize>(this) + sizeof<Box>());
  }

  get leaves(): Column<Leaf> {
    return changetype<Column<Leaf>>(this.boxes.addressOf(MOST_FOUND));
  }

  get picks(): Column<i32> {
    return changetype<Column<i32>>(this.leaves.addressOf(MOST_FOUND));
  }

  get queue(): Column<Node> {
    return changetype<Column<Node>>(this.picks.addressOf(MOST_FOUND));
  }
}

/** Lists those of a range of leaves that have no list. A leaf that is foreseen needs none in a tick. */
export function listLeaves(first: i32, end: i32, evenForeseen: bool, scratch: usize): void {
  const found = changetype<FoundLeaves>(scratch);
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
    const count = fitsRun(views, longest) ? findLeaves(views, found) : TOO_MANY;
    for (; number < next; number++) makeList(leafAt(number), found, count);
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
 * Finds the leaves that meet a box, and returns how many. It goes level by level, which needs no
 * branch.
 */
function findLeaves(box: Box, found: FoundLeaves): i32 {
  const queue = found.queue;
  queue[0] = tree.root;
  let leaves = 0;
  let end = 1;
  let next = 0;
  do {
    const node = queue[next];
    const isMet = i32(meets(node.box, box));
    const isLeaf = i32(node.isLeaf);
    const low = node.low;
    const high = node.high;
    queue[end] = low;
    queue[end + 1] = high;
    end += 2 * (isMet & ~isLeaf);
    queue[leaves] = node;
    leaves += isMet & isLeaf;
  } while (++next < min(end, MOST_FOUND));
  if (next < end) return TOO_MANY;

  found.hasWideLeaf = false;
  for (let i = 0; i < leaves; i++) {
    const leaf = leafAt(queue[i].leaf);
    found.boxes[i] = queue[i].box;
    found.leaves[i] = leaf;
    if (isTooWide(leaf)) found.hasWideLeaf = true;
  }
  return leaves;
}

function makeList(leaf: Leaf, found: FoundLeaves, count: i32): void {
  const list = listOf(leaf);
  list.length = 0;
  list.watchers = 0;
  if (leaf.occupied !== 0 && !tryToList(leaf, nearSightedLanes(leaf), found, count)) {
    tryToList(leaf, 0, found, count);
  }
  countFarLeaves(leaf, leaf.occupied & ~i32(list.watchers));
  leaf.isListed = true;
}

export function nearSightedLanes(leaf: Leaf): i32 {
  const ranges = cells.range.addressOf(leaf.firstPlace);
  const limit = f64x2.splat(world.nearRange);
  const low = lowHalves(f64x2.le(v128.load(ranges), limit), f64x2.le(v128.load(ranges, 16), limit));
  const high = lowHalves(
    f64x2.le(v128.load(ranges, 32), limit),
    f64x2.le(v128.load(ranges, 48), limit),
  );
  return (i32x4.bitmask(low) | (i32x4.bitmask(high) << 4)) & leaf.occupied;
}

function fullViewFrom(leaf: Leaf): Box {
  return viewFrom(leaf, nearSightedLanes(leaf));
}

/** Where the leaf's cells may touch another, or its `watchers` see one, before the next refit. */
export function viewFrom(leaf: Leaf, watchers: i32): Box {
  const ranges = cells.range.addressOf(leaf.firstPlace);
  const radii = cells.radius.addressOf(leaf.firstPlace);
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
function tryToList(leaf: Leaf, watchers: i32, found: FoundLeaves, count: i32): bool {
  const view = viewFrom(leaf, watchers);
  if (!fitsInQuanta(leaf, view)) return false;
  if (count === TOO_MANY) count = findLeaves(view, found);
  if (count === TOO_MANY) return false;

  // Indexes into `found` are sorted, with no branch, into those in view and then those in touch.
  const picks = found.picks;
  let inView = 0;
  let i = 0;
  do {
    const isMet = i32(meets(found.boxes[i], view)) & i32(found.leaves[i] !== leaf);
    picks[inView] = i;
    inView += isMet;
  } while (++i < count);
  const list = listOf(leaf);
  list.hasWideLeaf = false;
  if (found.hasWideLeaf) inView = dropWideLeavesThatMiss(view, found, inView, list);
  if (inView >= MAX_NEIGHBOURS) return false;

  const touch = grown(leaf.node.box, TOUCH);
  let touching = 1;
  let last = inView;
  list.setLeaf(0, leaf);
  for (i = 0; i < inView; i++) {
    const mayTouch = i32(meets(found.boxes[picks[i]], touch));
    const other = found.leaves[picks[i]];
    list.setLeaf(select<i32>(touching, last, mayTouch), other);
    touching += mayTouch;
    last -= mayTouch ^ 1;
  }
  list.length = u8(inView + 1);
  list.touching = u8(touching);
  list.watchers = u8(watchers);
  return true;
}

/** Returns how many picks are left. */
function dropWideLeavesThatMiss(
  view: Box,
  found: FoundLeaves,
  count: i32,
  list: NeighbourList,
): i32 {
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const other = found.leaves[found.picks[i]];
    if (isTooWide(other)) {
      if (!hasCellThatMayEnter(other, view)) continue;
      list.hasWideLeaf = true;
    }
    found.picks[kept++] = found.picks[i];
  }
  return kept;
}

/** A wide leaf often spans empty space, with its cells far away at either end. */
function hasCellThatMayEnter(leaf: Leaf, view: Box): bool {
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    const place = leaf.firstPlace + ctz(lanes);
    // It may have drifted by the skin one way, and may yet go as far the other.
    const reach = cells.radius[place] + 2 * world.skin;
    if (meets(squareAround(cells.x[place], cells.y[place], reach), view)) return true;
  }
  return false;
}
