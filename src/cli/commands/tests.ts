import { basename, join, resolve } from 'node:path';
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { ruleText } from '#shared/cells/rule.ts';
import type { Rule } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { DEFAULT_SEED, createExam } from '#worker/cells/judge/examine.ts';
import { spokenLanguage } from '../conventions/language.ts';
import { ruleOption, seedOption } from '../conventions/options.ts';
import { printNote, printWarning } from '../conventions/print.ts';
import {
  SOLUTION_PATH,
  problemPackage,
  readSettings,
  uuidOf,
  writePackage,
  writeSettings,
  type Settings,
} from '../judge/problem-package/problem-package.ts';
import { builtInTests, secretSeed, type Test } from '../judge/test-case.ts';
import type { RgbyCommand } from '../usage.ts';

/** The format allows only these characters in the name of a package's folder. */
const PACKAGE_NAME = /^[a-z0-9]+$/;

export function define(command: RgbyCommand): void {
  command
    .description(say('tests.description'))
    .argument('<DIR>', say('tests.folderArgument'))
    .addOption(seedOption())
    .addOption(ruleOption())
    .addHelpText('after', say('tests.details'))
    .examples('rgby tests celllife', 'rgby tests celllife --seed 48213')
    .action(writeTests);
}

async function writeTests(
  folder: string,
  options: { seed?: number; rule: Rule },
  command: RgbyCommand,
): Promise<void> {
  if (folder === '') throw new InputError(message('tests.emptyName'));
  const earlier = readSettings(folder);
  const isRuleGiven = command.getOptionValueSource('rule') !== 'default';
  const seed = options.seed ?? earlier.seed ?? secretSeed();
  const rule = isRuleGiven ? options.rule : (earlier.rule ?? options.rule);
  const settings = { seed, rule, uuid: earlier.uuid ?? uuidOf(seed, rule) };
  const tests = await testsFor(settings);
  const kept = await writePackage(folder, problemPackage(tests, settings, spokenLanguage()));
  await writeSettings(folder, settings);

  for (const path of kept) printWarning(message('tests.kept', join(folder, path)));
  const name = basename(resolve(folder));
  if (!PACKAGE_NAME.test(name)) printWarning(message('tests.badName', name));
  const written = tests.filter((test) => !kept.some((path) => path.endsWith(`/${test.name}.in`)));
  printNote(message('tests.wrote', written.length, seed, ruleText(rule), folder));
  const hasLostSeed = earlier.rule && (options.seed ?? earlier.seed) === undefined;
  if (seed === DEFAULT_SEED) printWarning(message('tests.publicSeed', seed));
  else if (hasLostSeed) printWarning(message('tests.newSeed'));
  printWarning(message('tests.holdsSolution', SOLUTION_PATH));
}

/** Without any scene that happens to be the same as one that students have. */
async function testsFor({ rule, seed }: Settings): Promise<Test[]> {
  const tests = await builtInTests(createExam(rule, seed));
  if (seed === DEFAULT_SEED) return tests;
  // The crowds are slow to make, and too large for two seeds to give the same one.
  const known = await builtInTests({ ...createExam(rule), crowds: [] });
  return tests.filter(({ input }) =>
    known.every((test) => Buffer.compare(test.input, input) !== 0),
  );
}
