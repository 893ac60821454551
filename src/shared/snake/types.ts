/** What passes between the Snake world and its view. */
import type { Question, WorldTypes } from '#shared/world-types.ts';
import type { BoardSize } from './board-size.ts';

/** Clockwise, so opposite directions are two apart. */
export const DIRECTIONS = ['up', 'right', 'down', 'left'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** One square's move. Rows count from the top. */
export const OFFSETS: Record<Direction, { x: number; y: number }> = {
  up: { x: 0, y: -1 },
  right: { x: 1, y: 0 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
};

export const OUTCOMES = ['playing', 'hit-wall', 'hit-body', 'won'] as const;
export type Outcome = (typeof OUTCOMES)[number];

export interface SnakeSetup extends BoardSize {
  seed: number;
  /** Whether the autopilot steers at the start. */
  autopilot?: boolean;
}

export type SnakeCommand =
  | { type: 'turn'; direction: Direction }
  /** Says who steers from now on, and drops any turns that are waiting. */
  | { type: 'autopilot'; on: boolean }
  /** The player steers from here on, with no turn waiting. Always logged, so it ends a replay. */
  | { type: 'takeOver' };

/** A frame's body is the snake's squares, head first, as 16-bit numbers: `row * width + column`. */
export interface SnakeReadouts extends BoardSize {
  length: number;
  score: number;
  stepsPerSecond: number;
  /** After a crash, this points from the head at what it hit. */
  heading: Direction;
  outcome: Outcome;
  /** Null once the board is full. */
  food: number | null;
  /** The square that the tail left in the last step, if it moved. */
  vacated: number | null;
  autopilot: boolean;
  /** The autopilot has made a move in this game, so the score is not the player's own. */
  assisted: boolean;
}

export type GameSummary = Pick<SnakeReadouts, 'width' | 'height' | 'score' | 'outcome'>;

export interface SnakeTypes extends WorldTypes {
  setup: SnakeSetup;
  command: SnakeCommand;
  questions: {
    /** Of any saved state, which need not be the open game's. */
    summarise: Question<Uint8Array, GameSummary>;
  };
  readouts: SnakeReadouts;
}
