/** A large save is interleaved with ticks, so its duration overstates its cost. This caps the wait. */
const LONGEST_WAIT_WITH_EDITS_MS = 30_000;

/**
 * How long to wait after one autosave before the next. Saving takes time from the simulation, so
 * the wait grows with how long the last save took.
 */
export function saveIntervalMs(last: {
  costMs: number;
  playing: boolean;
  edited: boolean;
}): number {
  if (!last.playing) return Math.min(Math.max(20, 2 * last.costMs), 1000);
  if (!last.edited) return Math.max(2000, 50 * last.costMs);
  return Math.min(Math.max(250, 25 * last.costMs), LONGEST_WAIT_WITH_EDITS_MS);
}

const LULL_MS = 500;
const LONGEST_STROKE_MS = 5000;

/** When a run of edits counts as over, so that a slow save need not come in the middle of a stroke. */
export function lullAtMs(edits: { firstMs: number; lastMs: number }): number {
  return Math.min(edits.lastMs + LULL_MS, edits.firstMs + LONGEST_STROKE_MS);
}
