import { availableParallelism } from 'node:os';
import { InvalidArgumentError, Option } from 'commander';
import { message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import type { Experiment } from '#shared/battle/balance/experiment.ts';
import { UNIT_COLUMNS, summarise, winRate, type Report } from '#shared/battle/balance/report.ts';
import { mergeShards, readShard } from '#shared/battle/balance/shards.ts';
import { readRoster, writeRoster } from '#shared/battle/roster-file.ts';
import { STANDARD_ROSTER, type Roster } from '#shared/battle/roster.ts';
import { MAX_JSON_BYTES, MAX_MATCHES, MAX_THREADS } from '#shared/limits.ts';
import { runNodeExperiment } from '../battle/node-experiment.ts';
import { readInput } from '../conventions/input.ts';
import { jsonOption, seedOption, threadsOption, wholeNumber } from '../conventions/options.ts';
import { print, printJson, printLines, printNote } from '../conventions/print.ts';
import { startTimedProgress } from '../conventions/progress.ts';
import { alignLeft, alignRight, widthOf } from '../conventions/text-width.ts';
import type { RgbyCommand } from '../usage.ts';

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

export function define(command: RgbyCommand): void {
  const experimentOptions = ['runs', 'seed', 'threads', 'stopAt', 'shard'];
  const mergeOption = new Option('--merge <FILE...>', say('balance.help.merge'));
  const printOption = new Option('--print-roster', say('balance.help.printRoster'));
  command
    .description(say('balance.help'))
    .option('--runs <N>', say('balance.help.runs', DEFAULT_RUNS), wholeNumber(1, MAX_MATCHES))
    .addOption(seedOption().default(1))
    .addOption(threadsOption())
    .addOption(
      new Option('--stop-at <WINS>', say('balance.help.stopAt'))
        .argParser(wholeNumber(0, MAX_MATCHES))
        .conflicts('shard'),
    )
    .option('--roster <FILE>', say('balance.help.roster'))
    .option('--shard <I/N>', say('balance.help.shard'), parseShard)
    .addOption(mergeOption.conflicts([...experimentOptions, 'roster']))
    .addOption(printOption.conflicts([...experimentOptions, 'merge']))
    .addOption(jsonOption())
    .examples(
      'rgby battle --runs 10000',
      'rgby battle --print-roster > mine.json',
      'rgby battle --roster mine.json --stop-at 550',
      'rgby battle --runs 100000 --shard 1/8 --json > shard-1.json',
      'rgby battle --merge shard-*.json',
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
  else printReport(report);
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

  const progress = startTimedProgress(message('balance.playing'));
  const report = await runNodeExperiment({ roster, seed, runs, shard, stopAt }, threads, {
    onProgress({ runs: done, brothers, demons }, planned) {
      const towardStop = Math.max(brothers, demons) / ((stopAt ?? Infinity) + 1);
      progress.update(Math.max(done / planned, towardStop), 1);
    },
  });
  progress.finish();
  if (stopAt !== undefined && Math.max(report.brothers, report.demons) <= stopAt) {
    printNote(message('balance.neverStopped', stopAt, runs));
  }
  return report;
}

function openRoster(path: string | undefined): Roster {
  return path === undefined ? STANDARD_ROSTER : readRoster(readInput(path, MAX_JSON_BYTES), path);
}

function parseShard(text: string): Experiment['shard'] {
  const [index, count] = /^(\d+)\/(\d+)$/.exec(text)?.slice(1).map(Number) ?? [0, 0];
  if (index >= 1 && index <= count && count <= MAX_SHARDS) return { index, count };
  throw new InvalidArgumentError(say('balance.notAShard', MAX_SHARDS));
}

function printReport(report: Report): void {
  const title = message('balance.title', report.seed, report.shard);
  if (report.runs === 0) {
    printLines(message('balance.noMatches', title));
    return;
  }
  const { winRate, outcomes, lengths, units } = summarise(report);
  const rows = [
    UNIT_COLUMNS.map((label) => say(label)),
    ...units.map((row) => row.map(sayMessage)),
  ];
  const nameWidth = Math.max(...rows.map(([name]) => widthOf(name)));
  const table = rows.map(
    ([name, ...figures]) =>
      alignLeft(name, nameWidth) + figures.map((cell) => alignRight(cell, 10)).join(''),
  );
  printLines(winRate, outcomes, lengths, title);
  print(['', say('balance.perUnit'), ...table, ''].join('\n'));
}
