/** The answers to a scene's queries: writing them, and comparing them with the right ones. */
import { EPSILON } from './constants.ts';
import type { Pose } from './explanation.ts';
import { textChunks } from './files/write-scene.ts';
import { COLOUR_LETTERS, tickAt, type Queries } from './scene.ts';

/** Where each queried cell was, and its colour, in the order of the queries. */
export interface Answers {
  x: Float64Array;
  y: Float64Array;
  colour: Uint8Array;
}

export function createAnswers(rows: number): Answers {
  return { x: new Float64Array(rows), y: new Float64Array(rows), colour: new Uint8Array(rows) };
}

export function poseAt({ x, y, colour }: Answers, row: number): Pose {
  return { x: x[row], y: y[row], colour: colour[row] };
}

/** An answers file, in pieces. */
export function answerChunks(answers: Answers): Generator<string> {
  return textChunks(answers.x.length, (row) => `${answerText(answers, row)}\n`);
}

export function answerText(answers: Answers, row: number): string {
  return answerLine(answers.x[row], answers.y[row], answers.colour[row]);
}

export function answerLine(x: number, y: number, colour: number): string {
  return `${coordinateText(x)} ${coordinateText(y)} ${COLOUR_LETTERS[colour]}`;
}

function coordinateText(value: number): string {
  // From 1e21 on, a whole number is written with an exponent.
  return Number.isInteger(value) && Math.abs(value) < 1e21 ? `${value}.0` : `${value}`;
}

/** How far a coordinate may be off: by a percentage of the expected one, or by a distance. */
export type Tolerance = { percent: number } | { absolute: number };

export const COURSE_TOLERANCE: Tolerance = { percent: 5 };

/** The judge's. Answers that are printed with three decimals pass. */
export const DEFAULT_TOLERANCE = { absolute: 0.001 } satisfies Tolerance;

/** No right program that prints all its digits is further off than this. */
export const TIGHT_TOLERANCE: Tolerance = { absolute: 1e-6 };

export function parseTolerance(text: string): Tolerance | undefined {
  const match = /^((?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?) ?(%?)$/i.exec(text);
  const amount = Number(match?.[1]);
  if (!match || !Number.isFinite(amount)) return undefined;
  return match[2] === '%' ? { percent: amount } : { absolute: amount };
}

export function toleranceText(tolerance: Tolerance): string {
  return 'percent' in tolerance ? `${tolerance.percent}%` : `${tolerance.absolute}`;
}

export function allowedError(expected: number, tolerance: Tolerance): number {
  const size = Math.abs(expected);
  const amount = 'percent' in tolerance ? tolerance.percent : tolerance.absolute;
  if (amount === 0) return 0;
  // A percentage of 0 would allow no error at all, so an expected 0 allows the rules' own epsilon.
  const allowed = 'percent' in tolerance ? (size * amount) / 100 || EPSILON : amount;
  // Decimals are not exact in binary, and 1.05 must count as within 5% of 1.
  return allowed + 2 * Number.EPSILON * (size + allowed);
}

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

/** Orders two queries by tick, then by id, since later errors may follow from earlier ones. */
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
