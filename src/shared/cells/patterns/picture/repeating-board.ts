/** A woven picture is whole again when its columns and its rows end a lap at the same tick. */
import { lapTicks } from '../circuit.ts';
import type { Course } from '../halftone.ts';
import type { Board } from '../weave.ts';

/** Adds empty squares, so that two laps of the long circuits are a whole number of the short. */
export function padToRepeat(board: Board): Board {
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
export function periodOf({ tracks }: Course): number {
  const laps = tracks.map(lapTicks);
  const long = Math.max(...laps);
  return long % Math.min(...laps) === 0 ? long : 2 * long;
}
