/** Reading the JSON of an experiment's shards, and adding them up. */
import * as v from 'valibot';
import { InputError } from '#shared/input-error.ts';
import { parseJsonFile } from '../json-file.ts';
import { SIDES, unitNameSchema } from '../roster.ts';
import { addTotals, shardRange, type Report } from './report.ts';

const LISTED_SHARDS = 10;

const natural = v.pipe(v.number(), v.integer(), v.minValue(0));
const positive = v.pipe(natural, v.minValue(1));

const reportSchema: v.GenericSchema<Report> = v.object({
  version: v.literal(1),
  runs: natural,
  brothers: natural,
  demons: natural,
  draws: natural,
  seed: natural,
  rulesVersion: natural,
  rosterHash: natural,
  shard: v.object({ index: positive, count: positive, totalRuns: natural }),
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

export interface ShardFile {
  name: string;
  report: Report;
}

/** What every shard of one experiment has in common. */
const SHARED: Record<string, (report: Report) => number> = {
  seed: (report) => report.seed,
  roster: (report) => report.rosterHash,
  'number of unit kinds': (report) => report.units.length,
  'version of the rules': (report) => report.rulesVersion,
  'number of runs': (report) => report.shard.totalRuns,
  'number of shards': (report) => report.shard.count,
};

export function readShard(bytes: Uint8Array, name: string): ShardFile {
  const result = v.safeParse(reportSchema, parseJsonFile(bytes, name), { abortEarly: true });
  if (!result.success) {
    const field = v.getDotPath(result.issues[0]) ?? 'version';
    throw new InputError(
      `${name} is not what rgby battle --json writes: ${field} is missing or wrong`,
    );
  }
  const report = result.output;
  const { index, count } = report.shard;
  const { first, end } = shardRange(report.shard);
  if (index > count) throw new InputError(`${name} claims to be shard ${index} of ${count}`);
  if (report.brothers + report.demons + report.draws !== report.runs) {
    throw new InputError(`${name}: its wins and draws do not add up to its ${report.runs} runs`);
  }
  if (report.runs !== end - first) {
    throw new InputError(
      `${name} has ${report.runs} of the ${end - first} matches of shard ${index}/${count}`,
    );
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
  for (const [what, read] of Object.entries(SHARED)) {
    const [expected, found] = [read(first.report), read(other.report)];
    if (found === expected) continue;
    throw new InputError(
      `${other.name} has another ${what} (${found}) than ${first.name} (${expected})`,
    );
  }
}

function checkEachShardOnce(files: readonly ShardFile[]): void {
  const { count } = files[0].report.shard;
  const names = new Map<number, string>();
  for (const { name, report } of files) {
    const { index } = report.shard;
    const earlier = names.get(index);
    if (earlier !== undefined) {
      throw new InputError(`shard ${index}/${count} is repeated: in ${earlier} and in ${name}`);
    }
    names.set(index, name);
  }
  const missing: number[] = [];
  for (let index = 1; index <= count && missing.length < LISTED_SHARDS; index++) {
    if (!names.has(index)) missing.push(index);
  }
  if (missing.length === 0) return;
  const more = count - names.size - missing.length;
  const list = missing.join(', ') + (more > 0 ? ` and ${more} more` : '');
  throw new InputError(`missing from the ${count} shards: ${list}`);
}
