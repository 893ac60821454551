/** The data of Cell Life, as files, the engine and the page all see it. */
import { message, type Message } from '#messages/message.ts';
import { MAX_LENGTH, MAX_TIME_SECONDS } from '#shared/limits.ts';
import { EPSILON, TICKS_PER_SECOND } from './constants.ts';

/** A colour is its index here, which is also the order in which colours follow each other. */
export const COLOUR_NAMES = ['red', 'green', 'blue', 'yellow'] as const;
export const COLOUR_LETTERS = ['r', 'g', 'b', 'y'] as const;

export function colourName(colour: number): Message {
  return message(`colour.${COLOUR_NAMES[colour]}`);
}

/** The way each colour moves, with y up. */
export const HEADINGS = [
  { name: 'up', x: 0, y: 1 },
  { name: 'down', x: 0, y: -1 },
  { name: 'left', x: -1, y: 0 },
  { name: 'right', x: 1, y: 0 },
] as const;

export interface Disc {
  x: number;
  y: number;
  radius: number;
}

export interface Cell extends Disc {
  range: number;
  colour: number;
}

/** Cells as columns of equal length. In a scene, a cell's id is its row. */
export interface CellTable {
  x: Float64Array;
  y: Float64Array;
  radius: Float64Array;
  range: Float64Array;
  colour: Uint8Array;
}

export interface Queries {
  seconds: Float64Array;
  id: Uint32Array;
}

/** Cells inside their walls. */
export interface Arena {
  width: number;
  height: number;
  cells: CellTable;
}

export interface Scene extends Arena {
  queries: Queries;
}

/** The four whole numbers of the recolouring rule. */
export interface Rule {
  ownAtLeast: number;
  ownOverPercent: number;
  previousAtLeast: number;
  previousUnderPercent: number;
}

export const DEFAULT_RULE: Readonly<Rule> = {
  ownAtLeast: 3,
  ownOverPercent: 70,
  previousAtLeast: 1,
  previousUnderPercent: 10,
};

export const INDEX_NAMES = ['kd', 'quad', 'brute'] as const;
export type IndexName = (typeof INDEX_NAMES)[number];

/** Why no cell can have these numbers. Overlapping another, or a wall, is not a fault. */
export function cellFault(
  x: number,
  y: number,
  radius: number,
  range: number,
): Message | undefined {
  if (!(Math.abs(x) <= MAX_LENGTH && Math.abs(y) <= MAX_LENGTH)) {
    return message('cell.badCentre', x, y, MAX_LENGTH);
  }
  if (!(radius >= 0 && radius <= MAX_LENGTH)) return message('cell.badRadius', radius, MAX_LENGTH);
  if (!(range >= 0 && range < Infinity)) return message('cell.badRange', range);
  return undefined;
}

export function createCellTable(rows: number): CellTable {
  return {
    x: new Float64Array(rows),
    y: new Float64Array(rows),
    radius: new Float64Array(rows),
    range: new Float64Array(rows),
    colour: new Uint8Array(rows),
  };
}

export function setCell(cells: CellTable, id: number, cell: Cell): void {
  cells.x[id] = cell.x;
  cells.y[id] = cell.y;
  cells.radius[id] = cell.radius;
  cells.range[id] = cell.range;
  cells.colour[id] = cell.colour;
}

export function createQueries(rows: number): Queries {
  return { seconds: new Float64Array(rows), id: new Uint32Array(rows) };
}

/** The number of ticks after which a query at `seconds` is answered. */
export function tickAt(seconds: number): number {
  return Math.floor(TICKS_PER_SECOND * seconds + EPSILON);
}

export const MAX_TICKS = tickAt(MAX_TIME_SECONDS);
