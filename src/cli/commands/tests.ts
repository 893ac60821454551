import { basename, join, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Rule } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { DEFAULT_SEED, createExam } from '#worker/cells/judge/examine.ts';
import { examples, ruleOption, seedOption } from '../conventions/options.ts';
import { printNote, printWarning } from '../conventions/print.ts';
import { SOLUTION_PATH, isPackageName, problemPackage } from '../judge/problem-package.ts';
import { builtInTests } from '../judge/test-case.ts';
import { writePackage } from '../judge/write-package.ts';

const DETAILS = `
The package is in the ICPC problem package format (legacy), and holds a solution.
Another seed gives other scenes that catch the same mistakes. Running it again
replaces the files that it wrote, and keeps any that you have added or edited.`;

export function define(command: Command): void {
  command
    .description("write the judge's tests as a problem package for DOMjudge or Kattis")
    .argument('<DIR>', "the package's folder, named with a-z and 0-9 only")
    .addOption(seedOption().default(DEFAULT_SEED))
    .addOption(ruleOption())
    .addHelpText('after', DETAILS)
    .addHelpText('after', examples('rgby tests celllife', 'rgby tests celllife --seed 48213'))
    .action(writeTests);
}

async function writeTests(
  folder: string,
  { seed, rule }: { seed: number; rule: Rule },
): Promise<void> {
  if (folder === '') throw new InputError('the name of the folder to write is empty');
  const tests = await builtInTests(createExam(rule, seed));
  const kept = await writePackage(folder, problemPackage(tests, rule));
  for (const path of kept) {
    printWarning(`kept your ${join(folder, path)}. To get rgby's, delete it and run this again`);
  }
  const name = basename(resolve(folder));
  if (!isPackageName(name)) {
    printWarning(`a package's name may have only a-z and 0-9, so rename "${name}" to upload it`);
  }
  const written = tests.filter((test) => !kept.some((path) => path.endsWith(`/${test.name}.in`)));
  printNote(`wrote ${written.length} tests from seed ${seed} to ${folder}`);
  printWarning(`the package holds a solution, ${SOLUTION_PATH}. Do not hand it to students`);
}
