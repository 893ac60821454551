/** The options that `judge` and `grade` share. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Rule } from '#shared/cells/scene.ts';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { MISTAKES, needsExamination } from '#worker/cells/judge/catalogue.ts';
import { createExam } from '#worker/cells/judge/examine.ts';
import { jsonOption, ruleOption, toleranceOption, wholeNumber } from '../conventions/options.ts';
import { printWarning } from '../conventions/print.ts';
import type { Examination } from './judge-program.ts';
import type { Host } from './run/workspace.ts';
import { DEFAULT_TOLERANCE, disagreementWithRule } from './test-case.ts';
import { readTestFolder } from './test-folder.ts';

export interface ExaminationOptions {
  tests?: string;
  timeLimit: number;
  memoryLimit: number;
  encoding: string;
  tolerance: Tolerance;
  rule: Rule;
  allow?: string[];
  speed?: boolean;
  json?: boolean;
}

const DEFAULT_TIME_LIMIT_SECONDS = 10;
const MAX_TIME_LIMIT_SECONDS = 86_400;
const DEFAULT_MEGABYTES = 1024;
const MEGABYTES = [16, 2 ** 20] as const;

export function addExaminationOptions(command: Command): Command {
  return command
    .option('--tests <DIR>', 'use the .in and .ans files under DIR, not the built-in tests')
    .addOption(
      new Option('--time-limit <SECONDS>', 'of CPU time, for each run of the program')
        .argParser(parseSeconds)
        .default(DEFAULT_TIME_LIMIT_SECONDS),
    )
    .addOption(
      new Option('--memory-limit <MB>', 'for the program and all that it starts')
        .argParser(wholeNumber(...MEGABYTES))
        .default(DEFAULT_MEGABYTES),
    )
    .option(
      '--encoding <NAME>',
      'of names and of standard error, such as gbk',
      parseEncoding,
      'utf-8',
    )
    .addOption(toleranceOption(DEFAULT_TOLERANCE))
    .addOption(ruleOption())
    .option('--allow <ID,ID,...>', 'take no marks off for these mistakes', parseIds)
    .option('--speed', 'also measure ticks/s on large scenes, against the required 15')
    .addOption(jsonOption());
}

export function examinationOf(options: ExaminationOptions, seed: number): Examination {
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
    exam: createExam(rule, seed),
    tests,
    disagreement,
    tolerance,
    allowed: allow,
    measuresSpeed: speed,
  };
}

/** With no sandbox, and with programs found as a shell would find them. */
export function plainHost(options: ExaminationOptions): Host {
  const { timeLimit, memoryLimit, encoding, tests, speed } = options;
  const limits = { seconds: timeLimit, megabytes: memoryLimit };
  return { limits, encoding, toolchain: {}, areRunsBrief: tests === undefined && !speed };
}

function parseEncoding(name: string): string {
  try {
    return new TextDecoder(name).encoding;
  } catch {
    throw new InvalidArgumentError('Expected the name of an encoding, such as gbk or big5.');
  }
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
