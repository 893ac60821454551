import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { DEFAULT_SEED } from '#worker/cells/judge/examine.ts';
import type { Failure } from '#worker/cells/judge/marks.ts';
import { isWithin } from '../conventions/files.ts';
import { seedOption } from '../conventions/options.ts';
import { makeFolder } from '../conventions/output.ts';
import { OwnFiles } from '../conventions/own-files.ts';
import {
  EXIT_DIFFERS,
  STDOUT,
  isTerminal,
  print,
  printJson,
  printWarning,
} from '../conventions/print.ts';
import { startProgress } from '../conventions/progress.ts';
import { folderEntries } from '../download/entries.ts';
import { unpack } from '../download/unpack.ts';
import {
  addExaminationOptions,
  examinationOf,
  runSettingsOf,
  type ExaminationOptions,
} from '../judge/examination-options.ts';
import { judgeProgram } from '../judge/judge-program.ts';
import { failureScenes, reportJson, reportText } from '../judge/report.ts';
import { runnerOf, withTemporaryFolder, type Runner } from '../judge/run/run-program.ts';
import { Workspace, prepareHost, type Files } from '../judge/run/workspace.ts';
import { Unmarkable } from '../judge/unmarkable.ts';
import type { RgbyCommand } from '../usage.ts';

interface Options extends ExaminationOptions {
  seed: number;
  sandbox?: boolean;
  out?: string;
}

export function define(command: RgbyCommand): void {
  command
    .description(say('judge.description'))
    .usage(say('judge.usage'))
    .argument('<COMMAND...>', say('judge.commandArgument'));
  addExaminationOptions(command)
    .addOption(seedOption().default(DEFAULT_SEED))
    .option('--sandbox', say('judge.sandboxOption'))
    .option('--out <DIR>', say('judge.outOption'))
    .addHelpText('after', say('judge.details'))
    .examples(
      'rgby judge -- python3 cells.py',
      'rgby judge --speed --out found -- java -cp bin Main',
    )
    .action(judge);
}

async function judge(command: string[], options: Options): Promise<void> {
  const { out } = options;
  const examination = examinationOf(options, options.seed);
  if (out !== undefined) makeFolder(out);
  const judgement = await withTemporaryFolder(async (scratch) => {
    const run = options.sandbox
      ? await sandboxed(command, options, scratch)
      : runnerOf({ ...runSettingsOf(options), command, env: process.env });
    const progress = startProgress(message('judge.progress'), { atOnce: true });
    return judgeProgram(run, examination, progress);
  });

  const report = reportJson(judgement);
  if (report.passed < report.total) process.exitCode = EXIT_DIFFERS;
  const keptAt = out === undefined ? undefined : await keepScenes(judgement.failures, out);
  const hasColour = isTerminal(STDOUT) && process.stdout.hasColors();
  if (options.json) printJson(report);
  else print(reportText(judgement, examination, { keptAt, hasColour }));
}

/** Treats the current folder as `rgby grade` treats a submission. */
async function sandboxed(words: string[], options: Options, scratch: string): Promise<Runner> {
  const hidden = [options.tests, options.out].filter((path) => path !== undefined);
  const files = await currentFiles(options.encoding, hidden);
  const origin = { folder: '.', hidden, isCopied: files !== undefined };
  const advice = message('sandbox.leaveOut');
  const { host, command } = prepareHost(runSettingsOf(options), words, origin, advice);
  const workspace = Workspace.of(files ?? new Map<string, Uint8Array>(), host, scratch);
  return workspace.runner({ command, folder: '' });
}

/** Undefined, with a warning, for a folder that holds far more than a program. */
async function currentFiles(encoding: string, skipped: string[]): Promise<Files | undefined> {
  try {
    if ([homedir(), tmpdir()].some((folder) => isWithin(folder, '.'))) {
      throw new Unmarkable('too-large', message('sandbox.holdsHome'));
    }
    const entries = folderEntries('.', { encoding, skipped, followsTop: false });
    const { files, remarks } = await unpack(entries, { encoding, opensZips: false });
    remarks.forEach(printWarning);
    return files;
  } catch (error) {
    if (!(error instanceof Unmarkable)) throw error;
    printWarning(message('sandbox.notCopied', error.reason));
    return undefined;
  }
}

/** Replaces the scenes of an earlier run. Returns the new ones' paths. */
async function keepScenes(failures: Failure[], folder: string): Promise<string[]> {
  const own = new OwnFiles(folder);
  for (const path of own.paths().filter((path) => /^[^/]+\.txt$/.test(path))) own.remove(path);
  const paths: string[] = [];
  for (const { name, text } of failureScenes(failures)) {
    paths.push(join(folder, await own.write(name, text)));
  }
  await own.saveList();
  return paths;
}
