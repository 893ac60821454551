import { message } from '#messages/message.ts';
import { say, sayMessage } from '#messages/say.ts';
import {
  COURSE_TOLERANCE,
  answerText,
  compareAnswers,
  earliestWrongRow,
  poseAt,
  toleranceText,
  type Comparison,
  type Tolerance,
} from '#shared/cells/answers.ts';
import { describeDiagnosis, type Diagnosis } from '#shared/cells/diagnosis.ts';
import { describePose } from '#shared/cells/explanation.ts';
import {
  checkExpected,
  formFault,
  passedOverNote,
  readAnswers,
  type AnswersFile,
} from '#shared/cells/files/read-answers.ts';
import { textChunks } from '#shared/cells/files/write-scene.ts';
import { precisionNote } from '#shared/cells/rounding.ts';
import { tickAt, type Rule, type Scene } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { printable, quote } from '#shared/quote.ts';
import { diagnose, swappedRows, type DiagnosisInput } from '#worker/cells/judge/diagnose.ts';
import { MISTAKES } from '#worker/cells/judge/mistakes.ts';
import { explainTick, explainedTickText } from '../cells/explain-tick.ts';
import { openScene, readWithProgress } from '../cells/run-scene.ts';
import { STANDARD_INPUT, openInput } from '../conventions/input.ts';
import { sayInEnglish } from '../conventions/language.ts';
import { jsonOption, ruleOption, toleranceOption } from '../conventions/options.ts';
import {
  EXIT_DIFFERS,
  STDOUT,
  isTerminal,
  print,
  printJson,
  printLines,
  printNote,
} from '../conventions/print.ts';
import { runSteps } from '../conventions/progress.ts';
import { disagreementWithRule } from '../judge/test-case.ts';
import type { RgbyCommand } from '../usage.ts';

const LINES_ON_A_TERMINAL = 10;
const SEARCHING = message('compare.searching');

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

export function define(command: RgbyCommand): void {
  command
    .description(say('compare.help'))
    .argument('<ACTUAL>', say('compare.help.actual'))
    .argument('<EXPECTED>', say('compare.help.expected'))
    .addOption(toleranceOption(COURSE_TOLERANCE))
    .option('--scene <FILE>', say('compare.help.scene'))
    .addOption(ruleOption())
    .addOption(jsonOption())
    .examples(
      'rgby compare mine.txt expected.txt',
      'rgby compare mine.txt expected.txt --tolerance 1e-6 --scene scene.txt',
    )
    .action(compare);
}

async function compare(actualFile: string, expectedFile: string, options: Options): Promise<void> {
  const files = [actualFile, expectedFile, options.scene];
  if (files.filter((file) => file === STANDARD_INPUT).length > 1) {
    throw new InputError(message('compare.oneStandardInput'));
  }
  const { tolerance, rule } = options;
  const actual = readWithProgress(openInput(actualFile), readAnswers);
  const expectedInput = openInput(expectedFile);
  const expected = readWithProgress(expectedInput, readAnswers);
  checkExpected(expected, expectedInput.name);
  const scene = options.scene === undefined ? undefined : openSceneOf(expected, options.scene);
  const note = passedOverNote(actual);
  if (note) printNote(note);

  const fault = formFault(actual, expected.x.length);
  const comparison = compareAnswers(actual, expected, tolerance);
  // With an answer missing or spoilt, the first difference says nothing about any cell.
  const earliest = scene && !fault ? findEarliest(comparison, scene) : undefined;
  const source =
    expectedFile === STANDARD_INPUT
      ? message('file.standardInput')
      : message('common.verbatim', printable(expectedFile));
  const disagreement = scene && disagreementWithRule(source, { scene, expected }, options);
  const evidence =
    scene && !fault && !disagreement
      ? { scene, rule, given: actual, expected, tolerance }
      : undefined;
  if (comparison.wrong > 0) process.exitCode = EXIT_DIFFERS;
  if (options.json) {
    const diagnosis = evidence && (await runSteps(diagnose(evidence), SEARCHING));
    printJson({
      total: comparison.total,
      wrong: comparison.wrong,
      fault: fault && sayInEnglish(fault),
      disagreement: disagreement && sayInEnglish(disagreement),
      earliest,
      mistakes: scene && (diagnosis?.mistakes.map(({ id }) => id) ?? []),
      lookalikes: diagnosis?.lookalikes.length ? diagnosis.lookalikes : undefined,
    });
    return;
  }

  if (fault) printLines(fault);
  // Otherwise the answers may all be right, and only out of place or in a form that is not read.
  const isComparable = actual.x.length === expected.x.length && actual.x.some(Number.isFinite);
  if (isComparable) printDifferences(actual, expected, comparison, tolerance);
  const precision = !fault && precisionNote(actual, expected, tolerance);
  if (precision) printLines(precision);
  if (disagreement) print(`\n${say('compare.swappedFiles', disagreement)}\n`);
  if (!evidence) return;

  const diagnosis = await runSteps(diagnose(evidence), SEARCHING);
  printDiagnosis(diagnosis);
  if (earliest && mayBlameCell(diagnosis)) printEarliest(earliest, evidence);
}

