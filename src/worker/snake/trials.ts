import { Random } from '#shared/random.ts';
import type { SnakeSetup } from '#shared/snake/types.ts';
import { Autopilot } from './autopilot.ts';
import { move, newGame } from './game.ts';

export interface Trials {
  runs: number;
  wins: number;
  /** Over all the games. */
  steps: number;
}

/** Plays whole games on autopilot. `onProgress` gets the number of games done, with fractions. */
export function runTrials(
  setup: SnakeSetup,
  runs: number,
  onProgress?: (gamesDone: number) => void,
): Trials {
  const trials = { runs, wins: 0, steps: 0 };
  for (let run = 0; run < runs; run++) {
    const game = newGame(setup, Random.fromSeed(setup.seed, run));
    const autopilot = new Autopilot(game);
    while (game.outcome === 'playing') {
      move(game, autopilot.choose());
      trials.steps++;
      if (game.vacated === null) onProgress?.(run + game.board.length / game.board.area);
    }
    if (game.outcome === 'won') trials.wins++;
  }
  return trials;
}
