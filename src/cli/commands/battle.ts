import { availableParallelism } from 'node:os';
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Experiment } from '#shared/battle/balance/experiment.ts';
import { winRate, type Report } from '#shared/battle/balance/report.ts';
import { mergeShards, readShard } from '#shared/battle/balance/shards.ts';
import { UNIT_COLUMNS, summarise } from '#shared/battle/balance/summary.ts';
import { readRoster, writeRoster } from '#shared/battle/roster-file.ts';
import { STANDARD_ROSTER, type Roster } from '#shared/battle/roster.ts';
import { MAX_JSON_BYTES, MAX_MATCHES, MAX_THREADS } from '#shared/limits.ts';
import { runNodeExperiment } from '../battle/node-experiment.ts';
import { readInput } from '../conventions/input.ts';
import {
  examples,
  jsonOption,
  seedOption,
  threadsOption,
  wholeNumber,
} from '../conventions/options.ts';
import { print, printJson, printNote } from '../conventions/print.ts';
import { startTimedProgress } from '../conventions/progress.ts';

const DEFAULT_RUNS = 1000;
const MAX_SHARDS = 1_000_000;
/** Starting a thread costs about as much as this many matches. */
const RUNS_PER_THREAD = 25;

interface Options {
  runs?: number;
  seed: number;
  threads?: number;
  stopAt?: number;
  roster?: string;
  shard?: Experiment['shard'];
  merge?: string[];
  printRoster?: true;
  json?: true;
}

export function define(command: Command): void {
  const experimentOptions = ['runs', 'seed', 'threads', 'stopAt', 'shard'];
  command
    .description('play many matches of Calabash Battle, and report how fair the fight is')
    .option(
      '--runs <N>',
      `matches, over all shards (default: ${DEFAULT_RUNS})`,
      wholeNumber(1, MAX_MATCHES),
    )
    .addOption(seedOption().default(1))
    .addOption(threadsOption())
    .addOption(
      new Option('--stop-at <WINS>', 'end as soon as a side has more than WINS wins')
        .argParser(wholeNumber(0, MAX_MATCHES))
        .conflicts('shard'),
    )
    .option('--roster <FILE>', "the units' numbers (default: the standard roster)")
    .option('--shard <I/N>', 'play only the Ith of N parts, from 1', parseShard)
    .addOption(
      new Option('--merge <FILE...>', "add up the shards' JSON").conflicts([
        ...experimentOptions,
        'roster',
      ]),
    )
    .addOption(
      new Option('--print-roster', 'print the roster, to copy and edit').conflicts([
        ...experimentOptions,
        'merge',
      ]),
    )
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'rgby battle --runs 10000',
        'rgby battle --print-roster > mine.json',
        'rgby battle --roster mine.json --stop-at 550',
        'rgby battle --runs 100000 --shard 1/8 --json > shard-1.json',
        'rgby battle --merge shard-*.json',
      ),
    )
    .action(battle);
}

async function battle(options: Options): Promise<void> {
  if (options.printRoster) {
    print(writeRoster(openRoster(options.roster)));
    return;
  }
  const report = options.merge ? merge(options.merge) : await experiment(options);
  if (options.json) printJson({ ...report, winRate: winRate(report.brothers, report.runs) });
  else print(describeReport(report));
}

function merge(paths: readonly string[]): Report {
  return mergeShards(paths.map((path) => readShard(readInput(path, MAX_JSON_BYTES), path)));
}

async function experiment({ seed, stopAt, shard, ...options }: Options): Promise<Report> {
  const roster = openRoster(options.roster);
  // Enough to reach --stop-at unless half of the matches are draws.
  const runs = options.runs ?? Math.max(DEFAULT_RUNS, 4 * ((stopAt ?? 0) + 1));
  const useful = Math.ceil(runs / (shard?.count ?? 1) / RUNS_PER_THREAD);
  const threads = options.threads ?? Math.min(availableParallelism(), MAX_THREADS, useful);

  const progress = startTimedProgress('Playing matches');
  const report = await runNodeExperiment({ roster, seed, runs, shard, stopAt }, threads, {
    onProgress({ runs: done, brothers, demons }, planned) {
      const towardStop = Math.max(brothers, demons) / ((stopAt ?? Infinity) + 1);
      progress.update(Math.max(done / planned, towardStop), 1);
    },
  });
  progress.finish();
  if (stopAt !== undefined && Math.max(report.brothers, report.demons) <= stopAt) {
    printNote(`neither side won more than ${stopAt} of the ${runs} matches`);
  }
  return report;
}

function openRoster(path: string | undefined): Roster {
  return path === undefined ? STANDARD_ROSTER : readRoster(readInput(path, MAX_JSON_BYTES), path);
}

function parseShard(text: string): Experiment['shard'] {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  throw new InvalidArgumentError(
    `Expected I/N, such as 2/8, with I from 1 to N and N up to ${MAX_SHARDS}.`,
  );
}

function describeReport(report: Report): string {
  const { index, count } = report.shard;
  const title = `Seed ${report.seed}${count > 1 ? `, shard ${index}/${count}` : ''}`;
  if (report.runs === 0) return `${title}: no matches\n`;
  const { winRate, outcomes, lengths, units } = summarise(report);
  const rows = [UNIT_COLUMNS, ...units];
  const nameWidth = Math.max(...rows.map(([name]) => name.length));
  const table = rows.map(
    ([name, ...figures]) =>
      name.padEnd(nameWidth) + figures.map((cell) => cell.padStart(10)).join(''),
  );
  return [winRate, outcomes, lengths, title, '', 'For one unit in one match:', ...table, ''].join(
    '\n',
  );
}
