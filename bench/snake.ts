/** The cost of a step and of placing food, on a small and a large board, from empty to full. */
import { Random } from '#shared/random.ts';
import { Tour, autopilotFor, runTrials } from '#worker/snake/autopilot.ts';
import { Board } from '#worker/snake/board.ts';
import { move, newGame, type Game } from '#worker/snake/game.ts';
import { startTable } from './table.ts';

const REPEATS = 1_000_000;
const ROUNDS = 5;

export function run(): void {
  measureSteps();
  console.log();
  measureGames();
}

function measureSteps(): void {
  const row = startTable('Board', 'Free squares', 'Step, ns', 'Food, ns', 'Autopilot step, ns');
  for (const side of [20, 200]) {
    const area = side * side;
    for (const freeCount of [area - 10, area / 2, 1]) {
      const game = gameWithoutFood(side, area - freeCount);
      const { board, random } = game;
      const autopilot = autopilotFor(game);
      const pilotedNs = bestNs(() => move(game, autopilot()));
      const foodNs = bestNs(() => board.drawFreeSquare(random));
      const stepNs = lapStepNs(gameWithoutFood(side, area - freeCount));
      row(`${side} × ${side}`, freeCount, stepNs, foodNs, pilotedNs);
    }
  }
}

function measureGames(): void {
  const row = startTable('Board', 'Games', 'Wins', 'Steps a game', 'Share of a fixed cycle');
  for (const [width, height, runs] of [
    [6, 6, 1000],
    [7, 10, 1000],
    [12, 5, 1000],
    [20, 20, 100],
    [60, 60, 3],
  ]) {
    const { wins, steps } = runTrials({ width, height, seed: 1 }, runs);
    // On a fixed cycle, food among n free squares is on average (n + 1) / 2 steps away.
    const meals = width * height - 3;
    const share = steps / runs / ((meals * (meals + 3)) / 4);
    row(`${width} × ${height}`, runs, wins, steps / runs, `${Math.round(100 * share)}%`);
  }
}

function squaresInTourOrder(side: number): number[] {
  const tour = new Tour({ width: side, height: side }, 'forward');
  const squares = Array.from({ length: side * side }, (_, square) => square);
  return squares.sort((a, b) => tour.distance(0, a) - tour.distance(0, b));
}

/** A snake that lies along the tour. With nothing to eat it keeps its length. */
function gameWithoutFood(side: number, length: number): Game {
  const squares = squaresInTourOrder(side);
  const body = squares.slice(0, length).reverse();
  const board = new Board({ width: side, height: side }, body, squares.slice(length));
  return { ...newGame(board, Random.fromSeed(1)), board, food: null };
}

/** Steps around the tour by directions that were worked out beforehand. */
function lapStepNs(game: Game): number {
  const { board } = game;
  const squares = squaresInTourOrder(board.width);
  const onward = new Array<Game['heading']>(board.area).fill('right');
  squares.forEach((square, place) => {
    onward[square] = board.directionBetween(square, squares[(place + 1) % board.area]) ?? 'right';
  });
  const stepNs = bestNs(() => move(game, onward[board.head]));
  if (game.outcome !== 'playing') throw new Error('The snake crashed, so the timing is void.');
  return stepNs;
}

function bestNs(action: () => unknown): number {
  let bestMs = Infinity;
  for (let round = 0; round < ROUNDS; round++) {
    const startMs = performance.now();
    for (let repeat = 0; repeat < REPEATS; repeat++) action();
    bestMs = Math.min(bestMs, performance.now() - startMs);
  }
  return (1e6 * bestMs) / REPEATS;
}
