/** An experiment's totals. All are whole numbers, so they add up alike in any grouping. */
import * as v from 'valibot';
import { message, type Label, type Message } from '#messages/message.ts';
import { hashBytes } from '#shared/hash.ts';
import { SIDES, unitName, unitNameSchema, type Roster } from '../roster.ts';
import { RULES_VERSION, TICKS_PER_SECOND, type Outcome } from '../types.ts';

/** The standard normal's 97.5th percentile. */
const Z_95 = 1.959964;

/** Summed over the units of one kind. */
type KindTotals = Record<'damage' | 'healing' | 'survivors', number>;

export interface MatchResult {
  outcome: Outcome;
  ticks: number;
  /** In the order of `unitKinds`. */
  kinds: KindTotals[];
}

const natural = v.pipe(v.number(), v.integer(), v.minValue(0));
const positive = v.pipe(natural, v.minValue(1));

/** What `rgby battle --json` prints, and reads back to merge shards. */
export const reportSchema = v.object({
  version: v.literal(1),
  runs: natural,
  brothers: natural,
  demons: natural,
  draws: natural,
  seed: natural,
  rulesVersion: natural,
  rosterHash: natural,
  /** `index` counts from 1. */
  shard: v.object({ index: positive, count: positive, totalRuns: natural }),
  /** The lengths of the matches. All are 0 if there were none. */
  ticks: v.object({ total: natural, shortest: natural, longest: natural }),
  units: v.array(
    v.object({
      name: unitNameSchema,
      side: v.picklist(SIDES),
      count: positive,
      damage: natural,
      healing: natural,
      survivors: natural,
    }),
  ),
});
export type Report = v.InferOutput<typeof reportSchema>;
export type Shard = Report['shard'];

export function shardRange({ index, count, totalRuns }: Shard): { first: number; end: number } {
  const boundary = (shards: number): number => Math.floor((shards * totalRuns) / count);
  return { first: boundary(index - 1), end: boundary(index) };
}

export function emptyReport(roster: Roster, seed: number, shard: Shard): Report {
  const zeros = { damage: 0, healing: 0, survivors: 0 };
  return {
    version: 1,
    runs: 0,
    brothers: 0,
    demons: 0,
    draws: 0,
    seed,
    rulesVersion: RULES_VERSION,
    rosterHash: hashBytes(new TextEncoder().encode(JSON.stringify(roster))),
    shard,
    ticks: { total: 0, shortest: 0, longest: 0 },
    units: SIDES.flatMap((side) =>
      roster[side].units.map(({ name, count }) => ({ name, side, count, ...zeros })),
    ),
  };
}

type Totals = Pick<Report, 'runs' | 'brothers' | 'demons' | 'draws' | 'ticks'> & {
  units: readonly KindTotals[];
};

export function addMatch(report: Report, { outcome, ticks, kinds }: MatchResult): void {
  addTotals(report, {
    runs: 1,
    brothers: Number(outcome === 'brothers'),
    demons: Number(outcome === 'demons'),
    draws: Number(outcome === 'draw'),
    ticks: { total: ticks, shortest: ticks, longest: ticks },
    units: kinds,
  });
}

export function addTotals(report: Report, more: Totals): void {
  if (more.runs === 0) return;
  const { ticks } = report;
  ticks.total += more.ticks.total;
  ticks.shortest = Math.min(report.runs === 0 ? Infinity : ticks.shortest, more.ticks.shortest);
  ticks.longest = Math.max(ticks.longest, more.ticks.longest);
  for (const key of ['runs', 'brothers', 'demons', 'draws'] as const) report[key] += more[key];
  report.units.forEach((kind, at) => {
    for (const key of ['damage', 'healing', 'survivors'] as const) kind[key] += more.units[at][key];
  });
}

/** A share from 0 to 1, with Wilson's 95% interval, which stays sensible near 0 and 1. */
export function winRate(wins: number, runs: number): Record<'share' | 'low' | 'high', number> {
  if (runs === 0) return { share: 0, low: 0, high: 1 };
  const prior = Z_95 * Z_95;
  const middle = (wins + prior / 2) / (runs + prior);
  const spread = (Z_95 * Math.sqrt((wins * (runs - wins)) / runs + prior / 4)) / (runs + prior);
  return {
    share: wins / runs,
    low: Math.max(0, middle - spread),
    high: Math.min(1, middle + spread),
  };
}

/** The headings of a summary's `units`, whose figures are for one unit in one match. */
export const UNIT_COLUMNS: readonly Label[] = [
  'balance.unit',
  'balance.damage',
  'balance.healing',
  'balance.survival',
];

type Summary = Record<'winRate' | 'outcomes' | 'lengths', Message> & { units: Message[][] };

/** What the command and the page both show of a report that has at least one match. */
export function summarise({ runs, brothers, demons, draws, ticks, units }: Report): Summary {
  const [mean, shortest, longest] = [ticks.total / runs, ticks.shortest, ticks.longest].map(
    (length) => length / TICKS_PER_SECOND,
  );
  return {
    winRate: message('balance.winRate', winRate(brothers, runs)),
    outcomes: message('balance.outcomes', runs, brothers, demons, draws),
    lengths: message('balance.lengths', mean, shortest, longest),
    units: units.map(({ name, count, damage, healing, survivors }) => [
      message('balance.kind', unitName(name), count),
      message('balance.amount', damage / count / runs),
      message('balance.amount', healing / count / runs),
      message('balance.share', survivors / count / runs),
    ]),
  };
}
