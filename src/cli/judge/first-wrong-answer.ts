/** Which wrong answer of a test to look at. */
import { compareInTime } from '#shared/cells/compare-answers.ts';
import { tickAt, type Cell } from '#shared/cells/scene.ts';
import { disagreeingRows, type IsNear } from '#worker/cells/mistakes/reproduce.ts';
import { isAnswered, type TestResult } from './run-test.ts';
import { cellOf } from './scenes/draft.ts';

export interface WrongAnswer {
  row: number;
  id: number;
  tick: number;
  /** How many cells had their centres in its view at the start, itself included. */
  crowding: number;
}

/** Among thousands of cells that go wrong together, a few are enough to choose from. */
const MOST_COMPARED = 200;

/** Of the answers that go wrong first, the one whose cell has the least around it. */
export function firstWrongAnswer(result: TestResult, isNear: IsNear): WrongAnswer | undefined {
  if (!isAnswered(result)) return undefined;
  const { cells, queries } = result.test.scene;
  const wrong = disagreeingRows(result.given, result.test.expected, isNear)
    .sort((a, b) => compareInTime(queries, a, b))
    .slice(0, MOST_COMPARED)
    .map((row) => ({ row, id: queries.id[row], tick: tickAt(queries.seconds[row]) }));
  const crowding = ({ x, y, range }: Cell): number =>
    cells.x.filter(
      (_, id) => Math.max(Math.abs(cells.x[id] - x), Math.abs(cells.y[id] - y)) <= range,
    ).length;
  return wrong
    .filter(({ tick }) => tick === wrong[0].tick)
    .map((answer) => ({ ...answer, crowding: crowding(cellOf(cells, answer.id)) }))
    .sort((a, b) => a.crowding - b.crowding)
    .at(0);
}
