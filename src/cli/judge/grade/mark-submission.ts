/** One submission: its judgement, its page of feedback, and its mark. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '#shared/input-error.ts';
import { printable } from '#shared/quote.ts';
import { rounded } from '#worker/cells/judge/layout.ts';
import { checkWritable, makeFolder, writeOutput } from '../../conventions/output.ts';
import { printWarning } from '../../conventions/print.ts';
import { judgeProgram, type Examination, type Judgement } from '../judge-program.ts';
import { keepScenes, removeScenes } from '../keep-scenes.ts';
import { reportJson, reportText } from '../report/report.ts';
import { runnerOf, type Program } from '../run-program.ts';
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
  const judgement =
    outcome instanceof InputError ? await judgeProgram(undefined, examination) : outcome;
  const { passed, total, mistakes, score, topics } = reportJson(judgement);
  return { name, passed, total, mistakes, time: rounded(judgement.seconds, 2), score, topics };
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
  examination: Examination,
  out: string,
): Promise<void> {
  const path = feedbackPath(name, out);
  makeFolder(join(out, 'feedback'));
  checkWritable(path);
  const report =
    outcome instanceof InputError
      ? `No test was run: ${outcome.message}.\n`
      : reportText(outcome, examination);
  await writeOutput([`Feedback for ${printable(name)}\n\n`, report], path);
  const scenes = join(out, 'scenes', name);
  removeScenes(scenes);
  if (!(outcome instanceof InputError)) await keepScenes(outcome.failures, scenes);
}

function inputErrorOnly(error: unknown): InputError {
  if (error instanceof InputError) return error;
  throw error;
}
