import { availableParallelism, totalmem } from 'node:os';
import { basename, join, resolve } from 'node:path';
import { Option, type Command } from 'commander';
import { ruleText } from '#shared/cells/rule-numbers.ts';
import { toleranceText } from '#shared/cells/tolerance.ts';
import { counted } from '#shared/counted.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_THREADS } from '#shared/limits.ts';
import { printable, quote } from '#shared/quote.ts';
import { fileAt, isSameFile } from '../conventions/file-identity.ts';
import { readInput } from '../conventions/input.ts';
import { examples, seedOption, wholeNumber } from '../conventions/options.ts';
import { makeFolder } from '../conventions/output.ts';
import { printAside, printJson, printNote, printWarning } from '../conventions/print.ts';
import { startProgress } from '../conventions/progress.ts';
import { unlessRefused } from '../conventions/system-error.ts';
import { isSourceName } from '../judge/build/languages.ts';
import { isEscapedName } from '../judge/download/entries.ts';
import { openDownload, type Download } from '../judge/download/open-download.ts';
import { MOST_MEGABYTES } from '../judge/download/unpack.ts';
import {
  addExaminationOptions,
  examinationOf,
  plainHost,
  type ExaminationOptions,
} from '../judge/examination-options.ts';
import { MOST_SHEET_BYTES, fillGradeSheet } from '../judge/grade/hand-in/grade-sheet.ts';
import { MarkBook } from '../judge/grade/mark-book.ts';
import { markClass } from '../judge/grade/mark-class.ts';
import type { Mark } from '../judge/grade/mark.ts';
import { roundedPercent } from '../judge/report/lines.ts';
import { MEGABYTE } from '../judge/run/meter.ts';
import { openSandbox } from '../judge/run/sandbox.ts';
import { shareCommand } from '../judge/run/shared-command.ts';
import { locateToolchain } from '../judge/run/toolchain.ts';
import { secretSeed } from '../judge/test-case.ts';

interface Options extends ExaminationOptions {
  out: string;
  with?: string[];
  args?: string[];
  seed?: number;
  jobs?: number;
  sandbox: boolean;
}

const NO_SANDBOX =
  'Or give --no-sandbox, which lets every submission read, change and send whatever you can';

export function define(command: Command): void {
  command
    .description('judge a whole class, and write its marks and feedback')
    .usage('DOWNLOAD --out DIR [options] [-- COMMAND...]')
    .argument('<DOWNLOAD>', 'a zip or a folder: from Sakai, Blackboard, Moodle or Canvas, or plain')
    .argument('[COMMAND...]', 'starts each program (default: find it, and build it)')
    .requiredOption('--out <DIR>', 'for the marks and feedback; a run goes on from what is there')
    .option('--with <FILE>', "add a file, such as the course's jar, to each submission", append)
    .option('--args <WORDS>', 'pass these to each program, such as --terminal', appendWords);
  addExaminationOptions(command)
    .addOption(seedOption())
    .addOption(
      new Option('--jobs <N>', 'mark N at once (default: one a core, or 1 with --speed)').argParser(
        wholeNumber(1, MAX_THREADS),
      ),
    )
    .option('--no-sandbox', 'run the submissions with your own rights')
    .addHelpText(
      'after',
      examples(
        'rgby grade bulk_download.zip --out marked',
        'rgby grade class --out marked --with algs4.jar --args --terminal --encoding gbk',
      ),
    )
    .action(grade);
}

