/**
 * Marks those in a class who have no mark yet for their files, these tests and these options. Each
 * job has a process of its own, because the judge computes for seconds between runs, and could not
 * watch another student's program meanwhile.
 */
import { fork, type ChildProcess } from 'node:child_process';
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Language } from '#messages/languages.ts';
import { message } from '#messages/message.ts';
import { answerChunks } from '#shared/cells/answers.ts';
import type { Rule } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { printable } from '#shared/quote.ts';
import { spokenLanguage } from '../conventions/language.ts';
import { printNote } from '../conventions/print.ts';
import { unlessRefused } from '../conventions/system.ts';
import { folderEntries } from '../download/entries.ts';
import type { Submission } from '../download/open-download.ts';
import { unpack } from '../download/unpack.ts';
import type { Examination } from '../judge/judge-program.ts';
import type { Files } from '../judge/run/workspace.ts';
import { Unmarkable } from '../judge/unmarkable.ts';
import type { About } from './class-report.ts';
import type { MarkBook } from './mark-book.ts';
import { unmarked, type Job, type Marking, type Result } from './mark-submission.ts';
import type { Mark } from './mark.ts';

interface ClassRun {
  marking: Marking;
  book: MarkBook;
  about: About;
  /** The files and folders outside the submissions that the command names. */
  shared: string[];
  jobs: number;
  onMark: (mark: Mark, done: number) => void;
}

/** A marker's first message. An exam is not plain data, so it is made again from its rule and seed. */
export interface Setup extends Omit<Marking, 'examination'> {
  language: Language;
  rule: Rule;
  seed: number;
  examination: Omit<Examination, 'exam'>;
}

/** The build puts every script in one folder. */
const MARKER_SCRIPT = new URL('./marker.js', import.meta.url);
const FEEDBACK_LINES_SHOWN = 30;

/** Throws, with nothing written, if no submission answers anything. */
export async function markClass(submissions: Submission[], run: ClassRun): Promise<void> {
  const { marking, book, about, jobs, onMark } = run;
  const settings = settingsStamp(run);
  const read = async ({ entries, ...student }: Submission): Promise<Job> => {
    const unpacked = await unpack(entries, { encoding: marking.host.encoding, opensZips: true });
    const { files, ...notes } = unpacked;
    const stamp = `${settings} ${stampOf([student, notes], canonical(files))}`;
    return { student, unpacked, stamp };
  };

  const waiting: Submission[] = [];
  for (const submission of submissions) {
    const earlier = book.earlierStamp(submission.id);
    // One that cannot be read waits too, and gets its reason when it is marked.
    const job = earlier?.startsWith(settings) && (await read(submission).catch(() => undefined));
    if (job && job.stamp === earlier) book.keepEarlier(submission.id);
    else waiting.push(submission);
  }
  let done = submissions.length - waiting.length;
  if (done > 0) printNote(message('grade.keptMarks', done, submissions.length));

  // Results wait until some program has answered, so that a mistyped command replaces no marks.
  const held: Result[] = [];
  let saved = Promise.resolve();
  const flush = async (): Promise<void> => {
    if (![...book.records(), ...held].some(({ hasAnswered }) => hasAnswered)) return;
    for (const result of held.splice(0)) await book.enter(result);
    await book.save(about);
  };
  const markWaiting = async (): Promise<void> => {
    let marker: ChildProcess | undefined;
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      let result: Result;
      try {
        const job = await read(next);
        if (!marker?.connected) marker = startMarker(marking);
        result = await markIn(marker, job);
      } catch (error) {
        if (!(error instanceof Unmarkable)) throw error;
        result = unmarked({ id: next.id, name: next.name }, error, marking.examination);
      }
      held.push(result);
      await (saved = saved.then(flush));
      onMark(result.mark, ++done);
    }
    if (marker?.connected) marker.disconnect();
  };
  await Promise.all(Array.from({ length: jobs }, markWaiting));
  if (held.length > 0) throw nobodyAnswered(held);
}

function startMarker(marking: Marking): ChildProcess {
  const { exam, ...examination } = marking.examination;
  const setup: Setup = {
    ...marking,
    examination,
    rule: exam.rule,
    seed: exam.seed,
    language: spokenLanguage(),
  };
  const marker = fork(MARKER_SCRIPT, {
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'inherit', 'ipc'],
  });
  // Sending to a process that has died is an error, and `markIn` learns of that from its exit.
  marker.on('error', () => marker.kill()).send(setup);
  return marker;
}

/** If the process dies, only this student goes without a mark. */
function markIn(marker: ChildProcess, job: Job): Promise<Result> {
  return new Promise((resolve, reject) => {
    const died = (): void => reject(new Unmarkable('judge-failed', message('feedback.crashed')));
    marker.once('exit', died).once('message', (result: Result) => {
      marker.off('exit', died);
      resolve(result);
    });
    marker.send(job);
  });
}

function nobodyAnswered(results: Result[]): InputError {
  const example = results.find(({ mark }) => mark.status !== 'no-program') ?? results[0];
  const lines = example.feedback.split('\n').filter(Boolean).slice(0, FEEDBACK_LINES_SHOWN);
  return new InputError(message('grade.nobodyAnswered', lines.map(printable)));
}

/** A hash of everything, besides a submission's own files, that could change its mark. */
function settingsStamp({ marking: { examination, instructions, host }, shared }: ClassRun): string {
  const { exam, tests = [], ...options } = examination;
  const { courseFiles, ...words } = instructions;
  const { sandbox, ...machine } = host;
  const scenes = tests.map(({ name, input, expected }): [string, Uint8Array] => {
    return [name, Buffer.concat([input, Buffer.from([...answerChunks(expected)].join(''))])];
  });
  const sharedFiles = shared.flatMap(withFilesUnder).map((path) => {
    const stats = unlessRefused(() => statSync(path));
    return [path, stats?.size, stats?.ctimeMs];
  });
  // The script imports files that are named by their hashes, so it changes with any of the judge.
  const code: [string, Uint8Array] = ['', readFileSync(MARKER_SCRIPT)];
  const language = spokenLanguage();
  const facts = [language, exam.rule, exam.seed, options, words, machine, !sandbox, sharedFiles];
  return stampOf(facts, [code, ...courseFiles, ...scenes]);
}

/** Sorted, and without folders that hold files, since a zip may or may not list those. */
function canonical(files: Files): [string, Uint8Array][] {
  const sorted = [...files].sort(([a], [b]) => (a < b ? -1 : 1));
  return sorted.filter(
    ([path], at) => !(path.endsWith('/') && sorted[at + 1]?.[0].startsWith(path)),
  );
}

function withFilesUnder(path: string): string[] {
  const options = { encoding: 'utf-8', skipped: [], followsTop: false };
  const entries = unlessRefused(() => [...folderEntries(path, options)]) ?? [];
  return [path, ...entries.map((entry) => join(path, ...entry.path))];
}

function stampOf(facts: unknown, files: Iterable<[string, Uint8Array]>): string {
  const hash = createHash('sha256').update(JSON.stringify(facts));
  for (const [path, content] of files)
    hash.update(JSON.stringify([path, content.length])).update(content);
  return hash.digest('hex');
}
