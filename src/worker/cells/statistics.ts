/** What a whole world does over time: its counts tick by tick, and where its cycle begins. */
import type { CellEngine } from './engine/engine.ts';

/** The cells of each colour after a tick, and how many of all cells that one tick changed. */
export interface Counts {
  red: number;
  green: number;
  blue: number;
  yellow: number;
  moved: number;
  recoloured: number;
}

type OnProgress = (tick: number) => void;

/** The counts of a longer cycle are not kept, but found again by running it. */
const LONGEST_KEPT_CYCLE = 100_000;

/**
 * Runs an engine from tick 0, and counts its cells at the ticks that are asked for, in order.
 * `onProgress` hears of each tick that is really run.
 */
export function startCensus(engine: CellEngine): (tick: number, onProgress: OnProgress) => Counts {
  const byPhase = new Map<number, Counts>();
  let reached = 0;
  return (tick, onProgress) => {
    const kept = byPhase.get(tick % (engine.knownPeriod ?? Infinity));
    if (kept) return kept;

    engine.advance(tick - reached, (done) => onProgress(reached + done));
    reached = tick;
    const [red, green, blue, yellow] = engine.populations();
    const changes = tick === 0 ? { moved: 0, recoloured: 0 } : engine.changes();
    const counts = { red, green, blue, yellow, ...changes };

    const period = engine.knownPeriod ?? Infinity;
    if (period <= LONGEST_KEPT_CYCLE) byPhase.set(tick % period, counts);
    return counts;
  };
}

/**
 * The first tick whose state comes again `period` ticks later, which must be known to happen. Both
 * engines start at tick 0. One is sent a period ahead, and they step together until they are equal.
 */
export function findCycleStart(
  behind: CellEngine,
  ahead: CellEngine,
  period: number,
  onProgress: OnProgress,
): number {
  ahead.advance(period);
  const isEqual = behind.comparisonWith(ahead);
  let tick = 0;
  while (!isEqual()) {
    behind.step();
    ahead.step();
    onProgress(++tick);
  }
  return tick;
}