async function grade(from: string, words: string[], options: Options): Promise<void> {
  const { out, tests, encoding, args = [], with: given = [] } = options;
  if (isSamePlace(from, out)) throw new InputError(`--out must be another folder than ${from}`);
  const hidden = [from, out, tests].filter((path) => path !== undefined);
  const place = { folder: join(from, 'any'), hidden, isCopied: true };
  const { command, shared, toolchain } = shareCommand(words, locateToolchain(), place);
  const sandbox = options.sandbox
    ? openSandbox(toolchain, { shown: shared, hidden, wayRound: NO_SANDBOX })
    : undefined;
  const courseFiles = new Map(
    given.map((path) => [basename(path), readInput(path, MOST_MEGABYTES.files * MEGABYTE)]),
  );
  const download = await openDownload(from, {
    encoding,
    skipped: [...hidden, ...given, ...shared],
    isSource: isSourceName,
    takesLooseSources: words.length === 0,
  });
  const { submissions } = download;

  const book = new MarkBook(out, submissions);
  const seed = options.seed ?? book.earlierSeed ?? secretSeed();
  const examination = examinationOf(options, seed);
  makeFolder(out);
  describe(download, book);

  const about = { title: basename(resolve(from)), settings: settingsText(options, seed), seed };
  const progress = startProgress('Marking', { atOnce: true });
  await markClass(submissions, {
    marking: {
      examination,
      instructions: { command, args, courseFiles },
      host: { ...plainHost(options), toolchain, sandbox },
    },
    book,
    about,
    shared,
    jobs: options.jobs ?? usualJobs(options),
    onMark(mark, done) {
      if (!options.json) printAside(`${done}/${submissions.length} ${markText(mark)}\n`);
      // Printing takes the bar away, and a new one is drawn at once.
      startProgress('Marking', { atOnce: true }).update(done, submissions.length);
    },
  });
  progress.finish();

  await fillSheets(download, book, out);
  const [csv, xlsx, report] = await book.save(about);
  if (options.json) printJson({ seed, submissions: book.marks() });
  else printAside(`The marks are in ${xlsx} and ${csv}. Read ${report} first.\n`);
}

function describe({ system, submissions, loose }: Download, book: MarkBook): void {
  printNote(`found ${counted(submissions.length, 'submission')} (${system})`);
  const strays = loose.filter(({ path, kind }) => kind !== 'folder' && !isSheet(path));
  if (strays.length > 0) {
    printWarning(`passed over what is nobody's: ${some(strays.map(({ path }) => path.join('/')))}`);
  }
  if (submissions.some(({ name }) => isEscapedName(name))) {
    printNote('some names are shown with %. To read them, give --encoding, such as --encoding gbk');
  }
  const absent = book.absentees();
  if (absent.length > 0) printWarning(`left out of the marks, as no longer there: ${some(absent)}`);
}

async function fillSheets({ loose }: Download, book: MarkBook, out: string): Promise<void> {
  for (const { path, bytes, read } of loose.filter(({ path }) => isSheet(path))) {
    const content = bytes > MOST_SHEET_BYTES ? undefined : await read().catch(() => undefined);
    const sheet = content && fillGradeSheet(content, book.marks());
    if (!sheet) {
      printNote(`${quote(path[0])} is not filled in: it is no CSV of points for these students`);
      continue;
    }
    const written = join(out, await book.write(path[0], sheet.filled));
    printNote(
      `filled in ${printable(written)}, out of ${sheet.fullMarks}. A row with no score is as it was`,
    );
    if (sheet.missing.length > 0) printWarning(`it has no row for ${some(sheet.missing)}`);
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
  const source =
    tests === undefined ? 'the built-in tests' : `the tests in ${basename(resolve(tests))}`;
  const allowed = allow.length > 0 ? `, allowing ${allow.join(', ')}` : '';
  return `Marked by ${source}, with seed ${seed}, the rule ${ruleText(rule)} and a tolerance of ${toleranceText(tolerance)}${allowed}.`;
}

function markText({ id, name, status, score, mistakes }: Mark): string {
  const who = printable(id === name ? name : `${id} ${name}`);
  const named = mistakes.length > 0 ? ` (${mistakes.join(', ')})` : '';
  return `${who}: ${score === null ? status : roundedPercent(score)}${named}`;
}

function some([first, ...others]: string[]): string {
  return `${quote(first)}${others.length > 0 ? ` and ${others.length} more` : ''}`;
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
