/**
 * Coarse copies of the cells, with which one SIMD instruction looks at a whole leaf.
 *
 * Lengths are rounded to whole quanta, and coordinates keep only their low 16 bits. The difference
 * of two is still right if they are under 32768 quanta apart, which the two limits below ensure
 * for any leaf and a leaf on its list. A coarse test only ever says "certainly" or "certainly
 * not"; what it cannot settle goes to the exact rule.
 */
import { Leaf } from './leaf';
import { cells, world } from './memory-map';
import { longerSide } from './tree/box';
import { Column } from './tree/column';
import { LEAF_SIZE } from './tree/node';

export const MAX_VIEW_QUANTA: f64 = 20_000;
export const MAX_LEAF_QUANTA: f64 = 12_000;

/** Rounding four lengths errs by two quanta; twice that covers a test on both axes at once. */
const DOUBT_QUANTA = 4;

/** An inner radius that no distance is below, when read as signed. */
export const NEVER_SURE: u16 = 0x8000;

/** Adding this leaves a number's nearest integer in the low bits of the sum. */
const ROUNDER: f64 = 6755399441055744;

export function quantise(length: f64): i32 {
  return i32(reinterpret<i64>(length * world.quantaPerUnit + ROUNDER));
}

/** The lanes of the leaf's `x` (axis 0) or `y` (axis 1). */
export function coarseCoordinates(leaf: Leaf, axis: i32): Column<u16> {
  const toY = offsetof<Leaf>('y') - offsetof<Leaf>('x');
  return changetype<Column<u16>>(changetype<usize>(leaf) + offsetof<Leaf>('x') + usize(axis) * toY);
}

export function coarseRadii(leaf: Leaf): Column<u16> {
  return changetype<Column<u16>>(changetype<usize>(leaf) + offsetof<Leaf>('outerRadius'));
}

export function coarseInnerRadii(leaf: Leaf): Column<u16> {
  return changetype<Column<u16>>(changetype<usize>(leaf) + offsetof<Leaf>('innerRadius'));
}

export function coarseRanges(leaf: Leaf): Column<u16> {
  return changetype<Column<u16>>(changetype<usize>(leaf) + offsetof<Leaf>('range'));
}

/** One lane's value in every lane. */
export function spread(lanes: Column<u16>, lane: i32): v128 {
  return v128.load16_splat(lanes.addressOf(lane));
}

export function distances(a: v128, b: v128): v128 {
  return i16x8.abs(i16x8.sub(a, b));
}

/** All ones in the lanes where `length <= radius + reach`. */
export function isWithin(length: v128, radius: v128, reach: v128): v128 {
  return i16x8.le_u(i16x8.sub_sat_u(length, radius), reach);
}

/** The taxicab distance to the square of half-side `range`; negative inside it. */
export function beyondSquare(dx: v128, dy: v128, range: v128): v128 {
  const beyondX = i16x8.sub_sat_s(dx, range);
  const beyondY = i16x8.sub_sat_s(dy, range);
  return i16x8.max_s(i16x8.max_s(beyondX, beyondY), i16x8.add_sat_s(beyondX, beyondY));
}

/** From each centre in `leaf` to the square around one disc of `other`, on the further axis. */
export function distancesToDisc(leaf: Leaf, other: Leaf, lane: i32): v128 {
  const dx = distances(leaf.x, spread(coarseCoordinates(other, 0), lane));
  const dy = distances(leaf.y, spread(coarseCoordinates(other, 1), lane));
  return i16x8.sub_sat_u(i16x8.max_u(dx, dy), spread(coarseRadii(other), lane));
}

/** Whether any cell may have drifted by more than the skin since the leaf was quantised. */
export function hasLeftSkin(leaf: Leaf): bool {
  const drift = i16x8.max_s(distances(leaf.x, leaf.anchorX), distances(leaf.y, leaf.anchorY));
  return v128.any_true(i16x8.gt_s(drift, i16x8.splat(i16(quantise(world.skin) - 2))));
}

export function quantiseLeaf(leaf: Leaf): void {
  for (let lane = 0; lane < LEAF_SIZE; lane++) {
    const slot = leaf.firstSlot + lane;
    coarseCoordinates(leaf, 0)[lane] = u16(quantise(cells.x[slot]));
    coarseCoordinates(leaf, 1)[lane] = u16(quantise(cells.y[slot]));
    const radius = quantise(cells.radius[slot]);
    coarseRadii(leaf)[lane] = u16(radius + DOUBT_QUANTA);
    coarseInnerRadii(leaf)[lane] = cells.id[slot] < 0 ? NEVER_SURE : u16(radius - DOUBT_QUANTA);
    coarseRanges(leaf)[lane] = u16(quantise(cells.range[slot]));
  }
  leaf.anchorX = leaf.x;
  leaf.anchorY = leaf.y;

  if (longerSide(leaf.node.box) * world.quantaPerUnit > MAX_LEAF_QUANTA) {
    // Too wide for 16 bits, as with a giant: these radii leave every test in doubt.
    leaf.outerRadius = i16x8.splat(-1);
    leaf.innerRadius = i16x8.splat(NEVER_SURE);
  }
}
