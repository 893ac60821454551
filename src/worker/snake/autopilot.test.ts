import { describe, expect, it } from 'vitest';
import { Random } from '#shared/random.ts';
import { DIRECTIONS } from '#shared/snake/types.ts';
import { autopilotFor, runTrials } from './autopilot.ts';
import { move, newGame } from './game.ts';

const SIDES = [4, 5, 6, 7, 8, 9, 10, 11, 12];
const BOARDS = SIDES.flatMap((width) => SIDES.map((height) => ({ width, height })));

/** No meal takes more than three laps, so a game that outlasts this would never end. */
function playOut(game) {
  const autopilot = autopilotFor(game);
  let stepsLeft = 3 * game.board.area ** 2;
  while (game.outcome === 'playing' && stepsLeft-- > 0) move(game, autopilot());
  return game.outcome;
}

describe('the autopilot', () => {
  it('fills every board with an even side', () => {
    const even = BOARDS.filter(({ width, height }) => (width * height) % 2 === 0);
    for (const size of [...even, { width: 20, height: 20 }, { width: 4, height: 45 }]) {
      for (let seed = 0; seed < 8; seed++) {
        const outcome = playOut(newGame(size, Random.fromSeed(seed)));
        expect(outcome, JSON.stringify({ ...size, seed })).toBe('won');
      }
    }
  });

  it('ends on every board with two odd sides', () => {
    for (const size of BOARDS.filter(({ width, height }) => (width * height) % 2 === 1)) {
      for (let seed = 0; seed < 20; seed++) {
        const outcome = playOut(newGame(size, Random.fromSeed(seed)));
        expect(outcome, JSON.stringify({ ...size, seed })).not.toBe('playing');
      }
    }
  });

  it.each([
    [6, 6, 0.8],
    [7, 10, 0.7],
    [12, 5, 0.75],
    [20, 20, 0.6],
  ])('takes clearly fewer steps on %d × %d than one fixed cycle', (width, height, share) => {
    // On a fixed cycle, food among n free squares is on average (n + 1) / 2 steps away.
    const meals = width * height - 3;
    const fixedCycleSteps = (meals * (meals + 3)) / 4;
    const { steps, runs } = runTrials({ width, height, seed: 1 }, 10);
    expect(steps / runs).toBeLessThan(share * fixedCycleSteps);
  });

  it('nearly always wins a game that it takes over from a wandering player', () => {
    const outcomes = [];
    for (let seed = 0; seed < 60; seed++) {
      const game = newGame({ width: 10, height: 8 }, Random.fromSeed(seed));
      const opener = autopilotFor(game);
      while (game.board.length < 16) move(game, opener());
      const { board, random } = game;
      for (let step = 0; step < 5; step++) {
        const open = DIRECTIONS.filter((way) => board.canEnter(board.beside(board.head, way)));
        if (open.length > 0) move(game, random.pick(open));
      }
      outcomes.push(playOut(game));
    }
    expect(outcomes).not.toContain('playing');
    // The player may already have shut the snake in.
    expect(outcomes.filter((outcome) => outcome === 'won').length).toBeGreaterThan(50);
  });
});
