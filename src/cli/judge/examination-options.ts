/** The options that `judge` and `grade` share. */
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import { jsonOption, toleranceOption } from '../conventions/options.ts';
import { DEFAULT_SEED, builtInTests } from './built-in-tests.ts';
import type { Examination } from './judge-program.ts';
import { DEFAULT_TOLERANCE } from './test-case.ts';
import { readTestFolder } from './test-folder.ts';

export interface ExaminationOptions {
  tests?: string;
  timeLimit: number;
  tolerance: Tolerance;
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
    .option('--speed', 'also measure ticks/s on large scenes, against the required 15')
    .addOption(jsonOption())
    .addHelpText('after', RIGHTS_WARNING);
}

export function examinationOf({ tests, tolerance, speed }: ExaminationOptions): Examination {
  return {
    tests: tests === undefined ? builtInTests(DEFAULT_SEED) : readTestFolder(tests),
    tolerance,
    measuresSpeed: speed ?? false,
  };
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MAX_TIME_LIMIT_SECONDS) return seconds;
  throw new InvalidArgumentError(
    `Expected a number of seconds, above 0 and at most ${MAX_TIME_LIMIT_SECONDS}.`,
  );
}
