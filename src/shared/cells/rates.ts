import { message, type Message } from '#messages/message.ts';
import { formatRate } from '#shared/format-rate.ts';
import type { IndexName } from './scene.ts';

/** A table against the number of cells times this many ticks: so few that brute force can keep up. */
export const TABLE_TICKS = 60;

/** How long the page may take to measure its world, and the command unless it is told otherwise. */
export const MEASURING_SECONDS = 20;

/** With fewer cells than this, the indexes differ by little more than noise. */
const TELLING_CELLS = 100;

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

export function rateText(rate: Rate, { useGrouping = false } = {}): string {
  if (!isEstimate(rate)) return formatRate(rate.ticksPerSecond, { useGrouping });
  return `~${formatRate(rate.ticksPerSecond, { digits: 2, useGrouping })}`;
}

/** What a table shows about the kd-tree and brute force. */
export function tableFindings(rates: readonly Rate[]): Message[] {
  const rows = rateRows(rates);
  if (rows.every(({ cells }) => cells < TELLING_CELLS)) return [message('rates.tooFewCells')];
  const ratio = (a: Rate, b: Rate): number => a.ticksPerSecond / b.ticksPerSecond;
  const { cells, kd, brute } = rows[rows.length - 1];
  const lead = message('rates.lead', cells, ratio(kd, brute), [kd, brute].some(isEstimate));

  // An estimate assumes how the time grows, so it cannot be evidence of that.
  const measured = rows.filter((row) => !isEstimate(row.kd) && !isEstimate(row.brute));
  if (measured.length < 2) return [lead];
  const [small, large] = measured.slice(-2);
  const slowdowns = [ratio(small.kd, large.kd), ratio(small.brute, large.brute)] as const;
  return [lead, message('rates.growth', small.cells, large.cells, ...slowdowns)];
}

/** Which ticks a table's figures are for, and which figures are estimates. */
export function tableNotes(rates: readonly Rate[]): Message[] {
  const shortRuns = rates
    .filter((rate) => !isEstimate(rate) && !rate.froze && rate.ticks < TABLE_TICKS)
    .map((rate) =>
      message('rates.shortRun', rate.ticks, message(`index.${rate.index}`), rate.cells),
    );
  return [message('rates.sameTicks', TABLE_TICKS, shortRuns), ...caveats(rates)];
}

/** What a reader must know of any rates: that a world froze, or that some are estimates. */
export function caveats(rates: readonly Rate[]): Message[] {
  const frozen = rates.filter(({ froze }) => froze);
  const distinct = new Map(frozen.map((rate) => [`${rate.cells}/${rate.ticks}`, rate]));
  return [
    ...(frozen.length > 0 ? [message('rates.frozen', [...distinct.values()])] : []),
    ...(rates.some(isEstimate) ? [message('rates.estimates')] : []),
  ];
}
