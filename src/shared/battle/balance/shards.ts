/** Reading the JSON of an experiment's shards, and adding them up. */
import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { parseJsonFile } from '../json-file.ts';
import { addTotals, reportSchema, shardRange, type Report } from './report.ts';

const LISTED_SHARDS = 10;

interface ShardFile {
  name: string;
  report: Report;
}

/** What every shard of one experiment has in common. */
const SHARED = new Map([
  ['seed', (report: Report) => report.seed],
  ['roster', (report: Report) => report.rosterHash],
  ['kinds', (report: Report) => report.units.length],
  ['rules', (report: Report) => report.rulesVersion],
  ['runs', (report: Report) => report.shard.totalRuns],
  ['shards', (report: Report) => report.shard.count],
] as const);

export function readShard(bytes: Uint8Array, name: string): ShardFile {
  const result = v.safeParse(reportSchema, parseJsonFile(bytes, name), { abortEarly: true });
  if (!result.success) {
    const field = v.getDotPath(result.issues[0]) ?? 'version';
    throw new InputError(message('shard.notAReport', name, field));
  }
  const report = result.output;
  const { shard } = report;
  const { first, end } = shardRange(shard);
  if (shard.index > shard.count) throw new InputError(message('shard.pastTheLast', name, shard));
  if (report.brothers + report.demons + report.draws !== report.runs) {
    throw new InputError(message('shard.wrongSum', name, report.runs));
  }
  if (report.runs !== end - first) {
    throw new InputError(message('shard.unfinished', name, report.runs, end - first, shard));
  }
  return { name, report };
}

/** The report that one run of the whole experiment gives. Takes one or more files. */
export function mergeShards(files: readonly ShardFile[]): Report {
  const [first, ...rest] = files;
  for (const file of rest) checkSameExperiment(first, file);
  checkEachShardOnce(files);
  const merged = structuredClone(first.report);
  merged.shard = { ...merged.shard, index: 1, count: 1 };
  for (const { report } of rest) addTotals(merged, report);
  return merged;
}

function checkSameExperiment(first: ShardFile, other: ShardFile): void {
  for (const [what, read] of SHARED) {
    const values = [read(other.report), read(first.report)];
    if (values[0] === values[1]) continue;
    throw new InputError(message('shard.differs', what, [other.name, first.name], values));
  }
}

function checkEachShardOnce(files: readonly ShardFile[]): void {
  const { count } = files[0].report.shard;
  const names = new Map<number, string>();
  for (const { name, report } of files) {
    const { index } = report.shard;
    const earlier = names.get(index);
    if (earlier !== undefined) {
      throw new InputError(message('shard.repeated', report.shard, earlier, name));
    }
    names.set(index, name);
  }
  const missing: number[] = [];
  for (let index = 1; index <= count && missing.length < LISTED_SHARDS; index++) {
    if (!names.has(index)) missing.push(index);
  }
  if (missing.length === 0) return;
  const more = count - names.size - missing.length;
  throw new InputError(message('shard.missing', count, missing, more));
}
