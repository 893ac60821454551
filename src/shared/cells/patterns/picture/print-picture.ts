/**
 * Prints a picture in cells on a weave: the more of a colour it has at a square, the larger the
 * runner there. With signposts the runners circle for ever, and without they pile up at the walls.
 *
 * A link holds a scene as deflated text, so the numbers here are few and short in decimal: a square
 * is one metre, and a radius is one of nine.
 */
import type { Arena } from '#shared/cells/scene.ts';
import { clamp, type Point } from '#shared/cells/shapes.ts';
import type { Steps } from '#shared/steps.ts';
import { COLOUR_COUNT, TICKS_PER_SECOND } from '../../constants.ts';
import { SPECKS_PER_CIRCUIT, addSignposts, lapTicks, type SignpostSizes } from '../circuit.ts';
import type { Network } from '../halftone.ts';
import { BLIND, GREEN, Layout, RED } from '../layout.ts';
import { weaveOn, type Board } from '../weave.ts';
import type { Plate } from './plate.ts';
import {
  FULL_LEVEL,
  coarsestScreen,
  colourAt,
  countLit,
  keepBrightest,
  screenPlate,
  type Screen,
} from './screen.ts';

export interface PrintOrder {
  /** Met exactly, unless the picture is almost empty or only a few squares thick. */
  cells: number;
  keepsMoving: boolean;
}

export interface Print {
  arena: Arena;
  /** How many of the cells are specks, which turn the others back. */
  specks: number;
  /** The picture is whole again after every so many ticks, unless it dissolves. */
  period?: number;
}

/** So many cells fit in a link, even for a picture of noise, which deflates worst. */
export const USUAL_PICTURE_CELLS = 12_000;

/** Lengths are in steps. Crossing runners pass as near as (SQUARE - 1) / √2: two of the largest. */
const SQUARE = TICKS_PER_SECOND;
const RADII = [1.35, 1.8, 2.25, 2.7, 3.15, 3.6, 4.05, 4.5, 4.935];
const RUNNER_RANGE = 6;
const SIGNPOST_SIZES: SignpostSizes = { offset: 5.55, speckRadius: 0.015 };

/** A board begins after a square of margin, and one in which runners turn. */
const FIRST_SQUARE = 2;

/** The faintest squares go unlit to make the count exact, but never so many as to spoil the picture. */
const LEAST_KEPT = 0.75;

export function* printPicture(plate: Plate, order: PrintOrder): Steps<Print> {
  const isEnough = (screen: Screen): boolean =>
    countLit(screen) + (order.keepsMoving ? countSpecks(screen) : 0) >= order.cells;
  const screen = yield* coarsestScreen(plate, screenPlate, isEnough);
  return yield* (order.keepsMoving ? printMoving : printDissolving)(screen, order.cells);
}

function* printDissolving(screen: Screen, cells: number): Steps<Print> {
  const { width, height } = weaveOn(boardUnder(screen));
  const layout = new Layout(trimToward(screen, cells), TICKS_PER_SECOND);
  yield* addRunners(layout, screen, { x: 0, y: 0 }, BLIND);
  return { arena: roundToMillimetres(layout.enclose(width, height)), specks: 0 };
}

function* printMoving(screen: Screen, cells: number): Steps<Print> {
  const bare = boardUnder(screen);
  const board = padToRepeat(bare);
  const network = weaveOn(board);
  const inset = {
    x: Math.floor((board.columnPairs - bare.columnPairs) / 2),
    y: Math.floor((board.rowPairs - bare.rowPairs) / 2),
  };
  const used = usedPairs(screen);
  const tracks = [
    ...used.columns.map((pair) => network.tracks[inset.x + pair]),
    ...used.rows.map((pair) => network.tracks[board.columnPairs + inset.y + pair]),
  ];
  const specks = SPECKS_PER_CIRCUIT * tracks.length;

  const layout = new Layout(trimToward(screen, cells - specks) + specks, TICKS_PER_SECOND);
  yield* addRunners(layout, screen, inset, RUNNER_RANGE);
  for (const track of tracks) addSignposts(layout, track, SIGNPOST_SIZES);
  const arena = roundToMillimetres(layout.enclose(network.width, network.height));
  return { arena, specks, period: periodOf(network) };
}

