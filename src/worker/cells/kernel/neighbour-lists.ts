/**
 * Each leaf lists the leaves that its cells could touch or see, and each cell has a mask of the
 * entries that matter to it. They hold until some cell has drifted by more than the skin, so most
 * ticks walk no tree. A list is never cut short: a leaf with too many neighbours gets none, and its
 * cells use the tree.
 */
import { STEP } from '#shared/cells/constants.ts';
import { Leaf, MAX_NEIGHBOURS } from './leaf';
import { cells, leafAt, world } from './memory-map';
import { MAX_LEAF_QUANTA, MAX_VIEW_QUANTA, distancesToDisc, quantise } from './quantise';
import { Box, grown, longerSide, maxX, maxY, minX, minY } from './tree/box';
import { Column } from './tree/column';
import { NO_NODE } from './tree/node';
import { firstLeaf, nextLeaf } from './tree/walk';

/** Two cells can close this gap in one tick. */
const TOUCH: f64 = 2 * STEP;

export function listNeighbours(leaf: Leaf): void {
  leaf.nearSighted = 0;
  leaf.watching = 0;
  leaf.alone = 0;
  leaf.listLength = 0;
  if (leaf.occupied === 0) return;

  let nearSighted = 0;
  let sight = TOUCH;
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    const slot = leaf.firstSlot + ctz(lanes);
    if (cells.range[slot] > world.nearRange) continue;
    nearSighted |= lanes & -lanes;
    // The box already reaches a radius out. A cell that has just stepped out of sight still counts.
    const reach = cells.range[slot] - cells.radius[slot] + STEP;
    if (reach > sight) sight = reach;
  }

  const box = leaf.node.box;
  leaf.isNearWall =
    min(minX(box), minY(box)) < TOUCH ||
    min(world.width - maxX(box), world.height - maxY(box)) < TOUCH;
  if (!tryToList(leaf, grown(box, sight), nearSighted)) tryToList(leaf, grown(box, TOUCH), 0);
  if (leaf.nearSighted !== leaf.occupied) world.someoneLooksFar = true;
}

function tryToList(leaf: Leaf, view: Box, nearSighted: i32): bool {
  if (longerSide(leaf.node.box) * world.quantaPerUnit > MAX_LEAF_QUANTA) return false;
  if (longerSide(view) * world.quantaPerUnit > MAX_VIEW_QUANTA) return false;

  const drift = quantise(2 * world.skin);
  const touch = i16x8.add(leaf.outerRadius, i16x8.splat(i16(drift + 2 * world.stepQuanta)));
  const sight = v128.and(
    i16x8.add(leaf.range, i16x8.splat(i16(drift + world.stepQuanta))),
    i16x8.ne(v128.and(i16x8.splat(i16(nearSighted)), laneBits()), i16x8.splat(0)),
  );

  // The leaf itself comes first, because its cells are the likeliest to decide a colour early.
  clearMasks(leaf);
  addNeighbour(leaf, 0, leaf, gapsWithin(leaf), touch, sight);
  let length = 1;
  for (let node = firstLeaf(view); node !== NO_NODE; node = nextLeaf(node, view)) {
    if (node === leaf.node) continue;
    const other = leafAt(node.leaf);
    const gaps = gapsTo(leaf, other);
    if (!v128.any_true(i16x8.le_u(gaps, i16x8.max_u(touch, sight)))) continue;
    if (length === MAX_NEIGHBOURS) return false;
    addNeighbour(leaf, length++, other, gaps, touch, sight);
  }
  leaf.listLength = u8(length);
  leaf.nearSighted = u8(nearSighted);
  leaf.watching = u8(lanesWithEntries(leaf.inSight) & nearSighted);
  if (!leaf.isNearWall) leaf.alone = u8(leaf.occupied & ~lanesWithEntries(leaf.inTouch));
  return true;
}

function laneBits(): v128 {
  return i16x8(1, 2, 4, 8, 16, 32, 64, 128);
}

/** For each cell of `leaf`, how far its centre is from the nearest disc of `other`. */
function gapsTo(leaf: Leaf, other: Leaf): v128 {
  let gaps = i16x8.splat(-1);
  for (let lanes = i32(other.occupied); lanes !== 0; lanes &= lanes - 1) {
    gaps = i16x8.min_u(gaps, distancesToDisc(leaf, other, ctz(lanes)));
  }
  return gaps;
}

function gapsWithin(leaf: Leaf): v128 {
  let gaps = i16x8.splat(-1);
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    const itself = i16x8.eq(laneBits(), i16x8.splat(i16(lanes & -lanes)));
    gaps = i16x8.min_u(gaps, v128.or(itself, distancesToDisc(leaf, leaf, ctz(lanes))));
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
  leaf.neighbours[entry] = other;
  addToMasks(leaf.inTouch, entry, i16x8.le_u(gaps, touch));
  addToMasks(leaf.inSight, entry, i16x8.le_u(gaps, sight));
}

function clearMasks(leaf: Leaf): void {
  for (let lane = 0; lane < 8; lane += 4) {
    v128.store(leaf.inTouch.addressOf(lane), i32x4.splat(0));
    v128.store(leaf.inSight.addressOf(lane), i32x4.splat(0));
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
