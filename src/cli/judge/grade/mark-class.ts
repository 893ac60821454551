/** Marks those in a class who have no mark yet for their files, these tests and these options. */
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { answerChunks } from '#shared/cells/answers.ts';
import { InputError } from '#shared/input-error.ts';
import { printable } from '#shared/quote.ts';
import { printNote } from '../../conventions/print.ts';
import { unlessRefused } from '../../conventions/system-error.ts';
import { folderEntries } from '../download/entries.ts';
import type { Submission } from '../download/open-download.ts';
import { unpack, type Work } from '../download/unpack.ts';
import { indented } from '../report/lines.ts';
import { Unmarkable } from '../unmarkable.ts';
import type { About, MarkBook } from './mark-book.ts';
import { unmarked, type Marking, type Result } from './mark-submission.ts';
import type { Mark } from './mark.ts';
import { MARKER_SCRIPT, MarkerProcess } from './marker-process.ts';

export interface ClassRun {
  marking: Marking;
  book: MarkBook;
  about: About;
  /** What the command names outside the submissions. */
  shared: string[];
  jobs: number;
  onMark: (mark: Mark, done: number) => void;
}

const FEEDBACK_LINES_SHOWN = 30;

/** Throws, with nothing written, if no submission answers anything. */
export async function markClass(submissions: Submission[], run: ClassRun): Promise<void> {
  const { marking, book, about, jobs, onMark } = run;
  const settings = settingsStamp(run);
  const read = async ({
    id,
    name,
    entries,
  }: Submission): Promise<{ work: Work; stamp: string }> => {
    const work = await unpack(entries, { encoding: marking.host.encoding, opensZips: true });
    const { files, ...notes } = work;
    return { work, stamp: `${settings} ${stampOf([id, name, notes], canonical(files))}` };
  };

  const waiting: Submission[] = [];
  for (const submission of submissions) {
    const earlier = book.earlierStamp(submission.id);
    const now = earlier?.startsWith(settings) && (await read(submission).catch(unmarkableOnly));
    if (now && 'stamp' in now && now.stamp === earlier) book.keepEarlier(submission.id);
    else waiting.push(submission);
  }
  let done = submissions.length - waiting.length;
  if (done > 0) printNote(`${done} of ${submissions.length} marks are kept from an earlier run`);

  // Results wait until some program has answered, so that a mistyped command replaces no marks.
  const held: { result: Result; stamp?: string }[] = [];
  let saved = Promise.resolve();
  const flush = async (): Promise<void> => {
    if (!book.hasAnyAnswered() && !held.some(({ result }) => result.hasAnswered)) return;
    for (const { result, stamp } of held.splice(0)) await book.enter(result, stamp);
    await book.save(about);
  };
  const markWaiting = async (marker: MarkerProcess): Promise<void> => {
    for (let next = waiting.shift(); next; next = waiting.shift()) {
      const student = { id: next.id, name: next.name };
      const copy = await read(next).catch(unmarkableOnly);
      if (copy instanceof Unmarkable)
        held.push({ result: unmarked(student, copy, marking.examination) });
      else {
        const result = await marker.mark({ student, work: copy.work });
        // Any other status may be the machine's fault, so the next run tries again.
        held.push({ result, stamp: result.mark.status === 'marked' ? copy.stamp : undefined });
      }
      const { mark } = held[held.length - 1].result;
      await (saved = saved.then(flush));
      onMark(mark, ++done);
    }
    marker.stop();
  };
  await Promise.all(Array.from({ length: jobs }, () => markWaiting(new MarkerProcess(marking))));
  if (held.length > 0) throw nobodyAnswered(held.map(({ result }) => result));
}

function nobodyAnswered(results: Result[]): InputError {
  const example = results.find(({ mark }) => mark.status !== 'no-program') ?? results[0];
  const lines = example.feedback.split('\n').filter(Boolean).slice(0, FEEDBACK_LINES_SHOWN);
  const heading =
    'no submission answered anything, so no mark was written or changed. For example:';
  return new InputError([heading, ...indented(lines.map(printable))].join('\n'));
}

/** Changes with anything, besides a submission's own files, that could change its mark. */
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
  // The script names the rest of rgby's code by hashes of its content.
  const code: [string, Uint8Array] = ['', readFileSync(MARKER_SCRIPT)];
  const facts = [exam.rule, exam.seed, options, words, machine, !sandbox, sharedFiles];
  return stampOf(facts, [code, ...courseFiles, ...scenes]);
}

/** A zip need not list a folder that has files, so it is stamped alike before and after unpacking. */
function canonical(files: Work['files']): [string, Uint8Array][] {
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

function unmarkableOnly(error: unknown): Unmarkable {
  if (error instanceof Unmarkable) return error;
  throw error;
}
