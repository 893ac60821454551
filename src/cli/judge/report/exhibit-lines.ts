/** A failing scene in words: its cells, what the program answered, and what should have happened. */
import { answerText, poseAt, type Answers } from '#shared/cells/answers.ts';
import { isRightAnswer } from '#shared/cells/compare-answers.ts';
import { roundingNote } from '#shared/cells/rounding.ts';
import { tickAt } from '#shared/cells/scene.ts';
import { allowedError, type Tolerance } from '#shared/cells/tolerance.ts';
import { describeExplanation } from '#shared/cells/wording.ts';
import { swappedRows } from '#worker/cells/judge/diagnose.ts';
import { rightAnswersTo } from '#worker/cells/judge/examine.ts';
import { toScene } from '#worker/cells/judge/layout.ts';
import type { Exhibit } from '#worker/cells/judge/marks.ts';
import { WIDEST_MATCH } from '#worker/cells/judge/plain/reproduce.ts';
import { explainTick, poseText } from '../../cells/explain-tick.ts';
import type { Examination, Failure } from '../judge-program.ts';
import { indented, linesOf, table } from './lines.ts';

const MOST_CELLS_SHOWN = 6;
const MOST_QUERIES_SHOWN = 6;
const [FIRST_ERROR_LINES, LAST_ERROR_LINES] = [6, 12];

export function exhibitLines(failure: Failure, examination: Examination): string[] {
  const { exhibit } = failure;
  const { queries, reply } = exhibit.trial;
  if (!reply.given) {
    const asked = queries.map(({ seconds, id }) => `cell ${id} at ${seconds} s`);
    const lines = asked.length > MOST_QUERIES_SHOWN ? [] : [`It asks for ${asked.join(', ')}.`];
    return [...sceneLines(exhibit), ...lines, ...errorLines(reply.errorText)];
  }
  const expected = failure.expected ?? rightAnswersTo(exhibit.trial, examination.exam.rule);
  const { given } = reply;
  // The examination's own questions are never judged more loosely than this.
  const tolerance = failure.expected
    ? examination.tolerance
    : { absolute: Math.min(allowedError(1, examination.tolerance), WIDEST_MATCH) };
  const isWrong = (row: number): boolean =>
    !isRightAnswer(poseAt(given, row), expected, row, tolerance);
  const rows = exhibit.rows.map((row) => {
    const { seconds, tick, id } = queries[row];
    return [
      seconds,
      tick,
      id,
      answerText(given, row),
      answerText(expected, row),
      isWrong(row) ? 'wrong' : '',
    ];
  });
  const isShifted = exhibit.rows.some((row) => tickAt(queries[row].seconds) !== queries[row].tick);
  const wrongRow = exhibit.rows.find(isWrong) ?? exhibit.rows[0];
  return [
    ...sceneLines(exhibit),
    ...table([['time', 'tick', 'cell', 'your answer', 'right answer', ''], ...rows]),
    ...(isShifted ? ['That is the time at which your program answers from that tick.'] : []),
    ...reasonLines(failure, wrongRow, { given, expected, tolerance }, examination),
  ];
}

function sceneLines({ trial: { layout, queries }, rows, ids }: Exhibit): string[] {
  const { width, height, cells } = layout;
  const isWhole = cells.length <= MOST_CELLS_SHOWN;
  const mattering = new Set([...rows.map((row) => queries[row].id), ...(ids ?? [])]);
  const shown = isWhole ? [...cells.keys()] : [...mattering].slice(0, MOST_CELLS_SHOWN);
  const scene = `The scene is ${width} wide and ${height} high${isWhole ? '' : `, with ${cells.length} cells`}`;
  if (shown.length === 0) return [`${scene}.`];
  return [
    isWhole ? `${scene}:` : `${scene}, among them:`,
    ...table([
      ['cell', 'radius', 'range', 'starts'],
      ...shown.map((id) => [id, cells[id].radius, cells[id].range, poseText(cells[id])]),
    ]),
  ];
}

/** Why the right answer is right, unless no cell is to blame. */
function reasonLines(
  { topic, exhibit: { trial } }: Failure,
  row: number,
  answers: { given: Answers; expected: Answers; tolerance: Tolerance },
  { exam: { rule }, disagreement }: Examination,
): string[] {
  const { given, expected, tolerance } = answers;
  const scene = toScene(trial.layout, trial.queries);
  const rounding = roundingNote(given, expected, tolerance);
  if (rounding) return [`${rounding} Print more digits.`];
  if (swappedRows({ ...answers, scene, rule }).includes(row)) {
    return [
      "Each of these is the right answer to another query. Print them in the queries' order.",
    ];
  }
  const { tick, id } = trial.queries[row];
  if (tick === 0 || disagreement || topic === 'output' || topic === 'time') return [];
  const story = describeExplanation(explainTick(scene, id, tick, rule), rule);
  const isMove = topic === 'movement' || given.colour[row] === expected.colour[row];
  return [
    `By the rules, cell ${id} in tick ${tick}:`,
    ...indented(isMove ? [story.move] : [story.sight, story.rule]),
  ];
}

/** The start and the end. Each line is shown once, since a stack that overflows repeats a few. */
function errorLines(errorText: string): string[] {
  const lines = [...new Set(linesOf(errorText))];
  if (lines.length === 0) return [];
  const cut = lines.length - FIRST_ERROR_LINES - LAST_ERROR_LINES;
  if (cut > 1) lines.splice(FIRST_ERROR_LINES, cut, '…');
  return ['Its standard error has:', ...indented(lines)];
}
