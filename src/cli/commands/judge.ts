import { join } from 'node:path';
import type { Command } from 'commander';
import { DEFAULT_SEED } from '#worker/cells/judge/examine.ts';
import { EXIT_DIFFERS } from '../conventions/exit-status.ts';
import { examples, seedOption } from '../conventions/options.ts';
import { makeFolder } from '../conventions/output.ts';
import { OwnFiles } from '../conventions/own-files.ts';
import { STDOUT, isTerminal, print, printJson } from '../conventions/print.ts';
import { startProgress } from '../conventions/progress.ts';
import {
  addExaminationOptions,
  examinationOf,
  plainHost,
  type ExaminationOptions,
} from '../judge/examination-options.ts';
import { judgeProgram, type Failure } from '../judge/judge-program.ts';
import { failureScenes } from '../judge/report/failure-scenes.ts';
import { reportJson, reportText } from '../judge/report/report.ts';
import { runnerOf } from '../judge/run/run-program.ts';
import { withTemporaryFolder } from '../judge/run/temporary-folder.ts';
import { sandboxedRunner } from '../judge/sandboxed-runner.ts';

interface Options extends ExaminationOptions {
  seed: number;
  sandbox?: boolean;
  out?: string;
}

const DETAILS = `
Without --sandbox, the program runs with your own rights: it can read, change and
send whatever you can. No shell is involved, so COMMAND is a program and its words.`;

export function define(command: Command): void {
  command
    .description('test a program, and name its mistakes')
    .usage('[options] -- COMMAND...')
    .argument(
      '<COMMAND...>',
      'the program: it reads a scene on standard input, and prints answers',
    );
  addExaminationOptions(command)
    .addOption(seedOption().default(DEFAULT_SEED))
    .option('--sandbox', 'run it on a copy of this folder, in the sandbox of rgby grade')
    .option('--out <DIR>', 'keep the small scenes that show its failures, for rgby serve')
    .addHelpText('after', DETAILS)
    .addHelpText(
      'after',
      examples(
        'rgby judge -- python3 cells.py',
        'rgby judge --speed --out found -- java -cp bin Main',
      ),
    )
    .action(judge);
}

async function judge(command: string[], options: Options): Promise<void> {
  const { tests, out } = options;
  const examination = examinationOf(options, options.seed);
  if (out !== undefined) makeFolder(out);
  const judgement = await withTemporaryFolder(async (scratch) => {
    const host = plainHost(options);
    const hidden = [tests, out].filter((path) => path !== undefined);
    const run = options.sandbox
      ? await sandboxedRunner(command, host, { hidden, scratch })
      : runnerOf({ ...host, command, env: process.env });
    return judgeProgram(run, examination, startProgress('Testing', { atOnce: true }));
  });

  if (judgement.tests.some(({ verdict }) => verdict !== 'passed')) process.exitCode = EXIT_DIFFERS;
  const keptAt = out === undefined ? undefined : await keepScenes(judgement.failures, out);
  const hasColour = isTerminal(STDOUT) && process.stdout.hasColors();
  if (options.json) printJson(reportJson(judgement));
  else print(reportText(judgement, examination, { keptAt, hasColour }));
}

/** They take the place of an earlier run's. Returns their paths. */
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
