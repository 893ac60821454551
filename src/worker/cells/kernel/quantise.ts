/**
 * Coarse copies of the cells, with which one SIMD instruction looks at a whole leaf.
 *
 * Lengths are rounded to whole quanta, and coordinates keep only their low 16 bits. The difference
 * of two is still right if they are under 32768 quanta apart, which the two limits below ensure
 * for any leaf and a leaf on its list. A coarse test only ever says "certainly" or "certainly
 * not"; what it cannot settle goes to the exact rule.
 */
import { Courses, Leaf } from './leaf';
import { cells, world } from './memory-map';
import { Box, longerSide } from './tree/box';
import { Column } from './tree/column';

const MAX_VIEW_QUANTA: f64 = 20_000;
export const MAX_LEAF_QUANTA: f64 = 12_000;

/** Rounding four lengths errs by two quanta; twice that covers a test on both axes at once. */
export const DOUBT_QUANTA = 4;

/** An inner radius that no distance is below, when read as signed. */
export const NEVER_SURE: u16 = 0x8000;

/** Adding this leaves a number's nearest integer in the low bits of the sum. */
const ROUNDER: f64 = 6755399441055744;

export function quantise(length: f64): i32 {
  return i32(reinterpret<i64>(length * world.quantaPerUnit + ROUNDER));
}

/** The low 16 bits of `quantise`, for four pairs of lengths. */
export function quantiseEight(a: v128, b: v128, c: v128, d: v128): v128 {
  const scale = f64x2.splat(world.quantaPerUnit);
  const rounder = f64x2.splat(ROUNDER);
  const low = f32x4.shuffle(
    f64x2.add(f64x2.mul(a, scale), rounder),
    f64x2.add(f64x2.mul(b, scale), rounder),
    0,
    2,
    4,
    6,
  );
  const high = f32x4.shuffle(
    f64x2.add(f64x2.mul(c, scale), rounder),
    f64x2.add(f64x2.mul(d, scale), rounder),
    0,
    2,
    4,
    6,
  );
  return i16x8.shuffle(low, high, 0, 2, 4, 6, 8, 10, 12, 14);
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

/** The same, for the vector that a leaf has at the offset `field`. */
export function spreadLane(leaf: Leaf, field: usize, lane: i32 = 0): v128 {
  return v128.load16_splat(changetype<usize>(leaf) + usize(lane) * sizeof<u16>() + field);
}

export function spreadCourse(courses: Courses, field: usize, lane: i32 = 0): v128 {
  return v128.load16_splat(changetype<usize>(courses) + usize(lane) * sizeof<u16>() + field);
}

/** Each lane's bit of a mask. */
export function laneBits(): v128 {
  return i16x8(1, 2, 4, 8, 16, 32, 64, 128);
}

/** All ones in the lanes of a mask. */
export function lanesAsVector(lanes: i32): v128 {
  return i16x8.eq(v128.and(i16x8.splat(i16(lanes)), laneBits()), laneBits());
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

/** Copies one cell into its leaf. */
export function quantiseCell(leaf: Leaf, lane: i32): void {
  const slot = leaf.firstSlot + lane;
  const lanes = changetype<usize>(leaf) + usize(lane) * sizeof<u16>();
  const x = quantise(cells.x[slot]);
  const y = quantise(cells.y[slot]);
  const radius = quantise(cells.radius[slot]);
  store<u16>(lanes, x, offsetof<Leaf>('x'));
  store<u16>(lanes, y, offsetof<Leaf>('y'));
  store<u16>(lanes, radius + DOUBT_QUANTA, offsetof<Leaf>('outerRadius'));
  store<u16>(
    lanes,
    cells.id[slot] < 0 ? i32(NEVER_SURE) : radius - DOUBT_QUANTA,
    offsetof<Leaf>('innerRadius'),
  );
  store<u16>(lanes, quantise(cells.range[slot]), offsetof<Leaf>('range'));
}

/** A leaf too wide for 16 bits, as with a giant, gets radii that leave every test in doubt. */
export function blankIfTooWide(leaf: Leaf): void {
  if (longerSide(leaf.node.box) * world.quantaPerUnit <= MAX_LEAF_QUANTA) return;
  leaf.outerRadius = i16x8.splat(i16.MAX_VALUE);
  leaf.innerRadius = i16x8.splat(NEVER_SURE);
}

export function isTooWide(leaf: Leaf): bool {
  return coarseRadii(leaf)[0] === u16(i16.MAX_VALUE);
}

/** Whether the coarse tests hold between a leaf and the leaves that meet `view`. */
export function fitsInQuanta(leaf: Leaf, view: Box): bool {
  return !isTooWide(leaf) && longerSide(view) * world.quantaPerUnit <= MAX_VIEW_QUANTA;
}
