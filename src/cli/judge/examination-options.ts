/** The options that `judge` and `grade` share. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Rule } from '#shared/cells/scene.ts';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { MISTAKES, needsExamination } from '#worker/cells/judge/catalogue.ts';
import { createExam } from '#worker/cells/judge/examine.ts';
import { jsonOption, ruleOption, toleranceOption } from '../conventions/options.ts';
import { printWarning } from '../conventions/print.ts';
import type { Examination } from './judge-program.ts';
import { DEFAULT_TOLERANCE, disagreementWithRule } from './test-case.ts';
import { readTestFolder } from './test-folder.ts';

export interface ExaminationOptions {
  tests?: string;
  timeLimit: number;
  tolerance: Tolerance;
  rule: Rule;
  allow?: string[];
  speed?: boolean;
  json?: boolean;
}

const DEFAULT_TIME_LIMIT_SECONDS = 10;
const MAX_TIME_LIMIT_SECONDS = 86_400;

const RIGHTS_WARNING = `
The program runs with your own rights, and in no sandbox: it can read, change and
send whatever you can. No shell is involved, so COMMAND is a program and its words.`;

export function addExaminationOptions(command: Command): Command {
  return command
    .argument('<COMMAND...>', 'the program: it reads a scene on standard input, and prints answers')
    .option('--tests <DIR>', 'use the .in and .ans files under DIR, not the built-in tests')
    .addOption(
      new Option('--time-limit <SECONDS>', 'for each run of the program')
        .argParser(parseSeconds)
        .default(DEFAULT_TIME_LIMIT_SECONDS),
    )
    .addOption(toleranceOption(DEFAULT_TOLERANCE))
    .addOption(ruleOption())
    .option('--allow <ID,ID,...>', 'take no marks off for these mistakes', parseIds)
    .option('--speed', 'also measure ticks/s on large scenes, against the required 15')
    .addOption(jsonOption())
    .addHelpText('after', RIGHTS_WARNING);
}

export function examinationOf(options: ExaminationOptions): Examination {
  const { tolerance, rule, allow = [], speed = false } = options;
  const refused = options.tests === undefined ? undefined : allow.find(needsExamination);
  if (refused) {
    throw new InputError(`only the built-in tests can allow ${refused}, so leave out --tests`);
  }
  const tests = options.tests === undefined ? undefined : readTestFolder(options.tests);
  let disagreement: string | undefined;
  for (const test of tests ?? [])
    disagreement ??= disagreementWithRule(`the test ${test.name}`, test, options);
  if (disagreement) printWarning(disagreement);
  return {
    exam: createExam(rule),
    tests,
    disagreement,
    tolerance,
    allowed: allow,
    measuresSpeed: speed,
  };
}

function parseIds(text: string, earlier: string[] = []): string[] {
  const known = MISTAKES.map(({ id }) => id);
  const ids = text.split(/[\s,]+/).filter(Boolean);
  const unknown = ids.find((id) => !known.includes(id));
  if (unknown === undefined) return [...new Set([...earlier, ...ids])];
  throw new InvalidArgumentError(
    `${quote(unknown)} is no mistake's id. They are ${known.join(', ')}.`,
  );
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MAX_TIME_LIMIT_SECONDS) return seconds;
  throw new InvalidArgumentError(
    `Expected a number of seconds, above 0 and at most ${MAX_TIME_LIMIT_SECONDS}.`,
  );
}
