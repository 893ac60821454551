/** The options that `judge` and `grade` share. */
import { normalizeEncoding } from '@exodus/bytes/encoding-browser.js';
import { InvalidArgumentError } from 'commander';
import { message, type Message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { DEFAULT_TOLERANCE, type Tolerance } from '#shared/cells/answers.ts';
import type { MistakeId } from '#shared/cells/diagnosis.ts';
import type { Rule } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { printable, quote } from '#shared/quote.ts';
import { createExam } from '#worker/cells/judge/examine.ts';
import { MISTAKES, isMistakeId, needsExamination } from '#worker/cells/judge/mistakes.ts';
import { jsonOption, ruleOption, toleranceOption, wholeNumber } from '../conventions/options.ts';
import { printWarning } from '../conventions/print.ts';
import type { RgbyCommand } from '../usage.ts';
import type { Examination } from './judge-program.ts';
import type { RunSettings } from './run/run-program.ts';
import { disagreementWithRule } from './test-case.ts';
import { readTestFolder } from './test-folder.ts';

export interface ExaminationOptions {
  tests?: string;
  timeLimit: number;
  memoryLimit: number;
  encoding: string;
  tolerance: Tolerance;
  rule: Rule;
  allow?: MistakeId[];
  speed?: boolean;
  json?: boolean;
}

const DEFAULT_SECONDS = 10;
const MAX_SECONDS = 86_400;
const DEFAULT_MEGABYTES = 1024;
const parseMegabytes = wholeNumber(16, 2 ** 20);

export function addExaminationOptions(command: RgbyCommand): RgbyCommand {
  return command
    .option('--tests <DIR>', say('judge.testsOption'))
    .option('--time-limit <SECONDS>', say('judge.timeOption'), parseSeconds, DEFAULT_SECONDS)
    .option('--memory-limit <MB>', say('judge.memoryOption'), parseMegabytes, DEFAULT_MEGABYTES)
    .option('--encoding <NAME>', say('judge.encodingOption'), parseEncoding, 'utf-8')
    .addOption(toleranceOption(DEFAULT_TOLERANCE))
    .addOption(ruleOption())
    .option('--allow <ID,ID,...>', say('judge.allowOption'), parseIds)
    .option('--speed', say('judge.speedOption'))
    .addOption(jsonOption());
}

export function examinationOf(options: ExaminationOptions, seed: number): Examination {
  const { tolerance, rule, allow = [], speed = false } = options;
  const refused = options.tests === undefined ? undefined : allow.find(needsExamination);
  if (refused) throw new InputError(message('judge.cannotAllow', refused));
  const tests = options.tests === undefined ? undefined : readTestFolder(options.tests);
  let disagreement: Message | undefined;
  for (const test of tests ?? []) {
    const source = message('report.theTest', printable(test.name));
    disagreement ??= disagreementWithRule(source, test, options);
  }
  if (disagreement) printWarning(disagreement);
  const exam = createExam(rule, seed);
  return { exam, tests, disagreement, tolerance, allowed: allow, measuresSpeed: speed };
}

export function runSettingsOf(options: ExaminationOptions): RunSettings {
  const { timeLimit, memoryLimit, encoding, tests, speed } = options;
  const limits = { seconds: timeLimit, megabytes: memoryLimit };
  return { limits, encoding, areRunsBrief: tests === undefined && !speed };
}

function parseEncoding(name: string): string {
  const encoding = normalizeEncoding(name);
  // The standard gives this name to the encodings that it refuses to read.
  if (encoding && encoding !== 'replacement') return encoding;
  throw new InvalidArgumentError(say('judge.badEncoding'));
}

function parseIds(text: string, earlier: MistakeId[] = []): MistakeId[] {
  const ids = text.split(/[\s,]+/).filter(Boolean);
  const unknown = ids.find((id) => !isMistakeId(id));
  if (unknown === undefined) return [...new Set([...earlier, ...ids.filter(isMistakeId)])];
  const known = MISTAKES.map(({ id }) => id);
  throw new InvalidArgumentError(say('judge.badId', quote(unknown), known));
}

function parseSeconds(text: string): number {
  const seconds = Number(text);
  if (seconds > 0 && seconds <= MAX_SECONDS) return seconds;
  throw new InvalidArgumentError(say('judge.badSeconds', MAX_SECONDS));
}
