import { describe, expect, it } from 'vitest';
import { Random } from '#shared/random.ts';
import { chiSquared } from '#shared/testing/chi-squared.ts';
import { autopilotFor } from './autopilot.ts';
import { move, newGame, score, stepsPerSecond } from './game.ts';
import { gameFrom, pictureOf } from './testing/games.ts';

describe('a step', () => {
  it('moves the whole snake one square', () => {
    const game = gameFrom(['....', 'CBA.', '....', '...*']);
    move(game, 'up');
    expect(pictureOf(game)).toEqual(['..A.', '.CB.', '....', '...*']);
  });

  it('onto food leaves the tail where it is, and scores', () => {
    const game = gameFrom(['....', 'CBA*', '....', '....']);
    move(game, 'right');
    expect(pictureOf(game)[1]).toBe('DCBA');
    expect(score(game)).toBe(1);
  });

  it('may enter the square that the tail is leaving', () => {
    const game = gameFrom(['AB..', 'DC..', '....', '...*']);
    move(game, 'down');
    expect(game.outcome).toBe('playing');
    expect(pictureOf(game)).toEqual(['BC..', 'AD..', '....', '...*']);
  });

  it.each([
    ['hit-wall', 'up', ['.A..', '.B..', '.C..', '...*']],
    ['hit-wall', 'right', ['....', '.CBA', '....', '...*']],
    ['hit-wall', 'down', ['...*', '.C..', '.B..', '.A..']],
    ['hit-wall', 'left', ['....', 'ABC.', '....', '...*']],
    ['hit-body', 'down', ['AB..', 'DC..', 'E...', '...*']],
  ])('ends in %s going %s, and keeps the last legal position', (outcome, direction, picture) => {
    const game = gameFrom(picture);
    move(game, direction);
    expect(game).toMatchObject({ outcome, heading: direction });
    expect(pictureOf(game)).toEqual(picture);
  });

  it('that fills the board wins', () => {
    const game = gameFrom(['*ABC', 'GFED', 'HIJK', 'ONML']);
    move(game, 'left');
    expect(game).toMatchObject({ outcome: 'won', food: null });
  });
});

describe('food', () => {
  it('is never on the snake', () => {
    for (let seed = 0; seed < 20; seed++) {
      const game = newGame({ width: 6, height: 5 }, Random.fromSeed(seed));
      const autopilot = autopilotFor(game);
      for (; game.outcome === 'playing'; move(game, autopilot())) {
        expect(game.food < 30 && !game.board.body().includes(game.food)).toBe(true);
      }
    }
  });

  it('is equally likely on every free square, including those that the tail has left', () => {
    const counts = new Map();
    for (let seed = 0; seed < 5500; seed++) {
      const game = gameFrom(['DCBA', '....', '....', '..*.'], seed);
      for (const direction of ['down', 'down', 'down', 'left']) move(game, direction);
      counts.set(game.food, (counts.get(game.food) ?? 0) + 1);
    }
    expect([...counts.keys()].sort((a, b) => a - b)).toEqual([0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13]);
    // With 10 degrees of freedom, chance exceeds 30 once in a thousand.
    expect(chiSquared([...counts.values()])).toBeLessThan(30);
  });
});

it('speeds up with every meal, to a cap', () => {
  const game = newGame({ width: 10, height: 10 }, Random.fromSeed(1));
  const autopilot = autopilotFor(game);
  const speeds = [];
  for (; game.outcome === 'playing'; move(game, autopilot())) {
    speeds[score(game)] = stepsPerSecond(game);
  }
  expect([speeds[0], speeds[5], speeds[40], speeds[96]]).toEqual([6, 7, 14, 14]);
});

it.each([
  [3, 20],
  [20, 201],
  [10.5, 10],
  [NaN, 10],
  [1e9, 1e9],
])('refuses a board of %d × %d with the allowed range', (width, height) => {
  expect(() => newGame({ width, height }, Random.fromSeed(1))).toThrow('from 4 to 200');
});
