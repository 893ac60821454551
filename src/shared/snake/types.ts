/** What Snake's world, its view and its command share. */
import * as v from 'valibot';
import { message } from '#messages/message.ts';
import type { Coords, Size } from '#shared/geometry/points.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_SNAKE_SIDE, MIN_SNAKE_SIDE } from '#shared/limits.ts';
import type { Question, WorldTypes } from '#shared/protocol.ts';
import { quote } from '#shared/quote.ts';

/** In squares. */
export type BoardSize = Size;

export const SIDE_LIMITS = { min: MIN_SNAKE_SIDE, max: MAX_SNAKE_SIDE };
export const DEFAULT_BOARD: BoardSize = { width: 20, height: 20 };

/** Only then does a loop cover every square, so that the autopilot is sure to win. */
export function hasEvenSide({ width, height }: BoardSize): boolean {
  return width % 2 === 0 || height % 2 === 0;
}

export function checkBoardSize({ width, height }: BoardSize): void {
  const isAllowed = (side: number): boolean =>
    Number.isInteger(side) && side >= SIDE_LIMITS.min && side <= SIDE_LIMITS.max;
  if (isAllowed(width) && isAllowed(height)) return;
  throw new InputError(message('snake.impossibleBoard', width, height, SIDE_LIMITS));
}

/** Reads a size like `20x12`. */
export function parseBoardSize(text: string): BoardSize {
  const match = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text);
  if (!match) throw new InputError(message('snake.notABoardSize', quote(text), SIDE_LIMITS));
  const size = { width: Number(match[1]), height: Number(match[2]) };
  checkBoardSize(size);
  return size;
}

/** Clockwise, so opposite directions are two apart. */
export const DIRECTIONS = ['up', 'right', 'down', 'left'] as const;
export type Direction = (typeof DIRECTIONS)[number];

/** One square's move. Rows count from the top. */
export const OFFSETS: Record<Direction, Coords> = {
  up: { x: 0, y: -1 },
  right: { x: 1, y: 0 },
  down: { x: 0, y: 1 },
  left: { x: -1, y: 0 },
};

export const OUTCOMES = ['playing', 'hit-wall', 'hit-body', 'won'] as const;
type Outcome = (typeof OUTCOMES)[number];

export interface SnakeSetup extends BoardSize {
  seed: number;
  /** Whether the autopilot steers at the start. */
  autopilot?: boolean;
}

export const commandSchema = v.variant('type', [
  v.object({ type: v.literal('turn'), direction: v.picklist(DIRECTIONS) }),
  // Says who steers from now on, and drops any turns that are waiting.
  v.object({ type: v.literal('autopilot'), on: v.boolean() }),
  // The player steers from here on, with no turn waiting. Always logged, so it ends a replay.
  v.object({ type: v.literal('takeOver') }),
]);

/** What the rules keep of a game, and a frame shows unchanged. */
export interface GameState {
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

export type GameSummary = BoardSize & { score: number; outcome: Outcome };

/** A frame's body is the snake's squares, head first, as 16-bit numbers: `row * width + column`. */
export type SnakeReadouts = GameState & GameSummary & { length: number; stepsPerSecond: number };

export interface SnakeTypes extends WorldTypes {
  setup: SnakeSetup;
  command: v.InferOutput<typeof commandSchema>;
  questions: {
    /** Of any saved state, which need not be the open game's. */
    summarise: Question<Uint8Array, GameSummary>;
  };
  readouts: SnakeReadouts;
}
