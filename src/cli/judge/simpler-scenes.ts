/** The ways in which a scene can be made simpler. */
import { DEFAULT_RULE, tickAt, type Cell } from '#shared/cells/scene.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { cellOf, rounded, roundedCell, toScene, type Draft } from './scenes/draft.ts';

const CROP_MARGIN = 1;

/** The other cells go, with their queries. Those that stay keep their order. */
export function keepingCells(draft: Draft, isKept: (id: number) => boolean): Draft {
  const keptIds = [...draft.cells.keys()].filter(isKept);
  const newIds = new Map(keptIds.map((id, newId) => [id, newId]));
  return {
    ...draft,
    cells: keptIds.map((id) => draft.cells[id]),
    queries: draft.queries.flatMap(({ seconds, id }) => {
      const newId = newIds.get(id);
      return newId === undefined ? [] : [{ seconds, id: newId }];
    }),
  };
}

export function cellsAfter(draft: Draft, ticks: number): Cell[] {
  return withEngine(draft, (engine) => {
    engine.advance(ticks);
    const { cells } = engine.view();
    return draft.cells.map((_, id) => cellOf(cells, id));
  });
}

/** With the walls brought in to whole numbers near the cells. */
export function cropped(draft: Draft): Draft {
  const span = (axis: 'x' | 'y', size: number): [start: number, size: number] => {
    const low = draft.cells.reduce(
      (least, cell) => Math.min(least, cell[axis] - cell.radius),
      size,
    );
    const high = draft.cells.reduce((most, cell) => Math.max(most, cell[axis] + cell.radius), 0);
    const start = Math.max(Math.floor(low - CROP_MARGIN), 0);
    return [start, Math.min(Math.ceil(high + CROP_MARGIN), size) - start];
  };
  const [left, width] = span('x', draft.width);
  const [bottom, height] = span('y', draft.height);
  const shifted = (cell: Cell): Cell => ({ ...cell, x: cell.x - left, y: cell.y - bottom });
  return { ...draft, width, height, cells: draft.cells.map(shifted) };
}

export function withRoundNumbers(draft: Draft, decimals: number): Draft {
  const queries = draft.queries.map(({ seconds, id }) => {
    const shorter = rounded(seconds, 2);
    return { seconds: tickAt(shorter) === tickAt(seconds) ? shorter : seconds, id };
  });
  return { ...draft, cells: draft.cells.map((cell) => roundedCell(cell, decimals)), queries };
}

/** No cell overlaps another, crosses a wall, or has shrunk to nothing. */
export function isLegal(draft: Draft): boolean {
  if (draft.cells.some(({ radius, range }) => radius === 0 || range === 0)) return false;
  const { overlappingCount, outsideCount } = withEngine(draft, (engine) => engine.misplaced());
  return overlappingCount + outsideCount === 0;
}

function withEngine<Value>(draft: Draft, use: (engine: CellEngine) => Value): Value {
  const engine = new CellEngine({ ...toScene(draft), rule: DEFAULT_RULE });
  const value = use(engine);
  engine.dispose();
  return value;
}
