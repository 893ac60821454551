/** Fits the fast paths to the size of a world's leaves. Nothing here can change a result. */
import { STEP } from '#shared/cells/constants.ts';
import type { KernelExports } from './kernel.ts';

const SAMPLES = 256;

/** With no forecast: a thicker skin makes neighbour lists longer, and lets them last for more ticks. */
const SKIN_PER_EXTENT = 0.1;
const THICKEST_SKIN_TICKS = 32;

/** Cells that see further than this many leaves use the tree's counts instead of a list. */
const NEAR_RANGE_PER_EXTENT = 2.5;

/** Room in 16 bits for leaves of several times the size of most, with their skin. */
const QUANTA_PER_LARGE_EXTENT = 5000;

/** The kd-tree splits a leaf that is this much wider than most, however few cells it has. */
const WIDEST_PER_LARGE_EXTENT = 1.5;

/** The tree is rebuilt when its leaves have stretched by this share, on average. */
const MOST_STRETCH = 0.025;
/** A tree is not worth keeping for another state of its cells if they would stretch it by this much. */
const SCATTERED_STRETCH = 0.25;

export interface LeafSizes {
  small: number;
  median: number;
  large: number;
  mean: number;
}

export function measureLeaves(kernel: KernelExports): LeafSizes {
  const count = Math.min(kernel.leafCount(), SAMPLES);
  const extents = new Float64Array(count);
  let sum = 0;
  for (let i = 0; i < count; i++) {
    extents[i] = kernel.leafExtent(kernel.sampledLeaf(i, count));
    sum += extents[i];
  }
  extents.sort();
  return {
    small: extents[Math.floor(count * 0.2)],
    median: extents[count >> 1],
    large: extents[Math.floor(count * 0.9)],
    mean: sum / count,
  };
}

/** `horizon` is that of the forecast, or 0. */
export function setScale(kernel: KernelExports, sizes: LeafSizes, horizon: number): void {
  const skin = STEP * (horizon > 0 ? horizon : ticksInSkin(sizes));
  const quantaPerUnit = QUANTA_PER_LARGE_EXTENT / largeExtent(sizes);
  kernel.setScale(sizes.median, skin, nearRangeFor(sizes), quantaPerUnit);
}

/** With no forecast: for how many steps the skin has room. */
export function ticksInSkin({ median }: LeafSizes): number {
  return Math.min((SKIN_PER_EXTENT * median) / STEP, THICKEST_SKIN_TICKS);
}

export function nearRangeFor({ median }: LeafSizes): number {
  return NEAR_RANGE_PER_EXTENT * median;
}

export function widestLeafFor(sizes: LeafSizes): number {
  return WIDEST_PER_LARGE_EXTENT * largeExtent(sizes);
}

export function hasStretched(built: LeafSizes, now: LeafSizes): boolean {
  return now.mean - built.mean > MOST_STRETCH * built.median;
}

export function hasScattered(built: LeafSizes, now: LeafSizes): boolean {
  return now.mean - built.mean > SCATTERED_STRETCH * built.median;
}

/** The floor keeps a quantum far above any rounding error. */
function largeExtent({ large }: LeafSizes): number {
  return Math.max(large, 4 * STEP);
}
