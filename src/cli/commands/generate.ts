import { randomInt } from 'node:crypto';
import { Argument, Option, type Command } from 'commander';
import { sceneChunks } from '#shared/cells/files/write-scene.ts';
import { generateScene } from '#shared/cells/patterns/generate.ts';
import {
  CROWDING_BOUNDS,
  PATTERN_NAMES,
  USUAL_CROWDING,
  crowdingOf,
  type Crowding,
  type PatternName,
} from '#shared/cells/patterns/recipe.ts';
import { MAX_CELLS, MAX_QUERIES } from '#shared/limits.ts';
import {
  examples,
  numberFrom,
  outOption,
  seedOption,
  wholeNumber,
} from '../conventions/options.ts';
import { writeOutput } from '../conventions/output.ts';
import { printNote } from '../conventions/print.ts';

const SUMMARIES: Record<PatternName, string> = {
  random: 'sizes, colours and ranges all drawn from the seed',
  loom: 'four streams that cross for ever without touching',
  whirlpools: 'nested rings that wind rays into spirals, for ever',
  stripes: 'an all-red lattice in which stripes grow in from the walls',
  frost: 'crystals that branch out over a chequered lattice',
  word: 'four letters that come apart into their colours',
  flocks: 'flocks that scatter and roam, for --rule 17-65-7-80',
  reef: 'forking branches that bud and spread, for --rule 3-70-8-75',
  bubbles: 'ringed bubbles that come to the boil, for --rule 6-55-9-85',
  galaxy: 'spiral arms in which storms break out, for --rule 17-65-7-80',
};

interface Options extends Partial<Crowding> {
  cells?: number;
  seed?: number;
  queries: number;
  out?: string;
}

export function define(command: Command): void {
  const patterns = PATTERN_NAMES.map((name) => `  ${name.padEnd(12)}${SUMMARIES[name]}`);
  command
    .description('write a valid scene, random or designed')
    .addArgument(new Argument('[PATTERN]', 'one of the patterns below').default('random'))
    .option(
      '--cells <N>',
      "exactly N cells (default: the pattern's choice)",
      wholeNumber(0, MAX_CELLS),
    )
    .addOption(crowdingOption('density', 'PERCENT', 'the share of the floor that cells cover'))
    .addOption(crowdingOption('sight', 'RANGE', 'the range of every cell'))
    .addOption(seedOption())
    .option('--queries <N>', 'add N random queries', wholeNumber(0, MAX_QUERIES), 0)
    .addOption(outOption())
    .addHelpText('after', `\nPatterns:\n${patterns.join('\n')}`)
    .addHelpText(
      'after',
      examples(
        'rgby generate --seed 7 --queries 100 --out scene.txt',
        'rgby generate random --cells 5000 --density 35 --sight 7 --out crowd.txt',
        'rgby generate whirlpools --cells 1000000 --out million.txt',
      ),
    )
    .action(generate);
}

function crowdingOption(name: keyof Crowding, value: string, meaning: string): Option {
  const { min, max } = CROWDING_BOUNDS[name];
  const other = name === 'density' ? 'sight' : 'density';
  const help = `for random: ${meaning}, from ${min} to ${max} (with --${other} alone: ${USUAL_CROWDING[name]})`;
  return new Option(`--${name} <${value}>`, help).argParser(numberFrom(min, max));
}

async function generate(pattern: string, options: Options): Promise<void> {
  const seed = options.seed ?? randomInt(1_000_000);
  const recipe = { pattern, seed, cells: options.cells, crowding: crowdingOf(options) };
  const scene = generateScene(recipe, options.queries);
  if (options.seed === undefined) printNote(`to get this scene again, add --seed ${seed}`);
  await writeOutput(sceneChunks(scene), options.out);
}
