import { availableParallelism } from 'node:os';
import type { Command } from 'commander';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { MAX_BRUTE_FORCE_CELLS, MAX_THREADS } from '#shared/limits.ts';
import { measureRates, type Rate } from '../cells/measure-rates.ts';
import { openScene } from '../cells/open-scene.ts';
import { openInput } from '../conventions/input.ts';
import { examples, jsonOption } from '../conventions/options.ts';
import { print, printJson, printNote } from '../conventions/print.ts';
import { startProgress } from '../conventions/progress.ts';

const DEFAULT_SCENE = { pattern: 'loom', seed: 1, cells: MAX_BRUTE_FORCE_CELLS };

export function define(command: Command): void {
  command
    .description('measure ticks per second for each index and thread count')
    .argument('[FILE]', `the scene (default: ${DEFAULT_SCENE.cells} generated cells)`)
    .addOption(jsonOption())
    .addHelpText('after', examples('rgby bench', 'rgby bench scene.txt --json'))
    .action(bench);
}

async function bench(file: string | undefined, options: { json?: boolean }): Promise<void> {
  const arena = file === undefined ? generateArena(DEFAULT_SCENE) : openScene(openInput(file));
  const cells = arena.cells.x.length;
  const withBruteForce = cells <= MAX_BRUTE_FORCE_CELLS;
  if (!withBruteForce) printNote(`brute force is left out above ${MAX_BRUTE_FORCE_CELLS} cells`);

  const threadCounts = threadCountsUpTo(Math.min(availableParallelism(), MAX_THREADS));
  const progress = startProgress('Measuring');
  const results: Rate[] = [];
  for await (const rate of measureRates(arena, threadCounts)) {
    results.push(rate);
    progress.update(results.length, threadCounts.length * (withBruteForce ? 3 : 2));
  }
  progress.finish();

  if (options.json) {
    printJson({ cells, results });
    return;
  }
  print(`${cells} cells\n${row('index', 'threads', 'ticks', 'ticks/s')}`);
  for (const { index, threads, ticks, ticksPerSecond } of results) {
    print(row(index, threads, ticks, ticksPerSecond.toFixed(1)));
  }
}

/** 1, 2, 4 and so on, and then every core. */
function threadCountsUpTo(cores: number): number[] {
  const counts: number[] = [];
  for (let threads = 1; threads < cores; threads *= 2) counts.push(threads);
  return [...counts, cores];
}

function row(index: string, ...figures: (string | number)[]): string {
  return `${index.padEnd(5)}${figures.map((figure) => String(figure).padStart(12)).join('')}\n`;
}
