import { message } from '#messages/message.ts';
import {
  compareAnswers,
  compareInTime,
  createAnswers,
  poseAt,
  type Answers,
} from '#shared/cells/answers.ts';
import type { Diagnosis } from '#shared/cells/diagnosis.ts';
import {
  formFault,
  passedOverNote,
  readAnswers,
  type AnswersFile,
} from '#shared/cells/files/read-answers.ts';
import { precisionNote } from '#shared/cells/rounding.ts';
import { DEFAULT_RULE, tickAt, type Scene } from '#shared/cells/scene.ts';
import type { CellTypes, Grade, Submission, WrongAnswer } from '#shared/cells/types.ts';
import { InputError } from '#shared/input-error.ts';
import type { Steps } from '#shared/steps.ts';
import type { Jobs } from '#worker/runtime/world.ts';
import type { Pool } from '#worker/threads/pool.ts';
import { fillAnswers } from './answer-queries.ts';
import { CellEngine } from './engine/engine.ts';
import type { LivingCells } from './engine/store.ts';
import { diagnose } from './judge/diagnose.ts';

const MAX_LISTED = 200;

/**
 * Checks files of answers against a scene, under the standard rule. It runs an engine of its own, so
 * the open world is neither changed nor held up, and keeps the right answers for the next file.
 */
export function gradingJobs(
  scene: Scene & LivingCells,
  pool: Pool,
): Pick<Jobs<CellTypes>, 'grade' | 'diagnose'> {
  const { queries, cells } = scene;
  let rightAnswers: Answers | undefined;

  function read({ name, bytes }: Submission): AnswersFile {
    // A world that begins with removed cells is no longer the scene that the queries are about.
    if (queries.id.length === 0 || scene.ids)
      throw new InputError(message('compare.noQueries', name));
    return readAnswers(bytes, { name });
  }

  /** Throws for a file that cannot be read before it first yields, and so before any long run. */
  function* grade(submission: Submission): Steps<Grade> {
    const given = read(submission);
    const passedOver = passedOverNote(given);
    const fault = formFault(given, queries.id.length);
    if (fault !== undefined) return { kind: 'malformed', fault, passedOver };
    yield 0;

    const expected = (rightAnswers ??= yield* runToAnswers(scene, pool));
    const { total, wrong, wrongRows } = compareAnswers(given, expected, submission.tolerance);
    const describe = (row: number): WrongAnswer => ({
      line: given.line[row],
      query: { id: queries.id[row], tick: tickAt(queries.seconds[row]) },
      radius: cells.radius[queries.id[row]],
      given: poseAt(given, row),
      expected: poseAt(expected, row),
    });
    wrongRows.sort((a, b) => compareInTime(queries, a, b));
    const earliest = Array.from(wrongRows.subarray(0, MAX_LISTED), describe);
    const precision = precisionNote(given, expected, submission.tolerance);
    return { kind: 'compared', total, wrong, earliest, precision, passedOver };
  }

  function* findMistakes(submission: Submission): Steps<Diagnosis> {
    const given = read(submission);
    const fault = formFault(given, queries.id.length);
    if (fault !== undefined) throw new InputError(fault);
    const expected = (rightAnswers ??= yield* runToAnswers(scene, pool));
    const { tolerance } = submission;
    return yield* diagnose({ scene, rule: DEFAULT_RULE, given, expected, tolerance });
  }

  return { grade, diagnose: findMistakes };
}

function* runToAnswers(scene: Scene & LivingCells, pool: Pool): Steps<Answers> {
  const answers = createAnswers(scene.queries.id.length);
  const engine = new CellEngine({ ...scene, rule: DEFAULT_RULE }, { pool });
  try {
    for (const { tick, lastTick } of fillAnswers(engine, scene.queries, answers))
      yield tick / lastTick;
    return answers;
  } finally {
    engine.dispose();
  }
}
