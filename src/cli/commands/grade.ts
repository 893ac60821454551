import { createHash } from 'node:crypto';
import { availableParallelism } from 'node:os';
import { join, resolve } from 'node:path';
import type { Command } from 'commander';
import { answerChunks } from '#shared/cells/answers.ts';
import { InputError } from '#shared/input-error.ts';
import { printable } from '#shared/quote.ts';
import { examples } from '../conventions/options.ts';
import { makeFolder } from '../conventions/output.ts';
import { print, printJson, printNote } from '../conventions/print.ts';
import { startProgress } from '../conventions/progress.ts';
import {
  addExaminationOptions,
  examinationOf,
  type ExaminationOptions,
} from '../judge/examination-options.ts';
import { MarkBook, type Mark } from '../judge/grade/mark-book.ts';
import {
  hasFeedback,
  judgeSubmission,
  markSubmission,
  type Outcome,
} from '../judge/grade/mark-submission.ts';
import { folderStamp, isSameFolder, listSubmissions } from '../judge/grade/submissions.ts';
import { causeOf, type Examination } from '../judge/judge-program.ts';
import { builtInTests } from '../judge/test-case.ts';

interface Options extends ExaminationOptions {
  out: string;
  version?: string;
}

export function define(command: Command): void {
  command
    .description('judge a whole class, and write its marks and feedback')
    .usage('FOLDER --out DIR [options] -- COMMAND...')
    .argument('<FOLDER>', 'has a sub-folder for each submission, in which COMMAND is run')
    .requiredOption(
      '--out <DIR>',
      'for marks.csv and the feedback; a run goes on from what is there',
    );
  addExaminationOptions(command)
    .addHelpText('after', examples('rgby grade class --out marked -- java Main'))
    .action((folder: string, words: string[], options: Options) =>
      grade(folder, words, { ...options, version: command.parent?.version() }),
    );
}

async function grade(folder: string, command: string[], options: Options): Promise<void> {
  const { out, tests, timeLimit, version } = options;
  if (isSameFolder(folder, out))
    throw new InputError(`--out must be another folder than ${folder}`);
  const names = listSubmissions(folder, tests === undefined ? [out] : [out, tests]);
  const examination = examinationOf(options);
  makeFolder(out);

  const settings = await settingsStamp([version, command, timeLimit], examination);
  const stampOf = (name: string): string | undefined => {
    const files = folderStamp(resolve(folder, name));
    return files && hasFeedback(name, out) ? `${settings} ${files}` : undefined;
  };
  const book = new MarkBook(out, names);
  book.resume(stampOf);
  const waiting = names.filter((name) => !book.has(name));
  if (waiting.length < names.length) {
    const kept = `${names.length - waiting.length} of ${names.length} marks`;
    printNote(`${kept} are kept from an earlier run. To mark all anew, delete ${book.resumePath}`);
  }

  let saved = Promise.resolve();
  const enter = async (name: string, outcome: Outcome): Promise<void> => {
    const mark = await markSubmission(name, outcome, examination, out);
    // The stamp is taken after the run, since a program may write in its own folder.
    book.enter(mark, outcome instanceof InputError ? undefined : stampOf(name));
    const done = book.marks().length;
    await (saved = saved.then(() => book.save()));
    if (!options.json) print(`${done}/${names.length} ${markText(mark, outcome)}\n`);
    startProgress('Marking', { atOnce: true }).update(done, names.length);
  };
  // These wait until the end, so that a mistyped command overwrites no earlier marks.
  const notStarted = new Map<string, InputError>();
  const judgeWaiting = async (): Promise<void> => {
    for (let name = waiting.shift(); name !== undefined; name = waiting.shift()) {
      const program = { command, folder: join(folder, name), timeLimitSeconds: timeLimit };
      const outcome = await judgeSubmission(program, examination);
      if (outcome instanceof InputError) notStarted.set(name, outcome);
      else await enter(name, outcome);
    }
  };

  const progress = startProgress('Marking', { atOnce: true });
  // Programs that share the cores would slow each other down, so timed ones run alone.
  const atOnce = examination.measuresSpeed ? 1 : Math.max(availableParallelism(), 2);
  await Promise.all(Array.from({ length: atOnce }, judgeWaiting));
  for (const [name, refusal] of notStarted) {
    if (notStarted.size === names.length)
      throw new InputError(`in every folder, ${refusal.message}`);
    await enter(name, refusal);
  }
  await book.save();
  progress.finish();

  if (options.json) printJson({ submissions: book.marks() });
  else print(`The marks are in ${book.csvPath}, and the feedback in ${join(out, 'feedback')}.\n`);
}

/** Changes with anything, besides a submission's own files, that could change its mark. */
async function settingsStamp(invocation: unknown, examination: Examination): Promise<string> {
  const { exam, tests, ...settings } = examination;
  const hash = createHash('sha256').update(JSON.stringify([invocation, exam.rule, settings]));
  for (const { input, expected } of tests ?? (await builtInTests(exam))) {
    hash.update(input);
    for (const chunk of answerChunks(expected)) hash.update(chunk);
  }
  return hash.digest('hex');
}

function markText({ name, passed, total }: Mark, outcome: Outcome): string {
  if (outcome instanceof InputError) return `${printable(name)}: ${outcome.message}`;
  const causes = new Set(outcome.failures.map(causeOf));
  const named = causes.size > 0 ? ` (${[...causes].join(', ')})` : '';
  return `${printable(name)}: passed ${passed} of ${total}${named}`;
}
