/** An experiment's totals. All are whole numbers, so they add up alike in any grouping. */
import { hashBytes } from '#shared/hash.ts';
import { SIDES, type Roster, type Side } from '../roster.ts';
import { RULES_VERSION } from '../types.ts';
import type { KindTotals, MatchResult } from './batch.ts';

/** The standard normal's 97.5th percentile. */
const Z_95 = 1.959964;

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
  totalRuns: number;
}

interface KindReport extends KindTotals {
  name: string;
  side: Side;
  count: number;
}

export interface Report {
  version: 1;
  runs: number;
  brothers: number;
  demons: number;
  draws: number;
  seed: number;
  rulesVersion: number;
  rosterHash: number;
  shard: Shard;
  /** The lengths of the matches. All are 0 if there were none. */
  ticks: { total: number; shortest: number; longest: number };
  units: KindReport[];
}

/** A share from 0 to 1, and its 95% interval. */
export interface WinRate {
  share: number;
  low: number;
  high: number;
}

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

/** Wilson's interval, which stays sensible for few matches and for shares near 0 or 1. */
export function winRate(wins: number, runs: number): WinRate {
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
