import { InvalidArgumentError, Option, type Command } from 'commander';
import { poseAt } from '#shared/cells/answers.ts';
import {
  compareAnswers,
  describeAnswer,
  earliestWrongRow,
  isRightAnswer,
  type Comparison,
} from '#shared/cells/compare-answers.ts';
import type { Pose } from '#shared/cells/explanation.ts';
import { checkExpected, readAnswers, type AnswersFile } from '#shared/cells/files/read-answers.ts';
import { textChunks } from '#shared/cells/files/text-chunks.ts';
import { tickAt, type Scene } from '#shared/cells/scene.ts';
import { COURSE_TOLERANCE, type Tolerance } from '#shared/cells/tolerance.ts';
import { InputError } from '#shared/input-error.ts';
import { explainTick, explainedTickText, poseText } from '../cells/explain-tick.ts';
import { openScene, readWithProgress } from '../cells/open-scene.ts';
import { EXIT_DIFFERS } from '../conventions/exit-status.ts';
import { STANDARD_INPUT, openInput } from '../conventions/input.ts';
import { examples, jsonOption } from '../conventions/options.ts';
import { print, printJson } from '../conventions/print.ts';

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
    .addOption(
      new Option('--tolerance <AMOUNT>', 'how far x and y may be off: relative with %, or absolute')
        .argParser(parseTolerance)
        .default(COURSE_TOLERANCE, '5%'),
    )
    .option('--scene <FILE>', 'explain the earliest wrong answer to this scene')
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

function parseTolerance(text: string): Tolerance {
  const match = /^((?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?) ?(%?)$/i.exec(text);
  const amount = Number(match?.[1]);
  if (!match || !Number.isFinite(amount)) {
    throw new InvalidArgumentError('Expected a percentage such as 5%, or a distance such as 1e-6.');
  }
  return match[2] === '%' ? { percent: amount } : { absolute: amount };
}

function compare(actualFile: string, expectedFile: string, options: Options): void {
  const files = [actualFile, expectedFile, options.scene];
  if (files.filter((file) => file === STANDARD_INPUT).length > 1) {
    throw new InputError('only one of the files can be standard input');
  }
  const actual = readWithProgress(openInput(actualFile), readAnswers);
  const expectedInput = openInput(expectedFile);
  const expected = readWithProgress(expectedInput, readAnswers);
  checkExpected(expected, expectedInput.name);
  const scene = options.scene === undefined ? undefined : openSceneOf(expected, options.scene);

  const comparison = compareAnswers(actual, expected, options.tolerance);
  const earliest = scene && findEarliest(comparison, scene);
  if (comparison.wrong > 0) process.exitCode = EXIT_DIFFERS;
  if (options.json) {
    printJson({ total: comparison.total, wrong: comparison.wrong, earliest });
    return;
  }

  const { wrong, wrongRows } = comparison;
  for (const chunk of textChunks(wrong, (at) => wrongLine(actual, expected, wrongRows[at]))) {
    print(chunk);
  }
  print(summary(comparison, options.tolerance));
  if (!earliest) return;
  const { text, pose } = explainEarliest(earliest, scene);
  print(text);
  if (!isRightAnswer(pose, expected, earliest.answer - 1, options.tolerance)) {
    print(
      `That is not what ${expectedInput.name} expects. Are the two files swapped, or is it for another scene?\n`,
    );
  }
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
  const allowed = 'percent' in tolerance ? `${tolerance.percent}%` : `${tolerance.absolute}`;
  // Rounded up, so that a single wrong answer never shows as 0%.
  const percent = Math.ceil((10_000 * wrong) / total) / 100;
  return `${wrong} of ${total} answers wrong (${percent}%), with a tolerance of ${allowed}\n`;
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
