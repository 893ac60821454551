import { randomInt } from 'node:crypto';
import { Option } from 'commander';
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { sceneChunks } from '#shared/cells/files/write-scene.ts';
import { generateScene } from '#shared/cells/patterns/generate.ts';
import {
  CROWDING_BOUNDS,
  PATTERN_NAMES,
  USUAL_CROWDING,
  crowdingOf,
  type Crowding,
} from '#shared/cells/patterns/recipe.ts';
import { MAX_CELLS, MAX_QUERIES } from '#shared/limits.ts';
import { numberFrom, outOption, seedOption, wholeNumber } from '../conventions/options.ts';
import { writeOutput } from '../conventions/output.ts';
import { printNote } from '../conventions/print.ts';
import type { RgbyCommand } from '../usage.ts';

interface Options extends Partial<Crowding> {
  cells?: number;
  seed?: number;
  queries: number;
  out?: string;
}

export function define(command: RgbyCommand): void {
  const patterns = PATTERN_NAMES.map((name) => name.padEnd(12) + say(`generate.pattern.${name}`));
  command
    .description(say('generate.about'))
    .argument('[PATTERN]', say('generate.pattern'), 'random')
    .option('--cells <N>', say('generate.cells'), wholeNumber(0, MAX_CELLS))
    .addOption(crowdingOption('density', 'PERCENT'))
    .addOption(crowdingOption('sight', 'RANGE'))
    .addOption(seedOption())
    .option('--queries <N>', say('generate.queries'), wholeNumber(0, MAX_QUERIES), 0)
    .addOption(outOption())
    .addHelpText('after', [`\n${say('generate.patterns')}`, ...patterns].join('\n  '))
    .examples(
      'rgby generate --seed 7 --queries 100 --out scene.txt',
      'rgby generate random --cells 5000 --density 35 --sight 7 --out crowd.txt',
      'rgby generate whirlpools --cells 1000000 --out million.txt',
    )
    .action(generate);
}

function crowdingOption(name: keyof Crowding, value: string): Option {
  const { min, max } = CROWDING_BOUNDS[name];
  const help = say(`generate.${name}`, min, max, USUAL_CROWDING[name]);
  return new Option(`--${name} <${value}>`, help).argParser(numberFrom(min, max));
}

async function generate(pattern: string, options: Options): Promise<void> {
  const seed = options.seed ?? randomInt(1_000_000);
  const recipe = { pattern, seed, cells: options.cells, crowding: crowdingOf(options) };
  const scene = generateScene(recipe, options.queries);
  if (options.seed === undefined) printNote(message('generate.seed', seed));
  await writeOutput(sceneChunks(scene), options.out);
}
