import { Option, type Command } from 'commander';
import { answerChunks } from '#shared/cells/answers.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import { openSceneWithPool, stopPool } from '../cells/open-scene.ts';
import { protectWorldAt } from '../cells/protect-world.ts';
import { runScene, type RunSettings } from '../cells/run-scene.ts';
import { STANDARD_INPUT, openInput } from '../conventions/input.ts';
import { examples, outOption, ruleOption, threadsOption } from '../conventions/options.ts';
import { writeOutput } from '../conventions/output.ts';

export function define(command: Command): void {
  command
    .description("answer a scene's queries")
    .argument('[FILE]', 'the scene (default: standard input)')
    .addOption(ruleOption())
    .addOption(threadsOption())
    .addOption(new Option('--index <KIND>', 'the spatial index').choices(INDEX_NAMES).default('kd'))
    .addOption(outOption())
    .option('--realtime', 'run at 15 ticks/s, not at full speed')
    .option('--show-rate', 'report ticks/s on standard error')
    .addHelpText(
      'after',
      examples('rgby run scene.txt --out answers.txt', 'rgby generate --queries 5 | rgby run'),
    )
    .action(run);
}

async function run(
  file: string | undefined,
  options: RunSettings & { threads?: number; out?: string },
): Promise<void> {
  const input = openInput(file ?? STANDARD_INPUT);
  if (options.out !== undefined) protectWorldAt(options.out);
  const { scene, pool } = await openSceneWithPool(input, options.threads);
  const answers = runScene(scene, pool, options);
  await stopPool(pool);
  await writeOutput(answerChunks(answers), options.out);
}
