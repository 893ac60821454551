import type { Pose } from './explanation.ts';
import { textChunks } from './files/text-chunks.ts';
import { COLOUR_LETTERS } from './scene.ts';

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
