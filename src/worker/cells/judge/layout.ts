/** Small scenes as lists, which are easier to build and to cut down than columns are. */
import { COLOUR_COUNT } from '#shared/cells/constants.ts';
import {
  HEADINGS,
  createCellTable,
  setCell,
  type Arena,
  type Cell,
  type Scene,
} from '#shared/cells/scene.ts';
import type { Point } from '#shared/cells/shapes.ts';

/** Cells inside walls, whose sizes are whole numbers. */
export interface Layout {
  width: number;
  height: number;
  cells: Cell[];
}

export interface Query {
  seconds: number;
  id: number;
}

/** The range of a cell that is to see nobody. It is above 0, as in the course's scenes. */
export const SHORT_RANGE = 0.05;

export const COLOURS = HEADINGS.map((_, colour) => colour);

export function toArena({ width, height, cells }: Layout): Arena {
  const table = createCellTable(cells.length);
  cells.forEach((cell, id) => setCell(table, id, cell));
  return { width, height, cells: table };
}

export function toScene(layout: Layout, queries: readonly Query[]): Scene {
  const seconds = Float64Array.from(queries, (query) => query.seconds);
  const id = Uint32Array.from(queries, (query) => query.id);
  return { ...toArena(layout), queries: { seconds, id } };
}

export function toLayout({ width, height, cells: { x, y, radius, range, colour } }: Arena): Layout {
  const cells = Array.from(x, (_, id) => {
    return { x: x[id], y: y[id], radius: radius[id], range: range[id], colour: colour[id] };
  });
  return { width, height, cells };
}

export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

export function roundedCell(cell: Cell, decimals: number): Cell {
  const lengths = [cell.x, cell.y, cell.radius, cell.range];
  const [x, y, radius, range] = lengths.map((length) => rounded(length, decimals));
  return { x, y, radius, range, colour: cell.colour };
}

/** Moved by an offset, without the stray last digits that adding brings. */
export function shifted(cell: Cell, by: Point): Cell {
  return roundedCell({ ...cell, x: cell.x + by.x, y: cell.y + by.y }, 13);
}

/**
 * The same cells, and after them a giant that they never meet. A search that allows for the
 * largest radius then covers them all, so that an index has no chance to lose one.
 */
export function besideGiant({ width, height, cells }: Layout): Layout {
  const radius = Math.max(width, height);
  const giant = { x: 2 * radius + 1, y: radius + 1, radius, range: radius, colour: 0 };
  return { width: 3 * radius + 2, height: 3 * radius + 2, cells: [...cells, giant] };
}

/** Cells around (0, 0), in the middle of a square world that holds their views. */
export function enclosed(cells: readonly Cell[]): Layout {
  const reaches = cells.map(({ x, y, radius, range }) => {
    return Math.max(Math.abs(x), Math.abs(y)) + Math.max(radius, range);
  });
  const half = Math.ceil(Math.max(...reaches) + 1);
  // Off the exact middle, where a quadtree splits, because this scene must not test the index.
  const origin = { x: half + 0.125, y: half - 0.375 };
  return { width: 2 * half, height: 2 * half, cells: cells.map((cell) => shifted(cell, origin)) };
}

/** The colour that moves the other way. */
export function oppositeOf(colour: number): number {
  return colour ^ 1;
}

/** The colour that is `places` further on in the cycle red, green, blue, yellow. */
export function colourOn(colour: number, places: number): number {
  return (colour + places + COLOUR_COUNT) % COLOUR_COUNT;
}

/** The point that is `ahead` of (0, 0) in a colour's direction, and `aside` to the right or up. */
export function pointAt(colour: number, ahead: number, aside: number): Point {
  const { x, y } = HEADINGS[colour];
  return { x: x * ahead + Math.abs(y) * aside, y: y * ahead + Math.abs(x) * aside };
}
