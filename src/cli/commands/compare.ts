import type { Command } from 'commander';
import { poseAt } from '#shared/cells/answers.ts';
import {
  compareAnswers,
  describeAnswer,
  earliestWrongRow,
  type Comparison,
} from '#shared/cells/compare-answers.ts';
import { diagnosisHeading, lookalikesNote, type Diagnosis } from '#shared/cells/diagnosis.ts';
import { checkExpected, readAnswers, type AnswersFile } from '#shared/cells/files/read-answers.ts';
import { formFault, passedOverNote, readOutput } from '#shared/cells/files/read-output.ts';
import { textChunks } from '#shared/cells/files/text-chunks.ts';
import { precisionNote } from '#shared/cells/rounding.ts';
import { tickAt, type Rule, type Scene } from '#shared/cells/scene.ts';
import { COURSE_TOLERANCE, toleranceText, type Tolerance } from '#shared/cells/tolerance.ts';
import { InputError } from '#shared/input-error.ts';
import { MISTAKES } from '#worker/cells/judge/catalogue.ts';
import { diagnose, swappedRows, type Attempt } from '#worker/cells/judge/diagnose.ts';
import { explainTick, explainedTickText, poseText } from '../cells/explain-tick.ts';
import { openScene, readWithProgress } from '../cells/open-scene.ts';
import { EXIT_DIFFERS } from '../conventions/exit-status.ts';
import { STANDARD_INPUT, openInput } from '../conventions/input.ts';
import { examples, jsonOption, ruleOption, toleranceOption } from '../conventions/options.ts';
import { STDOUT, isTerminal, print, printJson, printNote } from '../conventions/print.ts';
import { startProgress } from '../conventions/progress.ts';
import { runSteps } from '../conventions/run-steps.ts';
import { disagreementWithRule } from '../judge/test-case.ts';

const LINES_ON_A_TERMINAL = 10;

interface Options {
  tolerance: Tolerance;
  scene?: string;
  rule: Rule;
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
    .addOption(ruleOption())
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
  const { tolerance, rule } = options;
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
  const disagreement =
    scene && disagreementWithRule(expectedInput.name, { scene, expected }, options);
  const attempt =
    scene && !fault && !disagreement
      ? { scene, rule, given: actual, expected, tolerance }
      : undefined;
  if (comparison.wrong > 0) process.exitCode = EXIT_DIFFERS;
  if (options.json) {
    const diagnosis = attempt && (await diagnoseWithProgress(attempt));
    const mistakes = scene && (diagnosis?.mistakes.map(({ id }) => id) ?? []);
    const lookalikes = diagnosis?.lookalikes.length ? diagnosis.lookalikes : undefined;
    const { total, wrong } = comparison;
    printJson({ total, wrong, fault, disagreement, earliest, mistakes, lookalikes });
    return;
  }

  if (fault) print(`${fault}\n`);
  printWrongLines(actual, expected, comparison);
  print(summary(comparison, tolerance));
  const precision = fault ? undefined : precisionNote(actual, expected, tolerance);
  if (precision) print(`${precision}\n`);
  if (disagreement)
    print(`\n${disagreement} Or are the two files swapped, or for another scene?\n`);
  if (!attempt) return;

  const diagnosis = await diagnoseWithProgress(attempt);
  print(diagnosisText(diagnosis));
  if (!earliest || !mayBlameCell(diagnosis)) return;
  const isSwapped = swappedRows(attempt).includes(earliest.answer - 1);
  print(`\nThe earliest wrong answer is number ${earliest.answer}: `);
  print(
    isSwapped
      ? "it has changed places with another query's.\n"
      : explainEarliest(earliest, attempt),
  );
}

/** No cell is at fault in answers that are only rounded, or that come from the wrong query or tick. */
function mayBlameCell({ outcome, mistakes }: Diagnosis): boolean {
  const isAboutTime = MISTAKES.some(
    ({ id, topic }) => topic === 'time' && mistakes.some((named) => named.id === id),
  );
  return outcome !== 'right' && outcome !== 'reordered' && !isAboutTime;
}

async function diagnoseWithProgress(attempt: Attempt): Promise<Diagnosis> {
  const progress = startProgress('Looking for the mistake');
  const diagnosis = await runSteps(diagnose(attempt), (share) => progress.update(share, 1));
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

function explainEarliest({ tick, cell }: Earliest, { scene, rule }: Attempt): string {
  const which = `cell ${cell} at tick ${tick}.`;
  if (tick === 0) {
    const pose = poseText(poseAt(scene.cells, cell));
    return `${which} No tick has run, so it should be as the scene gives it: ${pose}.\n`;
  }
  const story = explainedTickText(explainTick(scene, cell, tick, rule), rule);
  return `${which} This is what it should have done.\n${story}`;
}
