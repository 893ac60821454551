import { createAnswers, type Answers } from '#shared/cells/answers.ts';
import { tickAt, type Queries } from '#shared/cells/scene.ts';
import type { CellEngine } from './engine/engine.ts';

/** More than there can be queries, so that a tick and a row share one exact sort key. */
const ROWS_PER_TICK = 2 ** 24;

/** Runs an engine from tick 0 to the last query. Every query must name a living cell. */
export function answerQueries(
  engine: CellEngine,
  queries: Queries,
  onProgress?: (tick: number, lastTick: number) => void,
): Answers {
  const answers = createAnswers(queries.id.length);
  for (const { tick, lastTick } of fillAnswers(engine, queries, answers))
    onProgress?.(tick, lastTick);
  return answers;
}

/** The same, pausing after each tick or jump, for a caller that must stay responsive. */
export function* fillAnswers(
  engine: CellEngine,
  { seconds, id }: Queries,
  answers: Answers,
): Generator<{ tick: number; lastTick: number }, void, undefined> {
  const keys = seconds.map((time, row) => tickAt(time) * ROWS_PER_TICK + row).sort();
  const lastTick = Math.floor((keys.at(-1) ?? 0) / ROWS_PER_TICK);
  let tick = 0;
  for (let at = 0; at < keys.length; at++) {
    const dueTick = Math.floor(keys[at] / ROWS_PER_TICK);
    if (dueTick > tick) {
      for (const done of engine.advanceInSteps(dueTick - tick))
        yield { tick: tick + done, lastTick };
      tick = dueTick;
      yield { tick, lastTick };
    }
    const row = keys[at] - dueTick * ROWS_PER_TICK;
    const cell = engine.cell(id[row]);
    if (!cell) throw new RangeError(`There is no cell ${id[row]}`);
    answers.x[row] = cell.x;
    answers.y[row] = cell.y;
    answers.colour[row] = cell.colour;
  }
}
