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

/** The error says why the program could not be started. */
export type Outcome = Judgement | InputError;

export function judgeSubmission(program: Program, examination: Examination): Promise<Outcome> {
  return judgeProgram(runnerOf(program), examination).catch(inputErrorOnly);
}

/** Writes the feedback. If that fails there is a warning, and still a mark. */
export async function markSubmission(
  name: string,
  outcome: Outcome,
  examination: Examination,
  out: string,
): Promise<Mark> {
  await writeFeedback(name, outcome, examination, out).catch((error: unknown) =>
    printWarning(printable(inputErrorOnly(error).message)),
  );
  if (outcome instanceof InputError) {
    const total = examination.tests.length + (examination.measuresSpeed ? LARGE_PLANS.length : 0);
    return { name, passed: 0, total, mistakes: [], time: 0 };
  }
  const { results, diagnosis } = outcome;
  const seconds = results.reduce((sum, result) => sum + result.seconds, 0);
  const mistakes = diagnosis.mistakes.map(({ id }) => id);
  const [passed, total] = [countPassed(outcome), results.length];
  return { name, passed, total, mistakes, time: rounded(seconds, 2) };
}

export function hasFeedback(name: string, out: string): boolean {
  return existsSync(feedbackPath(name, out));
}

function feedbackPath(name: string, out: string): string {
  return join(out, 'feedback', `${name}.txt`);
}

async function writeFeedback(
  name: string,
  outcome: Outcome,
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
