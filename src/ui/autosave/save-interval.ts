/** How far the last whole save is behind the open world. */
export type Lag =
  /** Only by ticks, which can be run again. */
  | 'ticks'
  /** By edits, which are stored, but would have to be replayed after a reload. */
  | 'edits'
  /** By something that a reload would lose: the tick that it rests at, or an edit that was refused. */
  | 'place';

/** A large save is interleaved with ticks, so its duration overstates its cost. This caps the wait. */
const LONGEST_WAIT_WITH_EDITS_MS = 30_000;
const SHORTEST_RETRY_MS = 5000;

/**
 * How long to wait after one whole save before the next. Saving takes time from the simulation, so
 * the wait grows with how long the last one took.
 */
export function saveIntervalMs(lag: Lag, last: { costMs: number; hasFailed: boolean }): number {
  const { costMs } = last;
  if (last.hasFailed) return Math.max(SHORTEST_RETRY_MS, 25 * costMs);
  if (lag === 'place') return Math.min(Math.max(20, 2 * costMs), 1000);
  if (lag === 'ticks') return Math.max(2000, 50 * costMs);
  return Math.min(Math.max(1000, 25 * costMs), LONGEST_WAIT_WITH_EDITS_MS);
}
