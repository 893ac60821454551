import { availableParallelism, totalmem } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { message, type Message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { toleranceText } from '#shared/cells/answers.ts';
import { ruleText } from '#shared/cells/rule.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_THREADS } from '#shared/limits.ts';
import { printable, quote } from '#shared/quote.ts';
import { roundedPercent } from '#worker/cells/judge/describe.ts';
import { fileAt, isSameFile } from '../conventions/files.ts';
import { readInput } from '../conventions/input.ts';
import { seedOption, wholeNumber } from '../conventions/options.ts';
import { makeFolder } from '../conventions/output.ts';
import { printAside, printJson, printNote, printWarning } from '../conventions/print.ts';
import { startProgress, type Progress } from '../conventions/progress.ts';
import { unlessRefused } from '../conventions/system.ts';
import { isEscapedName } from '../download/entries.ts';
import { openDownload, type Download } from '../download/open-download.ts';
import { MOST_MEGABYTES } from '../download/unpack.ts';
import { MOST_SHEET_BYTES, fillGradeSheet } from '../grade/grade-sheet.ts';
import { MarkBook } from '../grade/mark-book.ts';
import { markClass } from '../grade/mark-class.ts';
import { labelOf, type Mark } from '../grade/mark.ts';
import {
  addExaminationOptions,
  examinationOf,
  runSettingsOf,
  type ExaminationOptions,
} from '../judge/examination-options.ts';
import { MEGABYTE } from '../judge/run/meter.ts';
import { prepareHost } from '../judge/run/workspace.ts';
import { secretSeed } from '../judge/test-case.ts';
import type { RgbyCommand } from '../usage.ts';

interface Options extends ExaminationOptions {
  out: string;
  with?: string[];
  args?: string[];
  seed?: number;
  jobs?: number;
  sandbox: boolean;
}

export function define(command: RgbyCommand): void {
  command
    .description(say('grade.about'))
    .usage(say('grade.usage'))
    .argument('<DOWNLOAD>', say('grade.download'))
    .argument('[COMMAND...]', say('grade.command'))
    .requiredOption('--out <DIR>', say('grade.out'))
    .option('--with <FILE>', say('grade.with'), append)
    .option('--args <WORDS>', say('grade.args'), appendWords);
  addExaminationOptions(command)
    .addOption(seedOption())
    .option('--jobs <N>', say('grade.jobs'), wholeNumber(1, MAX_THREADS))
    .option('--no-sandbox', say('grade.noSandbox'))
    .examples(
      'rgby grade bulk_download.zip --out marked',
      'rgby grade class --out marked --with algs4.jar --args --terminal --encoding gbk',
    )
    .action(grade);
}

async function grade(from: string, words: string[], options: Options): Promise<void> {
  const { out, tests, encoding, args = [], with: given = [] } = options;
  if (isSamePlace(from, out)) throw new InputError(message('grade.sameFolder', from));
  const hidden = [from, out, tests].filter((path) => path !== undefined);
  const place = { folder: join(from, 'any'), hidden, isCopied: true };
  const advice = options.sandbox ? message('grade.withoutSandbox') : undefined;
  const { host, command, shared } = prepareHost(runSettingsOf(options), words, place, advice);
  const courseFiles = new Map(
    given.map((path) => [basename(path), readInput(path, MOST_MEGABYTES.files * MEGABYTE)]),
  );
  const download = await openDownload(from, {
    encoding,
    skipped: [...hidden, ...given, ...shared],
    takesLooseSources: words.length === 0,
  });
  const { submissions } = download;

  const book = new MarkBook(out, submissions);
  const seed = options.seed ?? book.earlierSeed ?? secretSeed();
  const examination = examinationOf(options, seed);
  makeFolder(out);
  describeDownload(download, book);

  const about = { title: basename(resolve(from)), settings: settingsText(options, seed), seed };
  const showProgress = (): Progress => startProgress(message('grade.marking'), { atOnce: true });
  const progress = showProgress();
  await markClass(submissions, {
    marking: { examination, instructions: { command, args, courseFiles }, host },
    book,
    about,
    shared,
    jobs: options.jobs ?? usualJobs(options),
    onMark(mark, done) {
      if (!options.json) printAside(describeMark(mark, done, submissions.length));
      // Printing takes the bar away, and a new one is drawn at once.
      showProgress().update(done, submissions.length);
    },
  });
  progress.finish();

  const marks = book.records().map(({ mark }) => mark);
  await fillSheets(download, marks, book, out);
  const [csv, xlsx, report] = await book.save(about);
  if (options.json) printJson({ seed, submissions: marks });
  else printAside(message('grade.done', xlsx, csv, report));
}

/** Says what was found, and what was left out. */
function describeDownload({ system, submissions, loose }: Download, book: MarkBook): void {
  printNote(message('grade.found', submissions.length, system));
  const strays = loose.filter(({ path, kind }) => kind !== 'folder' && !isSheet(path));
  if (strays.length > 0) {
    printWarning(message('grade.strays', quote(strays[0].path.join('/')), strays.length - 1));
  }
  if (submissions.some(({ name }) => isEscapedName(name))) printNote(message('grade.escapedNames'));
  const absent = book.absentees();
  if (absent.length > 0) printWarning(message('grade.absent', quote(absent[0]), absent.length - 1));
}

async function fillSheets(
  { loose }: Download,
  marks: Mark[],
  book: MarkBook,
  out: string,
): Promise<void> {
  for (const { path, bytes, read } of loose.filter(({ path }) => isSheet(path))) {
    const content = bytes > MOST_SHEET_BYTES ? undefined : await read().catch(() => undefined);
    const sheet = content && fillGradeSheet(content, marks);
    if (!sheet) {
      printNote(message('grade.sheetRefused', quote(path[0])));
      continue;
    }
    const { filled, fullMarks, missing } = sheet;
    const written = join(out, await book.write(path[0], filled));
    printNote(message('grade.sheetFilled', printable(written), fullMarks));
    if (missing.length > 0)
      printWarning(message('grade.noRow', quote(missing[0]), missing.length - 1));
  }
}

function isSheet(path: string[]): boolean {
  return path.length === 1 && /\.(csv|xlsx?)$/i.test(path[0]);
}

/** Programs that share the cores would slow each other down, so timed ones run alone. */
function usualJobs({ speed, memoryLimit }: Options): number {
  const fitting = Math.floor(totalmem() / (1.5 * memoryLimit * MEGABYTE));
  return speed ? 1 : Math.max(Math.min(availableParallelism(), fitting), 1);
}

function settingsText({ tests, rule, tolerance, allow = [] }: Options, seed: number): string {
  const folder = tests === undefined ? undefined : basename(resolve(tests));
  return say('class.settings', folder, seed, ruleText(rule), toleranceText(tolerance), allow);
}

function describeMark(mark: Mark, done: number, total: number): Message {
  const { status, score, mistakes } = mark;
  const who = printable(labelOf(mark));
  return status === 'marked'
    ? message('grade.scored', done, total, who, roundedPercent(score ?? 0), mistakes)
    : message('grade.unscored', done, total, who, status);
}

function isSamePlace(...paths: string[]): boolean {
  const [one, other] = paths.map((path) => unlessRefused(() => fileAt(path)));
  return one !== undefined && other !== undefined && isSameFile(one, other);
}

function append(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function appendWords(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(/\s+/).filter(Boolean)];
}
