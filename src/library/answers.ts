import { is } from 'valibot';
import { message } from '#messages/message.ts';
import {
  COURSE_TOLERANCE,
  answerChunks,
  compareAnswers as compareColumns,
  createAnswers,
  type Answers,
} from '#shared/cells/answers.ts';
import { readAnswers as readColumns } from '#shared/cells/files/read-answers.ts';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_QUERIES } from '#shared/limits.ts';
import { answerQueries as runQueries } from '#worker/cells/answer-queries.ts';
import {
  AnswerSchema,
  NameOptionSchema,
  TextSchema,
  ToleranceSchema,
  checked,
  rowsUpTo,
} from './arguments.ts';
import { withEngine } from './open-engine.ts';
import { readOptions, toInnerScene } from './plain-data.ts';
import type { Answer, Scene, Tolerance, WorldOptions } from './types.ts';

/** Runs a scene, and returns an answer for each of its queries, in their order. */
export function answerQueries(scene: Scene, options: WorldOptions = {}): Answer[] {
  const { rule, threads } = readOptions(options);
  const { queries, ...arena } = toInnerScene(scene);
  const answers = withEngine({ ...arena, rule }, threads, (engine) => runQueries(engine, queries));
  return Array.from(answers.x, (_, row) => answerAt(answers, row));
}

/**
 * Reads an answers file, or a program's output, as `rgby compare` does. Logs are passed over. A
 * spoilt answer, such as `NaN 2 r`, gives `null`, so that the rest keep their places.
 */
export function readAnswers(
  text: string | Uint8Array,
  options: { name?: string } = {},
): (Answer | null)[] {
  const source = checked(TextSchema, text, 'text');
  const answers = readColumns(source, checked(NameOptionSchema, options, 'options'));
  return Array.from(answers.x, (x, row) => (Number.isNaN(x) ? null : answerAt(answers, row)));
}

/** The text of an answers file, as `rgby run` prints it. */
export function writeAnswers(answers: readonly Answer[]): string {
  return [...answerChunks(toColumns(answers, 'answers', 'refuse'))].join('');
}

/**
 * Grades answers, by default with the course's tolerance of 5%. Missing, extra and malformed
 * answers are wrong. `wrongIndexes` count from 0.
 * @throws {InputError} if `expected` is empty, or holds anything but answers.
 */
export function compareAnswers(
  actual: readonly (Answer | null)[],
  expected: readonly (Answer | null)[],
  tolerance: Tolerance = COURSE_TOLERANCE,
): { total: number; wrong: number; wrongIndexes: number[] } {
  const { total, wrong, wrongRows } = compareColumns(
    toColumns(actual, 'actual', 'count-as-wrong'),
    toColumns(expected, 'expected', 'refuse'),
    checked(ToleranceSchema, tolerance, 'tolerance'),
  );
  if (expected.length === 0) throw new InputError(message('compare.noneExpected'));
  return { total, wrong, wrongIndexes: [...wrongRows] };
}

function answerAt({ x, y, colour }: Answers, row: number): Answer {
  return { x: x[row], y: y[row], colour: COLOUR_NAMES[colour[row]] };
}

function toColumns(list: unknown, name: string, malformed: 'refuse' | 'count-as-wrong'): Answers {
  const rows = checked(rowsUpTo(MAX_QUERIES), list, name);
  const answers = createAnswers(rows.length);
  answers.x.fill(NaN);
  for (const [index, row] of rows.entries()) {
    if (malformed === 'count-as-wrong' && !is(AnswerSchema, row)) continue;
    const { x, y, colour } = checked(AnswerSchema, row, `${name}[${index}]`);
    answers.x[index] = x;
    answers.y[index] = y;
    answers.colour[index] = COLOUR_NAMES.indexOf(colour);
  }
  return answers;
}
