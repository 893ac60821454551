import type { Command } from 'commander';
import { EXIT_DIFFERS } from '../conventions/exit-status.ts';
import { examples } from '../conventions/options.ts';
import { makeFolder } from '../conventions/output.ts';
import { STDOUT, isTerminal, print, printJson } from '../conventions/print.ts';
import { startProgress } from '../conventions/progress.ts';
import {
  addExaminationOptions,
  examinationOf,
  type ExaminationOptions,
} from '../judge/examination-options.ts';
import { judgeProgram } from '../judge/judge-program.ts';
import { keepScenes } from '../judge/keep-scenes.ts';
import { reportJson, reportText } from '../judge/report/report.ts';
import { runnerOf } from '../judge/run-program.ts';

export function define(command: Command): void {
  command.description('test a program, and name its mistakes').usage('[options] -- COMMAND...');
  addExaminationOptions(command)
    .option('--out <DIR>', 'keep the small scenes that show its failures, for rgby serve')
    .addHelpText(
      'after',
      examples(
        'rgby judge -- python3 cells.py',
        'rgby judge --speed --out found -- java -cp bin Main',
      ),
    )
    .action(judge);
}

async function judge(
  command: string[],
  options: ExaminationOptions & { out?: string },
): Promise<void> {
  const examination = examinationOf(options);
  if (options.out !== undefined) makeFolder(options.out);
  const run = runnerOf({ command, timeLimitSeconds: options.timeLimit });
  const judgement = await judgeProgram(
    run,
    examination,
    startProgress('Testing', { atOnce: true }),
  );

  if (judgement.tests.some(({ verdict }) => verdict !== 'passed')) process.exitCode = EXIT_DIFFERS;
  const keptAt =
    options.out === undefined ? undefined : await keepScenes(judgement.failures, options.out);
  const hasColour = isTerminal(STDOUT) && process.stdout.hasColors();
  if (options.json) printJson(reportJson(judgement));
  else print(reportText(judgement, examination, { keptAt, hasColour }));
}
