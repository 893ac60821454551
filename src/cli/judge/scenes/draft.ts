/** Small scenes as lists, which are easier to build and to cut down than columns are. */
import {
  COLOUR_COUNT,
  HEADINGS,
  TICKS_PER_SECOND,
  createCellTable,
  setCell,
  type Cell,
  type CellTable,
  type Scene,
} from '#shared/cells/scene.ts';
import type { Point } from '#shared/cells/shapes.ts';

export interface Query {
  seconds: number;
  id: number;
}

export interface Draft {
  width: number;
  height: number;
  cells: Cell[];
  queries: Query[];
}

/** The range of a cell that is to see nobody. It is above 0, as in the course's scenes. */
export const SHORT_RANGE = 0.05;

/** A near miss: far more than the rules' epsilon, and less than some programs allow for rounding. */
export const HAIR = 0.0005;

export const COLOURS = HEADINGS.map((_, colour) => colour);

export function toScene({ width, height, cells, queries }: Draft): Scene {
  const table = createCellTable(cells.length);
  cells.forEach((cell, id) => setCell(table, id, cell));
  return {
    width,
    height,
    cells: table,
    queries: {
      seconds: Float64Array.from(queries, ({ seconds }) => seconds),
      id: Uint32Array.from(queries, ({ id }) => id),
    },
  };
}

export function toDraft({ width, height, cells, queries }: Scene): Draft {
  return {
    width,
    height,
    cells: Array.from(cells.x, (_, id) => cellOf(cells, id)),
    queries: Array.from(queries.id, (id, row) => ({ seconds: queries.seconds[row], id })),
  };
}

export function cellOf({ x, y, radius, range, colour }: CellTable, id: number): Cell {
  return { x: x[id], y: y[id], radius: radius[id], range: range[id], colour: colour[id] };
}

export function rounded(value: number, decimals: number): number {
  return Number(value.toFixed(decimals));
}

export function roundedCell({ x, y, radius, range, colour }: Cell, decimals = 5): Cell {
  return {
    x: rounded(x, decimals),
    y: rounded(y, decimals),
    radius: rounded(radius, decimals),
    range: rounded(range, decimals),
    colour,
  };
}

/** A time early in a tick, so that rounding down and rounding to the nearest agree on it. */
export function timeIn(tick: number): number {
  return rounded((tick + 0.2) / TICKS_PER_SECOND, 2);
}

/**
 * Asks about every cell at each of the ticks. No two times are equal, so that a program that sorts
 * its queries keeps their order, even with a sort that is not stable.
 */
export function askingAll(cellCount: number, ticks: readonly number[]): Query[] {
  const spacing = cellCount <= 10_000 ? 1e-6 : 1e-9;
  return ticks.flatMap((tick) =>
    Array.from({ length: cellCount }, (_, id) => ({
      seconds: rounded(timeIn(tick) + id * spacing, 9),
      id,
    })),
  );
}

/** The colour that moves the other way. */
export function oppositeOf(colour: number): number {
  return colour ^ 1;
}

/** So many places on in the cycle of colours. */
export function colourOn(colour: number, places: number): number {
  return (colour + places + COLOUR_COUNT) % COLOUR_COUNT;
}

/** The point that is `ahead` of an origin in a colour's direction, and `aside` from that line. */
export function pointFrom(origin: Point, colour: number, ahead: number, aside: number): Point {
  const { x, y } = HEADINGS[colour];
  return {
    x: origin.x + x * ahead + Math.abs(y) * aside,
    y: origin.y + y * ahead + Math.abs(x) * aside,
  };
}
