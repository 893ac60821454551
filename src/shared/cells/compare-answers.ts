import { quote } from '#shared/quote.ts';
import { answerText, poseAt, type Answers } from './answers.ts';
import type { Pose } from './explanation.ts';
import { tickAt, type Queries } from './scene.ts';
import { COURSE_TOLERANCE, allowedError, type Tolerance } from './tolerance.ts';

export interface Comparison {
  /** The number of rows in the longer of the two. */
  total: number;
  wrong: number;
  /** Counted from 0, ascending. Missing and extra rows are among them. */
  wrongRows: Uint32Array;
}

export function compareAnswers(
  actual: Answers,
  expected: Answers,
  tolerance: Tolerance = COURSE_TOLERANCE,
): Comparison {
  const shared = Math.min(actual.x.length, expected.x.length);
  const total = Math.max(actual.x.length, expected.x.length);
  const wrongRows = new Uint32Array(total);
  let wrong = 0;
  for (let row = 0; row < total; row++) {
    const isRight = row < shared && isRightAnswer(poseAt(actual, row), expected, row, tolerance);
    if (!isRight) wrongRows[wrong++] = row;
  }
  return { total, wrong, wrongRows: wrongRows.slice(0, wrong) };
}

export function isRightAnswer(
  given: Pose,
  expected: Answers,
  row: number,
  tolerance: Tolerance,
): boolean {
  return (
    given.colour === expected.colour[row] &&
    isClose(given.x, expected.x[row], tolerance) &&
    isClose(given.y, expected.y[row], tolerance)
  );
}

function isClose(actual: number, expected: number, tolerance: Tolerance): boolean {
  return Math.abs(actual - expected) <= allowedError(expected, tolerance);
}

/** One row, for a list of differences: its values, its text if it has none, or "nothing". */
export function describeAnswer(
  answers: Answers & { unreadable?: ReadonlyMap<number, string> },
  row: number,
): string {
  if (row >= answers.x.length) return 'nothing';
  if (!Number.isNaN(answers.x[row])) return answerText(answers, row);
  const text = answers.unreadable?.get(row);
  return text === undefined ? 'a line that is not "x y colour"' : quote(text);
}

/** Compares two queries' rows by tick, then by id, since later errors may follow from earlier ones. */
export function compareInTime({ seconds, id }: Queries, a: number, b: number): number {
  return tickAt(seconds[a]) - tickAt(seconds[b]) || id[a] - id[b] || a - b;
}

/** The wrong row to look at first. */
export function earliestWrongRow(wrongRows: Uint32Array, queries: Queries): number | undefined {
  let earliest: number | undefined;
  for (const row of wrongRows) {
    if (row >= queries.id.length) break;
    if (earliest === undefined || compareInTime(queries, row, earliest) < 0) earliest = row;
  }
  return earliest;
}
