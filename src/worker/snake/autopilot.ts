/**
 * Plays Snake by following a tour of the board, with short cuts.
 *
 * Say the body is "in order" when it lies, from tail to head, within one lap of the tour. Then every
 * place from the head on to the tail is free, and a move to any of them keeps the body in order. The
 * next place is always free or the tail's, so the snake cannot die. It never jumps past the food, so
 * it always eats within a lap or two. A new snake is in order, one way round the tour or the other.
 */
import { DIRECTIONS, type Direction } from '#shared/snake/types.ts';
import type { Board } from './board.ts';
import type { Game } from './game.ts';
import { Tour } from './tour.ts';

/**
 * A short cut leaves holes behind the head, and food that lands in one costs a lap. Past this share
 * of the board, that loses more steps than the short cuts save.
 */
const SHORT_CUTS_UNTIL_FULL = 0.5;

/** Its moves depend on the game alone, so it has nothing to save. Nobody else may move meanwhile. */
export class Autopilot {
  readonly #game: Game;
  readonly #tours: Tour[];
  /** The tour on which the body is in order. Once found, it stays so. */
  #tour: Tour | undefined;

  constructor(game: Game) {
    this.#game = game;
    this.#tours = [new Tour(game.board, 'forward'), new Tour(game.board, 'backward')];
  }

  choose(): Direction {
    this.#tour ??= this.#tours.find((tour) => isInOrder(this.#game.board, tour));
    return this.#tour ? followTour(this.#game, this.#tour) : rejoin(this.#game, this.#tours[0]);
  }
}

function isInOrder(board: Board, tour: Tour): boolean {
  let span = 0;
  for (let back = 1; back < board.length && span < tour.length; back++) {
    span += tour.distance(board.segment(back), board.segment(back - 1));
  }
  return span < tour.length;
}

/** The longest jump along the tour that passes neither the food nor the tail. */
function followTour({ board, food, heading }: Game, tour: Tour): Direction {
  const { head } = board;
  const toTail = tour.distance(head, board.tail);
  const toFood = tour.distance(head, food ?? head);
  const mayCut = board.length < SHORT_CUTS_UNTIL_FULL * board.area;
  const longest = mayCut ? Math.max(1, Math.min(toTail, toFood) - 1) : 1;

  let best = heading;
  let bestJump = 0;
  for (const direction of DIRECTIONS) {
    const square = board.beside(head, direction);
    if (!board.canEnter(square)) continue;
    const jump = tour.distance(head, square);
    if (square === food) {
      // Food on the twin of the tail's square would wedge the snake, unless it is the last.
      if (jump < toTail ? mayCut || jump === 1 : board.freeCount === 1) return direction;
    } else if (jump <= longest && jump > bestJump) {
      best = direction;
      bestJump = jump;
    }
  }
  return best;
}

/**
 * For a snake that a player has left out of order: keeps as close to the tour as it can without
 * shutting itself in. A body's length of steps along the tour puts it in order again.
 */
function rejoin(game: Game, tour: Tour): Direction {
  const { board, heading } = game;
  const moves = DIRECTIONS.map((direction) => ({
    direction,
    square: board.beside(board.head, direction),
  }))
    .filter(({ square }) => board.canEnter(square))
    .sort((a, b) => tour.distance(board.head, a.square) - tour.distance(board.head, b.square));
  const chosen = moves.find(({ square }) => leadsToTail(board, square)) ?? moves.at(0);
  return chosen?.direction ?? heading;
}

/** A snake that can reach its own tail can always follow it. */
function leadsToTail(board: Board, start: number): boolean {
  const reached = new Set([start]);
  for (const square of reached) {
    if (square === board.tail) return true;
    for (const direction of DIRECTIONS) {
      const next = board.beside(square, direction);
      if (board.canEnter(next)) reached.add(next);
    }
  }
  return false;
}
