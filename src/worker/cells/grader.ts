import type { Answers } from '#shared/cells/answers.ts';
import { compareAnswers, compareInTime, describeAnswer } from '#shared/cells/compare-answers.ts';
import { readAnswers, type AnswersFile } from '#shared/cells/files/read-answers.ts';
import { DEFAULT_RULE, DELETED, tickAt, type Queries, type Scene } from '#shared/cells/scene.ts';
import type { Grade, GradingProgress, WrongAnswer } from '#shared/cells/types.ts';
import { InputError } from '#shared/input-error.ts';
import { QueryRun } from './answer-queries.ts';
import { CellEngine } from './engine/engine.ts';

const MAX_LISTED = 200;

/**
 * Checks answers against a scene as it was opened, under the standard rule. It runs an engine of
 * its own, a slice at a time, so the open world is neither changed nor held up.
 */
export class Grader {
  /** Kept only if it has queries: it is as large as the world itself. */
  readonly #scene: Scene | undefined;
  #job: { given: AnswersFile; engine: CellEngine; run: QueryRun } | undefined;

  constructor(scene: Scene) {
    const { id } = scene.queries;
    const canAnswer = id.length > 0 && id.every((cell) => scene.cells.colour[cell] !== DELETED);
    this.#scene = canAnswer ? scene : undefined;
  }

  start(name: string, bytes: Uint8Array): null {
    if (!this.#scene) {
      throw new InputError(
        `${name} holds answers, but the open world has no queries. Open their scene first.`,
      );
    }
    const given = readAnswers(bytes, { name });
    this.stop();
    const engine = new CellEngine({ ...this.#scene, rule: DEFAULT_RULE });
    this.#job = { given, engine, run: new QueryRun(engine, this.#scene.queries) };
    return null;
  }

  advance(ticks: number): GradingProgress {
    if (!this.#job || !this.#scene) throw new InputError('No answers are being checked.');
    const { given, run } = this.#job;
    if (!run.advance(ticks)) return { fraction: run.tick / run.lastTick };
    this.stop();
    return { grade: grade(given, run.answers, this.#scene.queries) };
  }

  stop(): null {
    this.#job?.engine.dispose();
    this.#job = undefined;
    return null;
  }
}

function grade(given: AnswersFile, expected: Answers, queries: Queries): Grade {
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
