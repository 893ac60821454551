/**
 * How long to wait after one autosave before the next. Saving holds up the simulation, so the wait
 * grows with what the last save cost: a running world loses at most a twenty-fifth of its time.
 */
export function saveIntervalMs(last: {
  costMs: number;
  playing: boolean;
  edited: boolean;
}): number {
  if (!last.playing) return Math.min(Math.max(20, 2 * last.costMs), 1000);
  return last.edited ? Math.max(250, 25 * last.costMs) : Math.max(2000, 50 * last.costMs);
}
