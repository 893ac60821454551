import { createAnswers, type Answers } from '#shared/cells/answers.ts';
import { compareAnswers, compareInTime, describeAnswer } from '#shared/cells/compare-answers.ts';
import { readAnswers, type AnswersFile } from '#shared/cells/files/read-answers.ts';
import { DEFAULT_RULE, DELETED, tickAt, type Queries, type Scene } from '#shared/cells/scene.ts';
import type { Grade, WrongAnswer } from '#shared/cells/types.ts';
import { InputError } from '#shared/input-error.ts';
import type { Steps } from '#shared/steps.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { fillAnswers } from './answer-queries.ts';
import { CellEngine } from './engine/engine.ts';

const MAX_LISTED = 200;

/**
 * Checks a file of answers against a scene, under the standard rule. It runs an engine of its own,
 * so the open world is neither changed nor held up.
 */
export function* grade(
  scene: Scene,
  { name, bytes }: { name: string; bytes: Uint8Array },
  pool: Pool,
): Steps<Grade> {
  const { queries, cells } = scene;
  if (queries.id.length === 0 || queries.id.some((id) => cells.colour[id] === DELETED)) {
    throw new InputError(
      `${name} holds answers, but the open world has no queries. Open their scene first.`,
    );
  }
  const given = readAnswers(bytes, { name });
  yield 0;

  const expected = createAnswers(queries.id.length);
  const engine = new CellEngine({ ...scene, rule: DEFAULT_RULE }, { pool });
  try {
    for (const { tick, lastTick } of fillAnswers(engine, queries, expected)) yield tick / lastTick;
  } finally {
    engine.dispose();
  }
  return listMistakes(given, expected, queries);
}

function listMistakes(given: AnswersFile, expected: Answers, queries: Queries): Grade {
  const { total, wrong, wrongRows } = compareAnswers(given, expected);
  const isAsked = (row: number): boolean => row < queries.id.length;
  const describe = (row: number): WrongAnswer => ({
    line: given.line.at(row) ?? null,
    query: isAsked(row) ? { id: queries.id[row], tick: tickAt(queries.seconds[row]) } : null,
    given: describeAnswer(given, row),
    expected: describeAnswer(expected, row),
  });
  // Rows beyond the last query are the highest, and stay last.
  wrongRows.sort((a, b) => (isAsked(a) && isAsked(b) ? compareInTime(queries, a, b) : a - b));
  return { total, wrong, earliest: Array.from(wrongRows.subarray(0, MAX_LISTED), describe) };
}
