import { InvalidArgumentError } from 'commander';
import { availableParallelism } from 'node:os';
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import {
  MEASURING_SECONDS,
  TABLE_TICKS,
  caveats,
  rateRows,
  rateText,
  tableFindings,
  tableNotes,
  type Rate,
} from '#shared/cells/rates.ts';
import { DEFAULT_RULE, INDEX_NAMES, type Arena } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_CELLS, MAX_THREADS } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import { measureRates } from '#worker/cells/measure-rates.ts';
import { crop } from '#worker/cells/smaller-worlds.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { openScene } from '../cells/run-scene.ts';
import { openInput, type Input } from '../conventions/input.ts';
import { jsonOption, parseNumber, wholeNumber } from '../conventions/options.ts';
import { print, printJson, printLines, printNote, printWarning } from '../conventions/print.ts';
import { runSteps } from '../conventions/progress.ts';
import { alignLeft, alignRight, widthOf } from '../conventions/text-width.ts';
import type { RgbyCommand } from '../usage.ts';

const DEFAULT_SCENE = { pattern: 'loom', seed: 1, cells: 20_000 };
/** With one seed, this pattern is equally dense at every size. */
const TABLE_SCENE = { pattern: 'random', seed: 1 };
const SCENE_TICKS = 300;
const MAX_LIMIT_SECONDS = 86_400;
const MOST_COUNTS = 12;

interface Options {
  cells?: number[];
  timeLimit: number;
  json?: boolean;
}

export function define(command: RgbyCommand): void {
  command
    .description(say('bench.about'))
    .argument('[FILE]', say('bench.file', DEFAULT_SCENE.cells))
    .option('--cells <N,N,...>', say('bench.cells'), parseCellCounts)
    .option(
      '--time-limit <SECONDS>',
      say('bench.timeLimit'),
      wholeNumber(1, MAX_LIMIT_SECONDS),
      MEASURING_SECONDS,
    )
    .addOption(jsonOption())
    .examples('rgby bench', 'rgby bench --cells 200,2000,20000', 'rgby bench scene.txt --json')
    .action(bench);
}

/** With `--cells` there is a row for each number of cells, and otherwise for each thread count. */
async function bench(file: string | undefined, { cells, timeLimit, json }: Options): Promise<void> {
  const input = file === undefined ? undefined : openInput(file);
  const steps = measureRates({
    worlds: arenasToMeasure(input, cells).map((make) => () => ({ ...make(), rule: DEFAULT_RULE })),
    pools: (cells ? [1] : threadCounts()).map((threads) => createNodePool(printWarning, threads)),
    mostTicks: cells ? TABLE_TICKS : SCENE_TICKS,
    limitMs: 1000 * timeLimit,
    nowMs: () => performance.now(),
  });
  const results = await runSteps(steps, message('progress.measuring'));

  if (json) printJson({ cells: Math.max(...results.map((rate) => rate.cells)), results });
  else if (cells) printByCells(results, input);
  else printByThreads(results);
}

/** An arena of each count is made only when its turn comes: from the scene's middle, or at random. */
function arenasToMeasure(input: Input | undefined, counts: number[] | undefined): (() => Arena)[] {
  if (!counts) {
    const arena = input ? openScene(input) : generateArena(DEFAULT_SCENE);
    return [() => arena];
  }
  if (!input) return counts.map((cells) => () => generateArena({ ...TABLE_SCENE, cells }));
  const scene = openScene(input);
  const [most, size] = [Math.max(...counts), scene.cells.x.length];
  if (most > size) throw new InputError(message('bench.tooFewCells', most, input.name, size));
  return counts.map((cells) => () => crop(scene, cells));
}

/** 1, 2, 4 and so on, and then every core. */
function threadCounts(): number[] {
  const cores = Math.min(availableParallelism(), MAX_THREADS);
  const counts: number[] = [];
  for (let threads = 1; threads < cores; threads *= 2) counts.push(threads);
  return [...counts, cores];
}

function printByThreads(rates: Rate[]): void {
  printLines(message('bench.size', rates[0].cells));
  printRow(say('bench.index'), say('bench.threads'), say('bench.ticks'), say('bench.rate'));
  for (const rate of rates) printRow(rate.index, rate.threads, rate.ticks, rateText(rate));
  for (const caveat of caveats(rates)) printNote(caveat);
}

function printByCells(rates: Rate[], input: Input | undefined): void {
  const heading = say('bench.cellsHeading');
  const width = Math.max(widthOf(heading), ...rates.map(({ cells }) => String(cells).length));
  printLines(
    input ? message('bench.ofFile', input.name) : message('bench.ofSeed', TABLE_SCENE.seed),
  );
  printRow(alignLeft(heading, width), ...INDEX_NAMES);
  for (const row of rateRows(rates)) {
    printRow(String(row.cells).padEnd(width), ...INDEX_NAMES.map((index) => rateText(row[index])));
  }
  print('\n');
  printLines(...tableFindings(rates), ...tableNotes(rates));
}

function printRow(name: string, ...figures: (string | number)[]): void {
  const columns = figures.map((figure) => alignRight(String(figure), 12));
  print(`${alignLeft(name, 5)}${columns.join('')}\n`);
}

/** Parses `200,2000`, and adds it to the counts of an earlier flag: ascending, and each once. */
export function parseCellCounts(text: string, earlier: readonly number[] = []): number[] {
  const given = text.split(',').map((item, at) => parseCount(item.trim(), at + 1));
  const counts = [...new Set([...earlier, ...given])].sort((a, b) => a - b);
  if (counts.length > MOST_COUNTS) {
    throw new InvalidArgumentError(say('bench.tooManyCounts', MOST_COUNTS, counts.length));
  }
  // A list such as 2,500 could as well be one number with a thousands separator.
  if (/^\d\d?,\d{3}$/.test(text))
    printNote(message('bench.twoNumbers', text, text.replace(',', '')));
  return counts;
}

function parseCount(item: string, place: number): number {
  if (item === '') throw new InvalidArgumentError(say('bench.emptyCount', place));
  if (place > 1 && /^0\d\d$/.test(item)) throw new InvalidArgumentError(say('bench.separator'));
  const count = parseNumber(item);
  if (Number.isInteger(count) && count >= 1 && count <= MAX_CELLS) return count;
  throw new InvalidArgumentError(say('bench.badCount', place, quote(item), MAX_CELLS));
}
