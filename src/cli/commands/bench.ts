import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { caveats, rateText, tableFindings, tableNotes } from '#shared/cells/rate-wording.ts';
import { MEASURING_SECONDS, TABLE_TICKS, rateRows, type Rate } from '#shared/cells/rates.ts';
import { DEFAULT_RULE, INDEX_NAMES, type Arena } from '#shared/cells/scene.ts';
import { counted } from '#shared/counted.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_THREADS } from '#shared/limits.ts';
import { measureRates } from '#worker/cells/rates/measure-rates.ts';
import { crop } from '#worker/cells/smaller-worlds.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { parseCellCounts } from '../cells/cell-counts.ts';
import { openScene } from '../cells/open-scene.ts';
import { openInput } from '../conventions/input.ts';
import { examples, jsonOption, wholeNumber } from '../conventions/options.ts';
import { print, printJson, printNote, printWarning } from '../conventions/print.ts';
import { startProgress } from '../conventions/progress.ts';
import { runSteps } from '../conventions/run-steps.ts';

const DEFAULT_SCENE = { pattern: 'loom', seed: 1, cells: 20_000 };
/** With one seed, this pattern is equally dense at every size. */
const TABLE_SCENE = { pattern: 'random', seed: 1 };
const SCENE_TICKS = 300;
const MAX_LIMIT_SECONDS = 86_400;

interface Options {
  cells?: number[];
  timeLimit: number;
  json?: boolean;
}

/** What to measure, and how to print it as text. */
interface Benchmark {
  arenas: (() => Arena)[];
  threadCounts: number[];
  mostTicks: number;
  printText(rates: Rate[]): void;
}

export function define(command: Command): void {
  command
    .description('measure ticks per second for each index, by thread count or number of cells')
    .argument('[FILE]', `the scene (default: ${DEFAULT_SCENE.cells} generated cells)`)
    .option(
      '--cells <N,N,...>',
      'a row for each number of cells, on one thread: random scenes, or parts of FILE',
      parseCellCounts,
    )
    .option(
      '--time-limit <SECONDS>',
      'for all the measuring; what does not fit is estimated',
      wholeNumber(1, MAX_LIMIT_SECONDS),
      MEASURING_SECONDS,
    )
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples('rgby bench', 'rgby bench --cells 200,2000,20000', 'rgby bench scene.txt --json'),
    )
    .action(bench);
}

async function bench(file: string | undefined, options: Options): Promise<void> {
  const benchmark = options.cells ? byCells(file, options.cells) : byThreads(file);
  const progress = startProgress('Measuring');
  const steps = measureRates({
    worlds: benchmark.arenas.map((make) => () => ({ ...make(), rule: DEFAULT_RULE })),
    pools: benchmark.threadCounts.map((threads) => createNodePool(printWarning, threads)),
    mostTicks: benchmark.mostTicks,
    limitMs: 1000 * options.timeLimit,
    nowMs: () => performance.now(),
  });
  const results = await runSteps(steps, (share) => progress.update(share, 1));
  progress.finish();

  if (options.json) printJson({ cells: Math.max(...results.map(({ cells }) => cells)), results });
  else benchmark.printText(results);
}

function byThreads(file: string | undefined): Benchmark {
  const arena = file === undefined ? generateArena(DEFAULT_SCENE) : openScene(openInput(file));
  return {
    arenas: [() => arena],
    threadCounts: threadCountsUpTo(Math.min(availableParallelism(), MAX_THREADS)),
    mostTicks: SCENE_TICKS,
    printText(rates) {
      print(`${arena.cells.x.length} cells\n${row('index', 'threads', 'ticks', 'ticks/s')}`);
      for (const rate of rates) print(row(rate.index, rate.threads, rate.ticks, rateText(rate)));
      for (const caveat of caveats(rates)) printNote(caveat);
    },
  };
}

function byCells(file: string | undefined, counts: number[]): Benchmark {
  const { title, arenaOf } = file === undefined ? randomScenes() : partsOfScene(file, counts);
  return {
    arenas: counts.map((cells) => () => arenaOf(cells)),
    threadCounts: [1],
    mostTicks: TABLE_TICKS,
    printText: (rates) => printTable(title, rates),
  };
}

interface Scenes {
  title: string;
  arenaOf: (cells: number) => Arena;
}

function randomScenes(): Scenes {
  return {
    title: `the scenes of rgby generate --seed ${TABLE_SCENE.seed}`,
    arenaOf: (cells) => generateArena({ ...TABLE_SCENE, cells }),
  };
}

function partsOfScene(file: string, counts: number[]): Scenes {
  const input = openInput(file);
  const scene = openScene(input);
  const most = Math.max(...counts);
  if (most > scene.cells.x.length) {
    const size = counted(scene.cells.x.length, 'cell');
    throw new InputError(`--cells asks for ${most}, but ${input.name} has only ${size}`);
  }
  return { title: `the middle of ${input.name}`, arenaOf: (cells) => crop(scene, cells) };
}

function printTable(title: string, rates: Rate[]): void {
  const width = Math.max(...rates.map(({ cells }) => String(cells).length));
  print(`Ticks/s on one thread, for ${title}\n${row('cells'.padEnd(width), ...INDEX_NAMES)}`);
  for (const each of rateRows(rates)) {
    const figures = INDEX_NAMES.map((index) => rateText(each[index]));
    print(row(String(each.cells).padEnd(width), ...figures));
  }
  print(`\n${[...tableFindings(rates), ...tableNotes(rates)].join('\n')}\n`);
}

/** 1, 2, 4 and so on, and then every core. */
function threadCountsUpTo(cores: number): number[] {
  const counts: number[] = [];
  for (let threads = 1; threads < cores; threads *= 2) counts.push(threads);
  return [...counts, cores];
}

function row(name: string, ...figures: (string | number)[]): string {
  return `${name.padEnd(5)}${figures.map((figure) => String(figure).padStart(12)).join('')}\n`;
}
