/**
 * Each leaf lists the leaves that its cells could touch or see, and each cell has a mask of the
 * entries that matter to it. They hold while the cells keep to their courses, so most ticks walk no
 * tree. A list is made when it is first needed, and is never cut short: a leaf with too many
 * neighbours gets none, and its cells use the tree.
 */
import { STEP } from '#shared/cells/constants.ts';
import { closestApproach, coarseBox, lanesThatMayEnter } from './courses';
import { addFarWork } from './far-sight';
import { Leaf, MAX_NEIGHBOURS } from './leaf';
import { cells, world } from './memory-map';
import { Nearby, findLeavesNear } from './nearby';
import { laneBits, lanesAsVector, spreadLane } from './quantise';
import { Box, grown } from './tree/box';
import { Column } from './tree/column';
import { LEAF_SIZE } from './tree/node';

/** Two cells can close this gap in one tick. */
const TOUCH: f64 = 2 * STEP;

export function listIfNeeded(leaf: Leaf, nearby: Nearby): void {
  if (leaf.isListed) return;
  leaf.nearSighted = 0;
  leaf.watching = 0;
  leaf.alone = 0;
  leaf.listLength = 0;
  leaf.hasNearLanes = false;

  // A leaf is listed again if a cell that was keeping its colour may not.
  const mayChange = leaf.occupied & ~i32(leaf.keepingColour);
  const watchers = nearSightedLanes(leaf) & mayChange;
  if (leaf.occupied !== 0 && !tryToList(leaf, watchers, nearby)) tryToList(leaf, 0, nearby);
  addFarWork(leaf, mayChange & ~i32(leaf.nearSighted));
  leaf.isListed = true;
}

export function nearSightedLanes(leaf: Leaf): i32 {
  const limit = f64x2.splat(world.nearRange);
  let lanes = 0;
  for (let lane = 0; lane < LEAF_SIZE; lane += 2) {
    lanes |= i64x2.bitmask(f64x2.le(cells.range.vectorAt(leaf.firstSlot + lane), limit)) << lane;
  }
  return lanes & leaf.occupied;
}

/** Where the leaf's cells may touch another, or its `watchers` see one, before the next refit. */
export function viewFrom(leaf: Leaf, watchers: i32): Box {
  let sight = TOUCH;
  for (let lanes = watchers; lanes !== 0; lanes &= lanes - 1) {
    const slot = leaf.firstSlot + ctz(lanes);
    // The box already reaches a radius out. A cell that has just stepped out of sight still counts.
    sight = max(sight, cells.range[slot] - cells.radius[slot] + STEP);
  }
  return grown(leaf.node.box, sight);
}

function tryToList(leaf: Leaf, watchers: i32, nearby: Nearby): bool {
  const view = viewFrom(leaf, watchers);
  if (!findLeavesNear(leaf, view, nearby)) return false;

  const box = coarseBox(view);
  const step = i16x8.splat(i16(world.stepQuanta));
  const touch = i16x8.add(leaf.outerRadius, i16x8.add(step, step));
  const sight = v128.and(i16x8.add(leaf.range, step), lanesAsVector(watchers));

  // The leaf itself comes first, because its cells are the likeliest to decide a colour early.
  clearMasks(leaf);
  addNeighbour(leaf, 0, leaf, gapsWithin(leaf), touch, sight);
  let length = 1;
  let i = 0;
  do {
    const other = nearby.leaves[i];
    const lanes = lanesThatMayEnter(other, box);
    if (lanes === 0 || other === leaf) continue;
    const gaps = gapsTo(leaf, other, lanes);
    if (!v128.any_true(i16x8.le_u(gaps, i16x8.max_u(touch, sight)))) continue;
    if (length < MAX_NEIGHBOURS) addNeighbour(leaf, length, other, gaps, touch, sight);
    length++;
  } while (++i < nearby.leafCount);
  if (length > MAX_NEIGHBOURS) return false;

  leaf.listLength = u8(length);
  leaf.nearSighted = u8(watchers);
  if (!leaf.isNearWall && !nearby.hasWideLeaf) findNearLanes(leaf);
  leaf.watching = u8(lanesWithEntries(leaf.list.inSight) & watchers);
  if (!leaf.isNearWall) leaf.alone = u8(leaf.occupied & ~lanesWithEntries(leaf.list.inTouch));
  return true;
}

function findNearLanes(leaf: Leaf): void {
  const box = coarseBox(viewFrom(leaf, 0));
  let entry = 0;
  do {
    leaf.list.nearLanes[entry] = u8(lanesThatMayEnter(leaf.list.leaves[entry], box));
  } while (++entry < i32(leaf.listLength));
  leaf.hasNearLanes = true;
}

function gapsToDisc(leaf: Leaf, other: Leaf, lane: i32): v128 {
  const radius = spreadLane(other, offsetof<Leaf>('outerRadius'), lane);
  return i16x8.sub_sat_u(closestApproach(leaf.courses, other.courses, lane), radius);
}

/** For each cell of `leaf`, how near its centre can come to a disc in some `lanes` of `other`. */
function gapsTo(leaf: Leaf, other: Leaf, lanes: i32): v128 {
  let gaps = i16x8.splat(-1);
  do {
    gaps = i16x8.min_u(gaps, gapsToDisc(leaf, other, ctz(lanes)));
    lanes &= lanes - 1;
  } while (lanes !== 0);
  return gaps;
}

function gapsWithin(leaf: Leaf): v128 {
  let gaps = i16x8.splat(-1);
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    const itself = i16x8.eq(laneBits(), i16x8.splat(i16(lanes & -lanes)));
    gaps = i16x8.min_u(gaps, v128.or(itself, gapsToDisc(leaf, leaf, ctz(lanes))));
  }
  return gaps;
}

function addNeighbour(
  leaf: Leaf,
  entry: i32,
  other: Leaf,
  gaps: v128,
  touch: v128,
  sight: v128,
): void {
  leaf.list.leaves[entry] = other;
  addToMasks(leaf.list.inTouch, entry, i16x8.le_u(gaps, touch));
  addToMasks(leaf.list.inSight, entry, i16x8.le_u(gaps, sight));
}

function clearMasks(leaf: Leaf): void {
  for (let lane = 0; lane < 8; lane += 4) {
    v128.store(leaf.list.inTouch.addressOf(lane), i32x4.splat(0));
    v128.store(leaf.list.inSight.addressOf(lane), i32x4.splat(0));
  }
}

function addToMasks(masks: Column<u32>, entry: i32, lanes: v128): void {
  const bit = i32x4.splat(1 << entry);
  const low = v128.and(bit, i32x4.extend_low_i16x8_s(lanes));
  const high = v128.and(bit, i32x4.extend_high_i16x8_s(lanes));
  v128.store(masks.addressOf(0), v128.or(masks.vectorAt(0), low));
  v128.store(masks.addressOf(4), v128.or(masks.vectorAt(4), high));
}

function lanesWithEntries(masks: Column<u32>): i32 {
  const low = i32x4.ne(masks.vectorAt(0), i32x4.splat(0));
  const high = i32x4.ne(masks.vectorAt(4), i32x4.splat(0));
  return i32x4.bitmask(low) | (i32x4.bitmask(high) << 4);
}
