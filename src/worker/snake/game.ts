/** The rules of Snake. */
import { message, type Message } from '#messages/message.ts';
import type { Random } from '#shared/random.ts';
import {
  DIRECTIONS,
  checkBoardSize,
  type BoardSize,
  type Direction,
  type GameState,
} from '#shared/snake/types.ts';
import { Board, WALL } from './board.ts';

export const START_LENGTH = 3;

const START_STEPS_PER_SECOND = 6;
const STEPS_PER_SECOND_PER_FOOD = 0.2;
const MAX_STEPS_PER_SECOND = 14;

export interface Game extends GameState {
  readonly board: Board;
  readonly random: Random;
  /** The player's turns, taken one a step, oldest first. */
  turns: Direction[];
}

/** The snake starts in the middle row, heading right, with most of the row ahead of it. */
export function newGame(size: BoardSize, random: Random): Game {
  checkBoardSize(size);
  const { width, height } = size;
  const tail = Math.floor(height / 2) * width + Math.floor(width / 8);
  const body = Array.from({ length: START_LENGTH }, (_, place) => tail + place).reverse();
  const squares = Array.from({ length: width * height }, (_, square) => square);
  const free = squares.filter((square) => !body.includes(square));
  const board = new Board(size, body, free);
  const food = board.drawFreeSquare(random);
  const byHand = { turns: [], autopilot: false, assisted: false };
  return { board, random, heading: 'right', outcome: 'playing', food, vacated: null, ...byHand };
}

/** One step of a game that has not ended. A crash leaves the snake where it was. */
export function move(game: Game, direction: Direction): void {
  const { board } = game;
  const target = board.beside(board.head, direction);
  game.heading = direction;
  game.vacated = null;

  if (!board.canEnter(target)) {
    game.outcome = target === WALL ? 'hit-wall' : 'hit-body';
  } else if (target !== game.food) {
    game.vacated = board.dropTail();
    board.growHead(target);
  } else {
    board.growHead(target);
    game.food = board.freeCount > 0 ? board.drawFreeSquare(game.random) : null;
    if (game.food === null) game.outcome = 'won';
  }
}

export function score({ board }: Game): number {
  return board.length - START_LENGTH;
}

export function stepsPerSecond(game: Game): number {
  const uncapped = START_STEPS_PER_SECOND + STEPS_PER_SECOND_PER_FOOD * score(game);
  return Math.min(uncapped, MAX_STEPS_PER_SECOND);
}

/** Enough for a quick U-turn. A longer queue would make the snake feel late. */
const MAX_WAITING_TURNS = 2;

/** Why a turn cannot join the queue, if it cannot. It is judged after the turns that are waiting. */
export function turnFault(
  heading: Direction,
  waiting: readonly Direction[],
  turn: Direction,
): Message | undefined {
  const before = waiting.at(-1) ?? heading;
  if (turn === before) return message('snake.alreadyHeading', turn);
  if (Math.abs(DIRECTIONS.indexOf(turn) - DIRECTIONS.indexOf(before)) === 2) {
    return message('snake.cannotReverse');
  }
  return waiting.length < MAX_WAITING_TURNS ? undefined : message('snake.turnsWaiting');
}
