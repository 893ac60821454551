import { Random, type RandomState } from '#shared/random.ts';
import type { BoardSize } from '#shared/snake/board-size.ts';
import { Board } from './board.ts';
import type { Game } from './game.ts';
import type { Steering } from './steering.ts';

export interface SnakeState {
  game: Game;
  steering: Steering;
}

export interface SnakeSnapshot extends BoardSize, Omit<Game, 'board' | 'random'>, Steering {
  random: RandomState;
  /** Head first. */
  body: Uint16Array;
  free: Uint16Array;
}

export function takeSnapshot({
  game: { board, random, ...game },
  steering,
}: SnakeState): SnakeSnapshot {
  return {
    ...game,
    ...steering,
    turns: [...steering.turns],
    width: board.width,
    height: board.height,
    random: random.state(),
    body: board.body(),
    free: board.freeSquares(),
  };
}

export function stateFrom(snapshot: SnakeSnapshot): SnakeState {
  const { heading, outcome, food, vacated, turns, autopilot, assisted } = snapshot;
  const board = new Board(snapshot, snapshot.body, snapshot.free);
  return {
    game: { board, random: new Random(snapshot.random), heading, outcome, food, vacated },
    steering: { turns: [...turns], autopilot, assisted },
  };
}
