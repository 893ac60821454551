import { Option } from 'commander';
import { say } from '#messages/say.ts';
import { answerChunks } from '#shared/cells/answers.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import { runScene, withScene, type RunSettings } from '../cells/run-scene.ts';
import { STANDARD_INPUT } from '../conventions/input.ts';
import { outOption, ruleOption, threadsOption } from '../conventions/options.ts';
import { writeOutput } from '../conventions/output.ts';
import type { RgbyCommand } from '../usage.ts';

export function define(command: RgbyCommand): void {
  command
    .description(say('run.about'))
    .argument('[FILE]', say('run.file'))
    .addOption(ruleOption())
    .addOption(threadsOption())
    .addOption(new Option('--index <KIND>', say('run.index')).choices(INDEX_NAMES).default('kd'))
    .addOption(outOption())
    .option('--realtime', say('run.realtime'))
    .option('--show-rate', say('run.showRate'))
    .examples('rgby run scene.txt --out answers.txt', 'rgby generate --queries 5 | rgby run')
    .action(run);
}

async function run(file: string | undefined, options: RunSettings): Promise<void> {
  const answers = await withScene(file ?? STANDARD_INPUT, options, (scene, pool) =>
    runScene(scene, pool, options),
  );
  await writeOutput(answerChunks(answers), options.out);
}
