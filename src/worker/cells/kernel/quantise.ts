/**
 * Coarse copies of the cells, with which one SIMD instruction looks at a whole leaf.
 *
 * Lengths are rounded to whole quanta, and coordinates keep only their low 16 bits. The difference
 * of two is right if they are under 32768 quanta apart, as any two in one view are. Beyond that it
 * seems shorter than it is, but a view and a leaf that meets it are together well under 65536, so a
 * cell outside the view never seems to be in it. A coarse test only ever says "certainly" or
 * "certainly not"; what it cannot settle goes to the exact rule.
 */
import { Paths, Leaf } from './leaf';
import { cells, world } from './memory-map';
import { Box, longerSide } from './tree/box';
import { Column } from './tree/column';

const MAX_VIEW_QUANTA: f64 = 28_000;
export const MAX_LEAF_QUANTA: f64 = 26_000;

/** Two centres and a range err by two quanta on each axis. A strict test allows for the radius too. */
export const DOUBT_QUANTA = 4;

/** An inner radius that no distance is below, when read as signed. */
const NEVER_SURE: u16 = 0x8000;

/** Adding this leaves a number's nearest integer in the low bits of the sum. */
const ROUNDER: f64 = 6755399441055744;

export function quantise(length: f64): i32 {
  return i32(reinterpret<i64>(length * world.quantaPerUnit + ROUNDER));
}

/** The low 16 bits of `quantise`, for four pairs of lengths. */
export function quantiseEight(a: v128, b: v128, c: v128, d: v128): v128 {
  const scale = f64x2.splat(world.quantaPerUnit);
  const rounder = f64x2.splat(ROUNDER);
  const low = lowHalves(
    f64x2.add(f64x2.mul(a, scale), rounder),
    f64x2.add(f64x2.mul(b, scale), rounder),
  );
  const high = lowHalves(
    f64x2.add(f64x2.mul(c, scale), rounder),
    f64x2.add(f64x2.mul(d, scale), rounder),
  );
  return i16x8.shuffle(low, high, 0, 2, 4, 6, 8, 10, 12, 14);
}

/** The low 32 bits of four lanes of 64. */
export function lowHalves(a: v128, b: v128): v128 {
  return i32x4.shuffle(a, b, 0, 2, 4, 6);
}

/** In every lane, one lane of the vector that a leaf has at the offset `field`. */
export function spreadLane(leaf: Leaf, field: usize, lane: i32 = 0): v128 {
  return v128.load16_splat(changetype<usize>(leaf) + usize(lane) * sizeof<u16>() + field);
}

export function spreadPath(paths: Paths, field: usize, lane: i32 = 0): v128 {
  return v128.load16_splat(changetype<usize>(paths) + usize(lane) * sizeof<u16>() + field);
}

/** All ones in the lanes of a mask. */
export function lanesAsVector(lanes: i32): v128 {
  const bits = i16x8(1, 2, 4, 8, 16, 32, 64, 128);
  return i16x8.eq(v128.and(i16x8.splat(i16(lanes)), bits), bits);
}

export function distances(a: v128, b: v128): v128 {
  return i16x8.abs(i16x8.sub(a, b));
}

/** All ones in the lanes where `length <= radius + reach`. */
export function isWithin(length: v128, radius: v128, reach: v128): v128 {
  return i16x8.le_u(i16x8.sub_sat_u(length, radius), reach);
}

/**
 * How far past a leaf's `range` each lies on one axis; negative within it. A range is at least one
 * quantum, so even a distance of 32768 comes out right as a signed number.
 */
export function beyondRange(a: v128, b: v128, range: v128): v128 {
  return i16x8.sub(distances(a, b), range);
}

/** From those of both axes: the taxicab distance to the square of a view, or negative inside it. */
export function beyondSquare(beyondX: v128, beyondY: v128): v128 {
  return i16x8.max_s(i16x8.max_s(beyondX, beyondY), i16x8.add_sat_s(beyondX, beyondY));
}

/** Copies the cells into their leaf. */
export function quantiseLeaf(leaf: Leaf): void {
  const radius = quantiseColumn(cells.radius, leaf);
  const doubt = i16x8.splat(i16(DOUBT_QUANTA));
  leaf.x = quantiseColumn(cells.x, leaf);
  leaf.y = quantiseColumn(cells.y, leaf);
  leaf.range = i16x8.max_u(quantiseColumn(cells.range, leaf), i16x8.splat(1));
  leaf.outerRadius = i16x8.add(radius, doubt);
  leaf.innerRadius = i16x8.sub(radius, doubt);
  blankIfTooWide(leaf);
}

export function quantiseColumn(column: Column<f64>, leaf: Leaf): v128 {
  const at = column.addressOf(leaf.firstPlace);
  return quantiseEight(v128.load(at), v128.load(at, 16), v128.load(at, 32), v128.load(at, 48));
}

/** A leaf too wide for 16 bits, as with a giant, gets radii that leave every test in doubt. */
function blankIfTooWide(leaf: Leaf): void {
  if (longerSide(leaf.node.box) * world.quantaPerUnit <= MAX_LEAF_QUANTA) return;
  leaf.outerRadius = i16x8.splat(i16.MAX_VALUE);
  leaf.innerRadius = i16x8.splat(NEVER_SURE);
}

export function isTooWide(leaf: Leaf): bool {
  return load<u16>(changetype<usize>(leaf), offsetof<Leaf>('outerRadius')) === u16(i16.MAX_VALUE);
}

/** Whether the coarse tests hold between a leaf and the leaves that meet `view`. */
export function fitsInQuanta(leaf: Leaf, view: Box): bool {
  return !isTooWide(leaf) && longerSide(view) * world.quantaPerUnit <= MAX_VIEW_QUANTA;
}
