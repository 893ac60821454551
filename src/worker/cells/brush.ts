import type { CommandOf } from '#shared/cells/commands.ts';
import { EPSILON } from '#shared/cells/constants.ts';
import { boxAround, distance, strokeMeets, type Point } from '#shared/cells/shapes.ts';
import type { CellEngine } from './engine/engine.ts';

const MAX_GRID_POINTS = 1_000_000;

/** The whole numbers from `first` to `last`. */
interface Span {
  first: number;
  last: number;
}

/**
 * The points of the brush's grid that are under its stroke and have room for a cell; undefined if
 * there are too many to look at. The grid is fixed to the walls, so that strokes that cross or join
 * make one even patch. Cells strike out the points that they cover, which is far quicker than
 * asking the index about each point.
 */
export function freeGridPoints(
  engine: CellEngine,
  { stroke, pitch, radius }: CommandOf<'brush'>,
): Point[] | undefined {
  const placeOf = (line: number): number => (line + 0.5) * pitch;
  const linesIn = (min: number, max: number, within?: Span): Span => ({
    first: Math.max(Math.ceil(min / pitch - 0.5), within?.first ?? 0),
    last: Math.min(Math.floor(max / pitch - 0.5), within?.last ?? Infinity),
  });
  const margin = radius - EPSILON;
  const box = boxAround(stroke.from, stroke.to, stroke.reach);
  const columns = linesIn(box.minX, box.maxX, linesIn(margin, engine.width - margin));
  const rows = linesIn(box.minY, box.maxY, linesIn(margin, engine.height - margin));
  if (sizeOf(columns) <= 0 || sizeOf(rows) <= 0) return [];
  if (sizeOf(columns) * sizeOf(rows) > MAX_GRID_POINTS) return undefined;

  const visit = (across: Span, up: Span, use: (point: Point, at: number) => void): void => {
    for (let row = up.first; row <= up.last; row++) {
      for (let column = across.first; column <= across.last; column++) {
        const at = (row - rows.first) * sizeOf(columns) + column - columns.first;
        use({ x: placeOf(column), y: placeOf(row) }, at);
      }
    }
  };
  const taken = new Uint8Array(sizeOf(columns) * sizeOf(rows));
  const reached = boxAround(stroke.from, stroke.to, stroke.reach + radius);
  for (const cell of engine.cellsInBox(reached)) {
    const reach = cell.radius + margin;
    const across = linesIn(cell.x - reach, cell.x + reach, columns);
    if (sizeOf(across) <= 0) continue;
    visit(across, linesIn(cell.y - reach, cell.y + reach, rows), (point, at) => {
      if (distance(point, cell) < reach) taken[at] = 1;
    });
  }

  const free: Point[] = [];
  visit(columns, rows, ({ x, y }, at) => {
    if (!taken[at] && strokeMeets(stroke, { x, y, radius: 0 })) free.push({ x, y });
  });
  return free;
}

function sizeOf({ first, last }: Span): number {
  return last - first + 1;
}
