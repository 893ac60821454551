/**
 * A network of tracks on which four streams cross for ever and never touch.
 *
 * Picture a chessboard. Cells that move up or down start on black squares and cells that move
 * sideways on white ones; as all move at one speed, the two kinds never want the same square. Each
 * pair of columns, and each pair of rows, is one circuit that turns around beyond the board's edge.
 */
import { lapTicks, type Circuit } from './circuit.ts';
import type { Network, Track } from './halftone.ts';
import { ASPECT } from './layout.ts';

/**
 * In steps. Cells move one by one, so crossing runners pass as near as (SQUARE - 1) / √2, which is
 * just over twice the largest radius.
 */
const SQUARE = 13;

interface Thread {
  lane: number;
  start: number;
  length: number;
}

/** A chessboard, in pairs of squares. `square` is a square's side, in steps. */
export interface Board {
  columnPairs: number;
  rowPairs: number;
  square: number;
}

/** The network on a board that is shaped to fill a wide window. */
export function weave(rowPairs: number, fringe?: readonly number[]): Network {
  const columnPairs = Math.round(ASPECT * rowPairs);
  return weaveOn({ columnPairs, rowPairs, square: SQUARE }, fringe);
}

/**
 * The tracks are those of the columns from the left, and then those of the rows from the bottom.
 * Each circuit in turn takes the next number of `fringe`, and overhangs by that many pairs of
 * squares.
 */
export function weaveOn(board: Board, fringe: readonly number[] = [0]): Network {
  const { columnPairs, rowPairs, square } = board;
  const margin = (2 * Math.max(...fringe) + 1) * square;
  const across = (pairs: number): number => (2 * pairs + 1) * square;

  const thread = (pair: number, crossingPairs: number): Thread => {
    const overhang = 2 * square * fringe[pair % fringe.length];
    // Each end stops one step short of a square, which makes up for the steps lost in turning.
    const start = margin - overhang + 1;
    const length = across(crossingPairs) + 2 * overhang - 2;
    return { lane: margin + across(pair), start, length };
  };
  const onEveryOtherSquare = (circuit: Circuit, firstTick: number): Track => {
    const ticksApart = 2 * square;
    return { ...circuit, places: lapTicks(circuit) / ticksApart, firstTick, ticksApart };
  };
  const warp = Array.from({ length: columnPairs }, (_, pair) => {
    const { lane, start, length } = thread(pair, rowPairs);
    return onEveryOtherSquare({ left: lane, bottom: start, width: square, height: length }, 0);
  });
  const weft = Array.from({ length: rowPairs }, (_, pair) => {
    const { lane, start, length } = thread(pair, columnPairs);
    return onEveryOtherSquare({ left: start, bottom: lane, width: length, height: square }, square);
  });
  return {
    width: across(columnPairs) + 2 * margin,
    height: across(rowPairs) + 2 * margin,
    tracks: [...warp, ...weft],
  };
}
