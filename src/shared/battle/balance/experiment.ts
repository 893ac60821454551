/** Shares an experiment's matches among threads, for the command and the page alike. */
import { unitCount, type Roster } from '../roster.ts';
import {
  addMatch,
  emptyReport,
  shardRange,
  type MatchResult,
  type Report,
  type Shard,
} from './report.ts';

/** Takes about a twentieth of a second: messages cost little, and threads finish together. */
const UNITS_PER_BATCH = 320;

export interface Experiment {
  roster: Roster;
  seed: number;
  /** Over all shards. */
  runs: number;
  shard?: Omit<Shard, 'totalRuns'>;
  /** Ends at the first match, in order, that gives a side more wins than this. */
  stopAt?: number;
}

/** Matches `first` to `first + count - 1`. Match k depends only on the roster, the seed and k. */
export interface Batch {
  roster: Roster;
  seed: number;
  first: number;
  count: number;
}

/** One thread. It is given one batch at a time. */
export interface MatchThread {
  play(batch: Batch): Promise<MatchResult[]>;
  terminate(): void;
}

export interface Watch {
  /** Gets the report so far, which keeps changing. */
  onProgress?: (report: Report, plannedRuns: number) => void;
  /** Ends the experiment at once, with the matches counted so far. */
  signal?: AbortSignal;
}

/** Results are counted in order of match, so the threads and their timing cannot matter. */
export async function runExperiment(
  experiment: Experiment,
  threads: readonly MatchThread[],
  { onProgress, signal }: Watch = {},
): Promise<Report> {
  const { roster, seed, runs, stopAt = Infinity } = experiment;
  const shard = { index: 1, count: 1, ...experiment.shard, totalRuns: runs };
  const { first, end } = shardRange(shard);
  const report = emptyReport(roster, seed, shard);
  const matchesPerThread = (end - first) / threads.length;
  const batchSize = Math.ceil(Math.min(UNITS_PER_BATCH / unitCount(roster), matchesPerThread));
  const waiting = new Map<number, MatchResult>();
  let next = first;

  const isStopped = (): boolean =>
    signal?.aborted === true || Math.max(report.brothers, report.demons) > stopAt;

  function countInOrder(): void {
    while (!isStopped()) {
      const k = first + report.runs;
      const result = waiting.get(k);
      if (!result) break;
      waiting.delete(k);
      addMatch(report, result);
    }
  }

  async function keepBusy(thread: MatchThread): Promise<void> {
    while (next < end && !isStopped()) {
      const batch = { roster, seed, first: next, count: Math.min(batchSize, end - next) };
      next += batch.count;
      (await thread.play(batch)).forEach((result, at) => waiting.set(batch.first + at, result));
      if (isStopped()) return;
      countInOrder();
      onProgress?.(report, end - first);
    }
  }

  const aborted = new Promise((resolve) => signal?.addEventListener('abort', resolve));
  await Promise.race([Promise.all(threads.map(keepBusy)), aborted]);
  return report;
}
