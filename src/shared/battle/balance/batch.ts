/** What passes between the scheduler and a thread that plays matches. */
import type { Roster } from '../roster.ts';
import type { Outcome } from '../types.ts';

/** Matches `first` to `first + count - 1`. Match k depends only on the roster, the seed and k. */
export interface Batch {
  roster: Roster;
  seed: number;
  first: number;
  count: number;
}

/** Summed over the units of one kind. */
export interface KindTotals {
  damage: number;
  healing: number;
  survivors: number;
}

export interface MatchResult {
  outcome: Outcome;
  ticks: number;
  /** In the order of `unitKinds`. */
  kinds: KindTotals[];
}

/** One thread. It is given one batch at a time. */
export interface MatchThread {
  play(batch: Batch): Promise<MatchResult[]>;
  terminate(): void;
}
