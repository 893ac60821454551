import { DIRECTIONS, type Direction } from '#shared/snake/types.ts';

/** Enough for a quick U-turn. A longer queue would make the snake feel late. */
const MAX_WAITING_TURNS = 2;

/** Who steers, and what they have asked for. */
export interface Steering {
  /** Taken one a step, oldest first. */
  turns: Direction[];
  autopilot: boolean;
  assisted: boolean;
}

/** Why a turn cannot join the queue, if it cannot. It is judged after the turns that are waiting. */
export function turnFault(
  heading: Direction,
  waiting: readonly Direction[],
  turn: Direction,
): string | undefined {
  const before = waiting.at(-1) ?? heading;
  if (turn === before) return `The snake is already heading ${turn}.`;
  if (Math.abs(DIRECTIONS.indexOf(turn) - DIRECTIONS.indexOf(before)) === 2) {
    return 'The snake cannot reverse.';
  }
  return waiting.length < MAX_WAITING_TURNS ? undefined : 'Two turns are already waiting.';
}
