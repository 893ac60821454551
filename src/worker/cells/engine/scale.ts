/** Fits the fast paths to the size of a world's leaves. Nothing here can change a result. */
import { STEP } from '#shared/cells/scene.ts';
import type { KernelExports } from './kernel.ts';

const SAMPLES = 256;

/** A thicker skin makes neighbour lists longer, and lets them last for more ticks. */
const SKIN_PER_EXTENT = 0.12;
const THICKEST_SKIN = 32 * STEP;

/** Cells that see further than this many leaves use the tree's counts instead of a list. */
const NEAR_RANGE_PER_EXTENT = 1.5;

/** Room in 16 bits for leaves several times larger than most. */
const QUANTA_PER_LARGE_EXTENT = 3000;

/** The tree is rebuilt when its leaves have stretched by this share. */
const MOST_STRETCH = 0.25;

export interface LeafSizes {
  median: number;
  large: number;
  mean: number;
}

export function measureLeaves(kernel: KernelExports): LeafSizes {
  const leaves = kernel.leafCount();
  const count = Math.min(leaves, SAMPLES);
  const extents = new Float64Array(count);
  let sum = 0;
  for (let i = 0; i < count; i++) {
    extents[i] = kernel.leafExtent(Math.floor((i * leaves) / count));
    sum += extents[i];
  }
  extents.sort();
  return {
    median: extents[count >> 1],
    large: extents[Math.floor(count * 0.9)],
    mean: sum / count,
  };
}

export function setScale(kernel: KernelExports, { median, large }: LeafSizes): void {
  const skin = Math.min(SKIN_PER_EXTENT * median, THICKEST_SKIN);
  // The floor on the extent keeps a quantum far above any rounding error.
  const quantaPerUnit = QUANTA_PER_LARGE_EXTENT / Math.max(large, 4 * STEP);
  kernel.setScale(skin, NEAR_RANGE_PER_EXTENT * median, quantaPerUnit);
}

export function hasStretched(built: LeafSizes, now: LeafSizes): boolean {
  return now.mean - built.mean > MOST_STRETCH * built.median;
}
