import { setImmediate } from 'node:timers/promises';
import { Option, type Command } from 'commander';
import { LEAF_SIZE } from '#build/cells-kernel.ts';
import { answerChunks } from '#shared/cells/answers.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import { createNodePool } from '#worker/threads/node/node-pool.ts';
import { openScene } from '../cells/open-scene.ts';
import { protectWorldAt } from '../cells/protect-world.ts';
import { runScene, type RunSettings } from '../cells/run-scene.ts';
import { STANDARD_INPUT, openInput } from '../conventions/input.ts';
import { examples, outOption, ruleOption, threadsOption } from '../conventions/options.ts';
import { writeOutput } from '../conventions/output.ts';
import { printWarning } from '../conventions/print.ts';

/** A file this long holds enough cells to share out, so helpers can start while it is read. */
const WORTH_HELPERS_BYTES = 2 ** 19;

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
  const pool = createNodePool(printWarning, options.threads);
  if (input.sizeBytes >= WORTH_HELPERS_BYTES) pool.warmUp(options.threads ?? 2);
  else if (options.threads !== undefined) pool.warmUp(2);
  const scene = openScene(input);
  // No task is smaller than a leaf, so a thread beyond the number of leaves would only take memory.
  if (options.threads !== undefined) await pool.start(Math.ceil(scene.cells.x.length / LEAF_SIZE));
  const answers = runScene(scene, pool, options);
  // The run takes no events, so let in any that says a helper failed to start.
  await setImmediate();
  pool.stop();
  await writeOutput(answerChunks(answers), options.out);
}
