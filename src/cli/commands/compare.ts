import type { Command } from 'commander';
import { poseAt } from '#shared/cells/answers.ts';
import {
  compareAnswers,
  describeAnswer,
  earliestWrongRow,
  isRightAnswer,
  type Comparison,
} from '#shared/cells/compare-answers.ts';
import { diagnosisHeading, lookalikesNote, type Diagnosis } from '#shared/cells/diagnosis.ts';
import type { Pose } from '#shared/cells/explanation.ts';
import { checkExpected, readAnswers, type AnswersFile } from '#shared/cells/files/read-answers.ts';
import { formFault, passedOverNote, readOutput } from '#shared/cells/files/read-output.ts';
import { textChunks } from '#shared/cells/files/text-chunks.ts';
import { precisionNote } from '#shared/cells/rounding.ts';
import { tickAt, type Scene } from '#shared/cells/scene.ts';
import { COURSE_TOLERANCE, toleranceText, type Tolerance } from '#shared/cells/tolerance.ts';
import { InputError } from '#shared/input-error.ts';
import { isAboutQueries } from '#worker/cells/mistakes/catalogue.ts';
import { diagnose, type Attempt } from '#worker/cells/mistakes/diagnose.ts';
import { explainTick, explainedTickText, poseText } from '../cells/explain-tick.ts';
import { openScene, readWithProgress } from '../cells/open-scene.ts';
import { EXIT_DIFFERS } from '../conventions/exit-status.ts';
import { STANDARD_INPUT, openInput } from '../conventions/input.ts';
import { examples, jsonOption, toleranceOption } from '../conventions/options.ts';
import { STDOUT, isTerminal, print, printJson, printNote } from '../conventions/print.ts';
import { startProgress } from '../conventions/progress.ts';
import { runSteps } from '../conventions/run-steps.ts';

const LINES_ON_A_TERMINAL = 10;

interface Options {
  tolerance: Tolerance;
  scene?: string;
  json?: boolean;
}

/** The wrong answer to look at first. `answer` counts from 1. */
interface Earliest {
  answer: number;
  tick: number;
  cell: number;
}

export function define(command: Command): void {
  command
    .description('grade answers against the expected ones')
    .argument('<ACTUAL>', 'the answers to grade, or - for standard input')
    .argument('<EXPECTED>', 'the right answers')
    .addOption(toleranceOption(COURSE_TOLERANCE))
    .option(
      '--scene <FILE>',
      'name the mistake, and explain the earliest wrong answer to this scene',
    )
    .addOption(jsonOption())
    .addHelpText(
      'after',
      examples(
        'rgby compare mine.txt expected.txt',
        'rgby compare mine.txt expected.txt --tolerance 1e-6 --scene scene.txt',
      ),
    )
    .action(compare);
}

async function compare(actualFile: string, expectedFile: string, options: Options): Promise<void> {
  const files = [actualFile, expectedFile, options.scene];
  if (files.filter((file) => file === STANDARD_INPUT).length > 1) {
    throw new InputError('only one of the files can be standard input');
  }
  const { tolerance } = options;
  const actual = readWithProgress(openInput(actualFile), readOutput);
  const expectedInput = openInput(expectedFile);
  const expected = readWithProgress(expectedInput, readAnswers);
  checkExpected(expected, expectedInput.name);
  const scene = options.scene === undefined ? undefined : openSceneOf(expected, options.scene);
  const note = passedOverNote(actual);
  if (note) printNote(note);

  const fault = formFault(actual, expected.x.length);
  const comparison = compareAnswers(actual, expected, tolerance);
  const earliest = scene && findEarliest(comparison, scene);
  const attempt = scene && !fault ? { scene, given: actual, expected } : undefined;
  if (comparison.wrong > 0) process.exitCode = EXIT_DIFFERS;
  if (options.json) {
    const diagnosis = attempt && (await diagnoseWithProgress(attempt, tolerance));
    const mistakes = scene && (diagnosis?.mistakes.map(({ id }) => id) ?? []);
    const lookalikes = diagnosis?.lookalikes.length ? diagnosis.lookalikes : undefined;
    printJson({
      total: comparison.total,
      wrong: comparison.wrong,
      fault,
      earliest,
      mistakes,
      lookalikes,
    });
    return;
  }

  if (fault) print(`${fault}\n`);
  printWrongLines(actual, expected, comparison);
  print(summary(comparison, tolerance));
  const precision = fault ? undefined : precisionNote(actual, expected, tolerance);
  if (precision) print(`${precision}\n`);
  if (!attempt) return;

  const diagnosis = await diagnoseWithProgress(attempt, tolerance);
  print(diagnosisText(diagnosis));
  // No cell is at fault in answers that are only rounded, or that come from the wrong query or tick.
  if (!earliest || diagnosis.mistakes.some(isAboutQueries)) return;
  const { text, pose } = explainEarliest(earliest, attempt.scene);
  const isExpectedRight = isRightAnswer(pose, expected, earliest.answer - 1, tolerance);
  if (isExpectedRight && diagnosis.outcome === 'right') return;
  print(text);
  if (!isExpectedRight) {
    print(
      `That is not what ${expectedInput.name} expects. Are the two files swapped, or is it for another scene?\n`,
    );
  }
}