function openSceneOf(expected: AnswersFile, file: string): Scene {
  const input = openInput(file);
  const scene = openScene(input);
  const [queries, answers] = [scene.queries.id.length, expected.x.length];
  if (queries !== answers) {
    throw new InputError(message('compare.otherScene', input.name, queries, answers));
  }
  return scene;
}

function findEarliest({ wrongRows }: Comparison, { queries }: Scene): Earliest | undefined {
  const row = earliestWrongRow(wrongRows, queries);
  if (row === undefined) return undefined;
  return { answer: row + 1, tick: tickAt(queries.seconds[row]), cell: queries.id[row] };
}

function printDifferences(
  actual: AnswersFile,
  expected: AnswersFile,
  { total, wrong, wrongRows }: Comparison,
  tolerance: Tolerance,
): void {
  const wrongLine = (row: number): string => {
    const line = actual.line[row];
    const spoilt = actual.spoilt.get(line);
    const given = Number.isNaN(actual.x[row]) ? spoilt && quote(spoilt) : answerText(actual, row);
    return `${say('compare.wrongLine', line, row + 1, given, answerText(expected, row))}\n`;
  };
  const shown = isTerminal(STDOUT) ? Math.min(wrong, LINES_ON_A_TERMINAL) : wrong;
  for (const chunk of textChunks(shown, (at) => wrongLine(wrongRows[at]))) print(chunk);
  if (shown < wrong) printLines(message('compare.more', wrong - shown));

  // Rounded up, so that a single wrong answer never shows as 0%.
  const percent = Math.ceil((10_000 * wrong) / total) / 100;
  printLines(message('compare.summary', wrong, total, percent, toleranceText(tolerance)));
}

function printDiagnosis(diagnosis: Diagnosis): void {
  const { heading, mistakes, note } = describeDiagnosis(diagnosis);
  if (heading) print(`\n${sayMessage(heading)}\n`);
  for (const { id, does, fix } of mistakes) {
    print(`  ${id}: ${sayMessage(does)}\n    ${sayMessage(fix)}\n`);
  }
  if (note) printLines(note);
}

/** No cell is at fault in answers that are only rounded, or that come from the wrong query or tick. */
function mayBlameCell({ outcome, mistakes }: Diagnosis): boolean {
  const isAboutTime = MISTAKES.some(
    ({ id, topic }) => topic === 'time' && mistakes.some((named) => named.id === id),
  );
  return outcome !== 'right' && outcome !== 'reordered' && !isAboutTime;
}

function printEarliest({ answer, tick, cell }: Earliest, evidence: DiagnosisInput): void {
  const { scene, rule } = evidence;
  print('\n');
  if (swappedRows(evidence).includes(answer - 1)) {
    printLines(message('compare.earliestSwapped', answer));
  } else if (tick === 0) {
    const pose = describePose(poseAt(scene.cells, cell));
    printLines(message('compare.earliestAtStart', answer, cell, pose));
  } else {
    printLines(message('compare.earliest', answer, cell, tick));
    print(explainedTickText(explainTick(scene, cell, tick, rule), rule));
  }
}
