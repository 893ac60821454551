import { basename, join, resolve } from 'node:path';
import type { Command } from 'commander';
import { ruleText } from '#shared/cells/rule-numbers.ts';
import type { Rule } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { DEFAULT_SEED, createExam } from '#worker/cells/judge/examine.ts';
import { examples, ruleOption, seedOption } from '../conventions/options.ts';
import { printNote, printWarning } from '../conventions/print.ts';
import { isPackageName, problemPackage } from '../judge/problem-package.ts';
import {
  SOLUTION_PATH,
  readSettings,
  uuidOf,
  writeSettings,
  type Settings,
} from '../judge/problem-package/settings.ts';
import { builtInTests, secretSeed, type Test } from '../judge/test-case.ts';
import { writePackage } from '../judge/write-package.ts';

const DETAILS = `
The package is in the ICPC problem package format (legacy), and holds a solution.
Its scenes come from a random seed, and catch the same mistakes as the judge's.
Running it again keeps the seed and the rule, unless you give others. It replaces
the files that it wrote, and keeps any that you have added or edited.`;

export function define(command: Command): void {
  command
    .description("write the judge's tests as a problem package for DOMjudge or Kattis")
    .argument('<DIR>', "the package's folder, named with a-z and 0-9 only")
    .addOption(seedOption())
    .addOption(ruleOption())
    .addHelpText('after', DETAILS)
    .addHelpText('after', examples('rgby tests celllife', 'rgby tests celllife --seed 48213'))
    .action(writeTests);
}

async function writeTests(
  folder: string,
  options: { seed?: number; rule: Rule },
  command: Command,
): Promise<void> {
  if (folder === '') throw new InputError('the name of the folder to write is empty');
  const earlier = readSettings(folder);
  const isRuleGiven = command.getOptionValueSource('rule') !== 'default';
  const seed = options.seed ?? earlier.seed ?? secretSeed();
  const rule = isRuleGiven ? options.rule : (earlier.rule ?? options.rule);
  const settings = { seed, rule, uuid: earlier.uuid ?? uuidOf(seed, rule) };
  const tests = await testsFor(settings);
  const kept = await writePackage(folder, problemPackage(tests, settings));
  await writeSettings(folder, settings);

  for (const path of kept) {
    printWarning(`kept your ${join(folder, path)}. To get rgby's, delete it and run this again`);
  }
  const name = basename(resolve(folder));
  if (!isPackageName(name)) {
    printWarning(`a package's name may have only a-z and 0-9, so rename "${name}" to upload it`);
  }
  const written = tests.filter((test) => !kept.some((path) => path.endsWith(`/${test.name}.in`)));
  const source = `from seed ${seed} and the rule ${ruleText(rule)}`;
  printNote(`wrote ${written.length} tests ${source} to ${folder}`);
  if (seed === DEFAULT_SEED) {
    printWarning(
      `students have the tests of seed ${DEFAULT_SEED} in rgby judge. For secret ones, give another --seed`,
    );
  } else if (earlier.rule && (options.seed ?? earlier.seed) === undefined) {
    printWarning(
      `the package recorded no seed, so its tests come from a new one. To choose it, give --seed`,
    );
  }
  printWarning(`the package holds a solution, ${SOLUTION_PATH}. Do not hand it to students`);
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
