/**
 * A tick cannot be stopped once it has begun, and one by brute force may take hours. So none is begun
 * until a tick on a quarter of the cells has shown what it will cost.
 */
import { clamp } from '#shared/cells/shapes.ts';
import type { Steps } from '#shared/steps.ts';
import type { CellState } from '../engine/engine.ts';
import { sample } from '../smaller-worlds.ts';
import { timeTicks, type Contender } from './time-ticks.ts';

/** A tick of this many cells is quick with any index. */
const SAFE_CELLS = 256;
/** Each trial has this many times the cells of the one before. */
const GROWTH = 4;
const TRIAL = { mostTicks: 1, leastMs: 10, portion: 1 };
/** The part of a figure's share that one tick of a sample may take. */
const SAMPLE_PORTION = 0.1;

interface AffordableSample {
  cells: number;
  /** How many times as long a tick of the whole world is expected to take. */
  slowdown: number;
}

/** All the cells, if a tick of them fits the budget and `longestTickMs`, or else as many as will. */
export function* affordableSample(
  world: CellState,
  contender: Contender,
  longestTickMs: number,
): Steps<AffordableSample> {
  const { index, budget } = contender;
  const count = world.cells.colour.length;
  const sizes = trialSizes(count);
  let lastTickMs = Infinity;
  for (const [trial, cells] of sizes.entries()) {
    const { tickMs } = yield* timeTicks(sample(world, cells), contender, TRIAL);
    // A cell costs brute force more in step with their number. A tree does as well as it has so far.
    const dearer = index === 'brute' ? GROWTH : clamp(tickMs / lastTickMs / GROWTH, 1, GROWTH);
    const slowdown = sizes.slice(trial).reduce((factor) => factor * dearer, count / cells);

    const allowedMs = Math.min(longestTickMs, budget.longestTickMs);
    const allowedSampleMs = Math.min(allowedMs, SAMPLE_PORTION * budget.shareMs);
    const wholeFits = tickMs * slowdown <= allowedMs;
    const nextFits = trial + 1 < sizes.length && tickMs * GROWTH * dearer <= allowedSampleMs;
    if (!wholeFits && !nextFits) return { cells, slowdown };
    lastTickMs = tickMs;
  }
  return { cells: count, slowdown: 1 };
}

/** Ascending, and without the whole. */
function trialSizes(count: number): number[] {
  if (count <= SAFE_CELLS) return [];
  const smaller = Math.round(count / GROWTH);
  return [...trialSizes(smaller), smaller];
}
