/** Shares an experiment's matches among threads, for the command and the page alike. */
import { armySize, type Roster } from '../roster.ts';
import type { MatchResult, MatchThread } from './batch.ts';
import { addMatch, emptyReport, shardRange, type Report, type Shard } from './report.ts';

/** About a twentieth of a second's work: messages cost little, and threads finish together. */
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
  const batchSize = chooseBatchSize(roster, (end - first) / threads.length);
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

function chooseBatchSize(roster: Roster, matchesPerThread: number): number {
  const unitCount = armySize(roster.brothers) + armySize(roster.demons);
  return Math.ceil(Math.min(UNITS_PER_BATCH / unitCount, matchesPerThread));
}