async function diagnoseWithProgress(attempt: Attempt, tolerance: Tolerance): Promise<Diagnosis> {
  const progress = startProgress('Looking for the mistake');
  const diagnosis = await runSteps(diagnose([attempt], tolerance), (share) =>
    progress.update(share, 1),
  );
  progress.finish();
  return diagnosis;
}

function diagnosisText(diagnosis: Diagnosis): string {
  const lines = [
    diagnosisHeading(diagnosis),
    ...diagnosis.mistakes.map(({ id, does, mend }) => `  ${id}: ${does}\n    ${mend}`),
    lookalikesNote(diagnosis),
  ].filter((line) => line !== undefined);
  return lines.length > 0 ? `\n${lines.join('\n')}\n` : '';
}

function printWrongLines(actual: AnswersFile, expected: AnswersFile, comparison: Comparison): void {
  // With an answer too few or too many, the readable ones may be right and only out of place.
  const isListed = (row: number): boolean =>
    actual.x.length === expected.x.length ||
    row >= expected.x.length ||
    !Number.isFinite(actual.x[row]);
  const wrongRows = comparison.wrongRows.filter(isListed);
  const wrong = wrongRows.length;
  const shown = isTerminal(STDOUT) ? Math.min(wrong, LINES_ON_A_TERMINAL) : wrong;
  for (const chunk of textChunks(shown, (at) => wrongLine(actual, expected, wrongRows[at]))) {
    print(chunk);
  }
  if (shown < wrong) print(`and ${wrong - shown} more. A file or a pipe gets them all.\n`);
}

function openSceneOf(expected: AnswersFile, file: string): Scene {
  const input = openInput(file);
  const scene = openScene(input);
  const [queries, answers] = [scene.queries.id.length, expected.x.length];
  if (queries !== answers) {
    throw new InputError(
      `${input.name} has ${queries} queries, but ${answers} answers are expected. Is it the right scene?`,
    );
  }
  return scene;
}

function findEarliest({ wrongRows }: Comparison, { queries }: Scene): Earliest | undefined {
  const row = earliestWrongRow(wrongRows, queries);
  if (row === undefined) return undefined;
  return { answer: row + 1, tick: tickAt(queries.seconds[row]), cell: queries.id[row] };
}

function wrongLine(actual: AnswersFile, expected: AnswersFile, row: number): string {
  const line = row < actual.line.length ? `line ${actual.line[row]}` : 'after the last line';
  // Titles, blank lines and shared lines make a row's number differ from its line number.
  const place = actual.line.at(row) === row + 1 ? line : `${line} (answer ${row + 1})`;
  return `${place}: got ${describeAnswer(actual, row)}, expected ${describeAnswer(expected, row)}\n`;
}

function summary({ total, wrong }: Comparison, tolerance: Tolerance): string {
  // Rounded up, so that a single wrong answer never shows as 0%.
  const percent = Math.ceil((10_000 * wrong) / total) / 100;
  return `${wrong} of ${total} answers wrong (${percent}%), with a tolerance of ${toleranceText(tolerance)}\n`;
}

/** `pose` is the right answer by the rules. */
function explainEarliest(
  { answer, tick, cell }: Earliest,
  scene: Scene,
): { text: string; pose: Pose } {
  const heading = `\nThe earliest wrong answer is number ${answer}: cell ${cell} at tick ${tick}.`;
  if (tick > 0) {
    const explained = explainTick(scene, cell, tick);
    const text = `${heading} This is what it should have done.\n${explainedTickText(explained)}`;
    return { text, pose: explained.after };
  }
  const pose = poseAt(scene.cells, cell);
  const text = `${heading} No tick has run, so it should be as the scene gives it: ${poseText(pose)}.\n`;
  return { text, pose };
}