function boardUnder({ columns, rows }: Screen): Board {
  return { columnPairs: columns / 2, rowPairs: rows / 2, square: SQUARE };
}

function countSpecks(screen: Screen): number {
  const { columns, rows } = usedPairs(screen);
  return SPECKS_PER_CIRCUIT * (columns.length + rows.length);
}

/** The pairs of columns, and of rows, whose circuit has a runner and so needs signposts. */
function usedPairs({ columns, rows, levels }: Screen): { columns: number[]; rows: number[] } {
  const [usedColumns, usedRows] = [new Uint8Array(columns / 2), new Uint8Array(rows / 2)];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      if (levels[row * columns + column] === 0) continue;
      const colour = colourAt(column, row);
      if (colour === RED || colour === GREEN) usedColumns[column >> 1] = 1;
      else usedRows[row >> 1] = 1;
    }
  }
  const list = (used: Uint8Array): number[] => [...used.keys()].filter((pair) => used[pair] === 1);
  return { columns: list(usedColumns), rows: list(usedRows) };
}

/** Leaves as near to `wanted` squares lit as it may, and returns how many that is. */
function trimToward(screen: Screen, wanted: number): number {
  const lit = countLit(screen);
  const kept = clamp(wanted, Math.ceil(LEAST_KEPT * lit), lit);
  keepBrightest(screen, kept);
  return kept;
}

/**
 * Similar cells are added together, so that a row of the file differs from the last by a digit or
 * two.
 */
function* addRunners(layout: Layout, screen: Screen, inset: Point, range: number): Steps<void> {
  const { columns, levels } = screen;
  const groups = Array.from({ length: COLOUR_COUNT * RADII.length }, (): number[] => []);
  levels.forEach((level, at) => {
    if (level === 0) return;
    const colour = colourAt(at % columns, Math.floor(at / columns));
    groups[COLOUR_COUNT * sizeOf(level) + colour].push(at);
  });
  for (const group of groups) {
    for (const at of group) {
      const [column, row] = [at % columns, Math.floor(at / columns)];
      const x = (FIRST_SQUARE + 2 * inset.x + column) * SQUARE;
      const y = (FIRST_SQUARE + 2 * inset.y + row) * SQUARE;
      layout.add(x, y, RADII[sizeOf(levels[at])], range, colourAt(column, row));
    }
    yield;
  }
}

function sizeOf(level: number): number {
  return Math.ceil((level / FULL_LEVEL) * RADII.length) - 1;
}

/** The specks of one signpost all shift alike, so they go on touching. */
function roundToMillimetres(arena: Arena): Arena {
  const { x, y, radius } = arena.cells;
  for (const column of [x, y, radius]) {
    column.set(column.map((metres) => Math.round(1000 * metres) / 1000));
  }
  return arena;
}

/**
 * A woven picture is whole again when its columns and its rows end a lap at the same tick. This adds
 * empty squares, so that two laps of the long circuits are a whole number of the short.
 */
function padToRepeat(board: Board): Board {
  // A lap's length goes with one more than the number of pairs that it crosses.
  const long = Math.max(board.columnPairs, board.rowPairs) + 1;
  const short = Math.min(board.columnPairs, board.rowPairs) + 1;
  const shortLaps = Math.round((2 * long) / short);
  const unit = Math.ceil(Math.max(short / 2, long / shortLaps));
  const [longPairs, shortPairs] = [shortLaps * unit - 1, 2 * unit - 1];
  return board.columnPairs >= board.rowPairs
    ? { ...board, columnPairs: longPairs, rowPairs: shortPairs }
    : { ...board, columnPairs: shortPairs, rowPairs: longPairs };
}

/** The ticks after which every runner on such a board is back where it began. */
function periodOf({ tracks }: Network): number {
  const laps = tracks.map(lapTicks);
  const long = Math.max(...laps);
  return long % Math.min(...laps) === 0 ? long : 2 * long;
}
