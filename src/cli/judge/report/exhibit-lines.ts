/** A failing scene in words: its cells, what the program answered, and what should have happened. */
import { stripVTControlCharacters } from 'node:util';
import { answerText, poseAt } from '#shared/cells/answers.ts';
import { isRightAnswer } from '#shared/cells/compare-answers.ts';
import type { ExplainedTick } from '#shared/cells/explanation.ts';
import { COLOUR_NAMES, tickAt, type Cell } from '#shared/cells/scene.ts';
import type { Tolerance } from '#shared/cells/tolerance.ts';
import { printable } from '#shared/quote.ts';
import { isAboutQueries } from '#worker/cells/mistakes/catalogue.ts';
import { explainTick, explainedTickText } from '../../cells/explain-tick.ts';
import type { Exhibit } from '../judge-program.ts';
import { isAnswered, type AnsweredResult } from '../run-test.ts';
import { toDraft, type Draft } from '../scenes/draft.ts';
import { cellsAfter } from '../simpler-scenes.ts';
import { indented, table } from './lines.ts';

const MOST_CELLS_SHOWN = 12;
const MOST_QUERIES_SHOWN = 6;
const ERROR_LINES_SHOWN = 12;

export function exhibitLines({ name, result, row }: Exhibit, tolerance: Tolerance): string[] {
  const draft = toDraft(result.test.scene);
  if (!isAnswered(result) || row === undefined) {
    return [...sceneLines(draft, false), ...errorLines(result.errorTail)];
  }
  const { seconds, id } = draft.queries[row];
  const tick = tickAt(seconds);
  const isExplained = tick > 0 && !isAboutQueries({ id: name });
  const explained = isExplained ? explainTick(result.test.scene, id, tick) : undefined;
  return [
    ...sceneLines(draft, true, explained),
    ...answerLines(result, row, tolerance),
    ...(explained ? explanationLines(explained) : []),
  ];
}

/** A program may crash in any scene, so the cells are a cause only if it gave answers. */
function sceneLines(draft: Draft, isCause: boolean, explained?: ExplainedTick): string[] {
  const { width, height, cells } = draft;
  const world = `in a world ${width} wide and ${height} high`;
  const isWhole = cells.length <= MOST_CELLS_SHOWN;
  const ids = isWhole ? [...cells.keys()] : explained ? involvedIds(explained) : [];
  if (ids.length === 0) return [`The scene has ${cells.length} cells, ${world}.`];

  const pose = ({ x, y, colour }: Cell): string =>
    `${COLOUR_NAMES[colour]} at (${Number(x.toPrecision(12))}, ${Number(y.toPrecision(12))})`;
  const tick = explained?.tick ?? 0;
  const later = tick > 1 ? cellsAfter(draft, tick - 1) : undefined;
  const heading = ['cell', 'radius', 'range', 'starts', later ? `before tick ${tick}` : ''];
  const rows = ids.map((id) => {
    const { radius, range } = cells[id];
    return [id, radius, range, pose(cells[id]), later ? pose(later[id]) : ''];
  });
  const these = ids.length === 1 ? 'is one cell that shows' : `are ${ids.length} cells that show`;
  const lead = `Here ${these} it, ${isWhole ? '' : `among ${cells.length} `}${world}:`;
  return [
    isCause ? lead : `The scene is ${width} wide and ${height} high:`,
    ...table([heading, ...rows]),
  ];
}

function involvedIds({ id, stoppedBy, seenIds }: ExplainedTick): number[] {
  const blockers = stoppedBy?.kind === 'cell' ? [stoppedBy.id] : [];
  return [...new Set([id, ...blockers, ...seenIds.flat()])].slice(0, MOST_CELLS_SHOWN);
}

function answerLines(
  { test: { scene, expected }, given }: AnsweredResult,
  wrongRow: number,
  tolerance: Tolerance,
): string[] {
  const { seconds, id } = scene.queries;
  const rows = id.length <= MOST_QUERIES_SHOWN ? [...id.keys()] : [wrongRow];
  const isWrong = (row: number): boolean =>
    row === wrongRow || !isRightAnswer(poseAt(given, row), expected, row, tolerance);
  return [
    'Your answers, beside the right ones:',
    ...table([
      ['time', 'tick', 'cell', 'your answer', 'right answer', ''],
      ...rows.map((row) => [
        ...[seconds[row], tickAt(seconds[row]), id[row]],
        ...[answerText(given, row), answerText(expected, row), isWrong(row) ? 'wrong' : ''],
      ]),
    ]),
  ];
}

function explanationLines(explained: ExplainedTick): string[] {
  const [heading, ...lines] = explainedTickText(explained).trimEnd().split('\n');
  return [`This is what should happen. ${heading}`, ...lines];
}

function errorLines(errorTail: string): string[] {
  const lines = stripVTControlCharacters(errorTail)
    .split(/[\r\n]+/)
    .filter((line) => line.trim() !== '');
  if (lines.length === 0) return [];
  return ['Its standard error ends:', ...indented(lines.slice(-ERROR_LINES_SHOWN).map(printable))];
}
