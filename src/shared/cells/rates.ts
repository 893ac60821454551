import type { IndexName } from './scene.ts';

/** A table against the number of cells times this many ticks: so few that brute force can keep up. */
export const TABLE_TICKS = 60;

/** How long the page may take to measure its world, and the command unless it is told otherwise. */
export const MEASURING_SECONDS = 20;

/** How fast one index ran one world. `rgby bench --json` prints these as they are. */
export interface Rate {
  cells: number;
  index: IndexName;
  threads: number;
  /** How many of the world's first ticks were timed: none, for an estimate. */
  ticks: number;
  ticksPerSecond: number;
  /** Null for a measurement. An estimate is scaled up from the ticks of a sample of this many cells. */
  estimatedFrom: number | null;
  /** The last of those ticks changed nothing, so any more would have been free. */
  froze: boolean;
}

/** The rates of the open world as it was at one tick, and of smaller parts of it. */
export interface WorldRates {
  tick: number;
  rates: Rate[];
}

export interface RateRow extends Record<IndexName, Rate> {
  cells: number;
}

/** A row for each number of cells, from rates that are all for one thread count. */
export function rateRows(rates: readonly Rate[]): RateRow[] {
  const sizes = new Set(rates.map(({ cells }) => cells));
  return [...sizes].flatMap((cells) => {
    const find = (index: IndexName): Rate | undefined =>
      rates.find((rate) => rate.cells === cells && rate.index === index);
    const [kd, quad, brute] = [find('kd'), find('quad'), find('brute')];
    return kd && quad && brute ? [{ cells, kd, quad, brute }] : [];
  });
}

export function isEstimate({ estimatedFrom }: Rate): boolean {
  return estimatedFrom !== null;
}
