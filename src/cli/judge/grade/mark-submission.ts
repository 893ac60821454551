/** One submission: its judgement, its page of feedback, and its mark. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '#shared/input-error.ts';
import { printable } from '#shared/quote.ts';
import { checkWritable, makeFolder, writeOutput } from '../../conventions/output.ts';
import { printWarning } from '../../conventions/print.ts';
import { countPassed, judgeProgram, type Examination, type Judgement } from '../judge-program.ts';
import { keepScenes, removeScenes } from '../keep-scenes.ts';
import { reportText } from '../report/report.ts';
import { runnerOf, type Program } from '../run-program.ts';
import { LARGE_PLANS } from '../scenes/large.ts';
import { rounded } from '../scenes/draft.ts';
import type { Mark } from './mark-book.ts';

export interface Marked {
  mark: Mark;
  /** Why the program could not be started, if it could not. */
  refusal?: string;
}

export async function markSubmission(
  name: string,
  program: Program,
  examination: Examination,
  out: string,
): Promise<Marked> {
  const outcome = await judgeProgram(runnerOf(program), examination).catch(inputErrorOnly);
  await writeFeedback(name, outcome, examination, out).catch((error: unknown) =>
    printWarning(printable(inputErrorOnly(error).message)),
  );
  if (outcome instanceof InputError) {
    const total = examination.tests.length + (examination.measuresSpeed ? LARGE_PLANS.length : 0);
    return { mark: { name, passed: 0, total, mistakes: [], time: 0 }, refusal: outcome.message };
  }
  const { results, diagnosis } = outcome;
  const seconds = results.reduce((sum, result) => sum + result.seconds, 0);
  const mistakes = diagnosis.mistakes.map(({ id }) => id);
  const [passed, total] = [countPassed(outcome), results.length];
  return { mark: { name, passed, total, mistakes, time: rounded(seconds, 2) } };
}

export function hasFeedback(name: string, out: string): boolean {
  return existsSync(feedbackPath(name, out));
}

function feedbackPath(name: string, out: string): string {
  return join(out, 'feedback', `${name}.txt`);
}

async function writeFeedback(
  name: string,
  outcome: Judgement | InputError,
  { tolerance }: Examination,
  out: string,
): Promise<void> {
  const path = feedbackPath(name, out);
  makeFolder(join(out, 'feedback'));
  checkWritable(path);
  const report =
    outcome instanceof InputError
      ? `No test was run: ${outcome.message}.\n`
      : reportText(outcome, tolerance);
  await writeOutput([`Feedback for ${printable(name)}\n\n`, report], path);
  const scenes = join(out, 'scenes', name);
  removeScenes(scenes);
  if (!(outcome instanceof InputError)) await keepScenes(outcome.exhibits, scenes);
}

function inputErrorOnly(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}
