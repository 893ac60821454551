import { Option, type Command } from 'commander';
import { say } from '#messages/say.ts';
import { answerChunks } from '#shared/cells/answers.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import {
  openSceneWithPool,
  protectWorldAt,
  runScene,
  stopPool,
  type RunSettings,
} from '../cells/run-scene.ts';
import { STANDARD_INPUT, openInput } from '../conventions/input.ts';
import { examples, outOption, ruleOption, threadsOption } from '../conventions/options.ts';
import { writeOutput } from '../conventions/output.ts';

export function define(command: Command): void {
  command
    .description(say('run.about'))
    .argument('[FILE]', say('run.file'))
    .addOption(ruleOption())
    .addOption(threadsOption())
    .addOption(new Option('--index <KIND>', say('run.index')).choices(INDEX_NAMES).default('kd'))
    .addOption(outOption())
    .option('--realtime', say('run.realtime'))
    .option('--show-rate', say('run.showRate'))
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
  await protectWorldAt(options.out);
  const { scene, pool } = await openSceneWithPool(input, options.threads);
  const answers = runScene(scene, pool, options);
  await stopPool(pool);
  await writeOutput(answerChunks(answers), options.out);
}
