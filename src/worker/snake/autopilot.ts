/**
 * Plays Snake by following a tour of the board, with short cuts.
 *
 * Say the body is "in order" when it lies, from tail to head, within one lap of the tour. Then every
 * place from the head on to the tail is free, and a move to any of them keeps the body in order. The
 * next place is always free or the tail's, so the snake cannot die. It never jumps past the food, so
 * it always eats within a lap or two. A new snake is in order, on the tour or on its reverse.
 */
import { Random } from '#shared/random.ts';
import { DIRECTIONS, hasEvenSide, type BoardSize, type Direction } from '#shared/snake/types.ts';
import type { Board } from './board.ts';
import { move, newGame, type Game } from './game.ts';

/**
 * A short cut leaves holes behind the head, and food that lands in one costs a lap. Past this share
 * of the board, that loses more steps than the short cuts save.
 */
const SHORT_CUTS_UNTIL_FULL = 0.5;

/** Its moves depend on the game alone, so it has nothing to save. Only it may move the snake. */
export function autopilotFor(game: Game): () => Direction {
  const tours = [new Tour(game.board, 'forward'), new Tour(game.board, 'backward')];
  /** The tour on which the body is in order. Once found, it stays so. */
  let tour: Tour | undefined;
  return () => {
    tour ??= tours.find((each) => isInOrder(game.board, each));
    return tour ? followTour(game, tour) : rejoin(game, tours[0]);
  };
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
      // Food that shares the tail's place on the tour would trap the snake, unless it is the last.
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
function rejoin({ board, heading }: Game, tour: Tour): Direction {
  const squareAt = (direction: Direction): number => board.beside(board.head, direction);
  const jump = (direction: Direction): number => tour.distance(board.head, squareAt(direction));
  const open = DIRECTIONS.filter((direction) => board.canEnter(squareAt(direction)));
  open.sort((a, b) => jump(a) - jump(b));
  return open.find((direction) => leadsToTail(board, squareAt(direction))) ?? open.at(0) ?? heading;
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

/**
 * A closed path over the board: along the lanes in a zigzag, and home down one edge.
 *
 * A board with two odd sides has no such path through every square. There the far corner and the
 * square diagonally inside it share one place, and a lap takes either.
 */
export class Tour {
  /** The number of places in a lap. */
  readonly length: number;
  readonly #placeOf: Int32Array;

  constructor(size: BoardSize, sense: 'forward' | 'backward') {
    const { width, height } = size;
    const squares = hasEvenSide(size) ? zigzag(size) : zigzagOverOddSides(size);
    if (sense === 'backward') squares.reverse();
    this.length = squares.length;
    this.#placeOf = new Int32Array(width * height);
    squares.forEach((square, place) => (this.#placeOf[square] = place));
    if (!hasEvenSide(size)) {
      const corner = width * height - 1;
      this.#placeOf[corner] = this.#placeOf[corner - width - 1];
    }
  }

  /** How many places lie from one square on to another: from 1 up to a whole lap. */
  distance(from: number, to: number): number {
    const ahead = this.#placeOf[to] - this.#placeOf[from];
    return ahead > 0 ? ahead : ahead + this.length;
  }
}

/** The lanes are rows if there is an even number of those, and otherwise columns. */
function zigzag({ width, height }: BoardSize): number[] {
  const byRows = height % 2 === 0;
  const [laneCount, laneLength] = byRows ? [height, width] : [width, height];
  const squareAt = (lane: number, along: number): number =>
    byRows ? lane * width + along : along * width + lane;

  const squares: number[] = [];
  for (let lane = 0; lane < laneCount; lane++) {
    for (let step = 1; step < laneLength; step++) {
      squares.push(squareAt(lane, lane % 2 === 0 ? step : laneLength - step));
    }
  }
  for (let lane = laneCount - 1; lane >= 0; lane--) squares.push(squareAt(lane, 0));
  return squares;
}

/** The zigzag without the bottom row, whose last lane dips into that row two squares at a time. */
function zigzagOverOddSides({ width, height }: BoardSize): number[] {
  return zigzag({ width, height: height - 1 }).flatMap((square) => {
    const dips = square >= (height - 2) * width && (square % width) % 2 === 1;
    return dips ? [square, square + width, square + width - 1] : [square];
  });
}

/** Plays whole games on autopilot, and sums them. `onProgress` counts games, with fractions. */
export function runTrials(
  setup: BoardSize & { seed: number },
  runs: number,
  onProgress?: (gamesDone: number) => void,
): { runs: number; wins: number; steps: number } {
  const trials = { runs, wins: 0, steps: 0 };
  for (let run = 0; run < runs; run++) {
    const game = newGame(setup, Random.fromSeed(setup.seed, run));
    const autopilot = autopilotFor(game);
    while (game.outcome === 'playing') {
      move(game, autopilot());
      trials.steps++;
      if (game.vacated === null) onProgress?.(run + game.board.length / game.board.area);
    }
    if (game.outcome === 'won') trials.wins++;
  }
  return trials;
}
