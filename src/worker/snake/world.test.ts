import { describe, expect, it } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { OK } from '#shared/result.ts';
import { loadWorld } from '#worker/runtime/testing/rig.ts';
import { UNCHANGED, savedState } from '#worker/runtime/world.ts';
import { restoreGame, takeSnapshot, writeState } from './saved-state.ts';
import { gameFrom, pictureOf } from './testing/games.ts';
import { snake } from './world.ts';

const BY_HAND = { turns: [], autopilot: false, assisted: false };
const HEADING_RIGHT = ['.....', '.....', 'CBA..', '.....', '....*'];

const open = (game) => loadWorld(snake, writeState(takeSnapshot({ ...game, ...BY_HAND })).finish());
const turn = (world, direction) => world.apply({ type: 'turn', direction });
const readouts = (world) => world.draw((byteLength) => new Uint8Array(byteLength));

function pictureAfter(world, steps) {
  for (let step = 0; step < steps; step++) world.step();
  return pictureOf(restoreGame(world.snapshot()));
}

describe('steering', () => {
  it('takes a turn on the very next step', () => {
    const world = open(gameFrom(HEADING_RIGHT));
    turn(world, 'up');
    expect(pictureAfter(world, 1)).toEqual(['.....', '..A..', '.CB..', '.....', '....*']);
  });

  it('declines to reverse', () => {
    const world = open(gameFrom(HEADING_RIGHT));
    expect(sayMessage(turn(world, 'left').reason)).toBe('The snake cannot reverse.');
    expect(pictureAfter(world, 1)[2]).toBe('.CBA.');
  });

  it('takes two quick turns on two steps, so that they never add up to a reversal', () => {
    const world = open(gameFrom(HEADING_RIGHT));
    turn(world, 'up');
    turn(world, 'left');
    expect(pictureAfter(world, 2)).toEqual(['.....', '.AB..', '..C..', '.....', '....*']);
  });

  it('judges a second turn against the first, and declines a third', () => {
    const world = open(gameFrom(HEADING_RIGHT));
    const accepted = ['up', 'down', 'up', 'right', 'down'].map((way) => turn(world, way).ok);
    expect(accepted).toEqual([true, false, false, true, false]);
  });

  it('says when the autopilot switch changes nothing, but always logs a take-over', () => {
    const world = open(gameFrom(HEADING_RIGHT));
    expect(world.apply({ type: 'autopilot', on: false })).toBe(UNCHANGED);
    expect(world.apply({ type: 'takeOver' })).toEqual(OK);
    turn(world, 'up');
    expect(world.apply({ type: 'autopilot', on: false })).toEqual(OK);
  });

  it('goes back to the player at a turn, and remembers that the autopilot helped', () => {
    const world = open(gameFrom(HEADING_RIGHT));
    world.apply({ type: 'autopilot', on: true });
    expect(readouts(world)).toMatchObject({ autopilot: true, assisted: false });
    world.step();
    turn(world, readouts(world).heading === 'right' ? 'up' : 'right');
    expect(readouts(world)).toMatchObject({ autopilot: false, assisted: true });
  });
});

describe('a saved game', () => {
  it('gets the same food, and the same moves from the autopilot, from any step on', () => {
    const world = snake.create({ width: 7, height: 6, seed: 5 });
    world.apply({ type: 'autopilot', on: true });
    while (world.status().activity === 'live') {
      const reloaded = loadWorld(snake, savedState(snake, world));
      world.step();
      reloaded.step();
      expect(savedState(snake, reloaded)).toEqual(savedState(snake, world));
    }
    expect(readouts(world)).toMatchObject({ outcome: 'won', score: 39 });
  });

  it.each([
    ['the snake is in pieces', gameFrom(['BA..', '....', 'C...', '...*'])],
    ['the snake is in pieces', gameFrom(['...C', 'BA..', '....', '...*'])],
    ['the snake is too short', gameFrom(['BA..', '....', '....', '...*'])],
    ['the food is not on a free square', { ...gameFrom(HEADING_RIGHT), food: 10 }],
    ['the food is not on a free square', { ...gameFrom(HEADING_RIGHT), food: 25 }],
    ['does not face the way it came', { ...gameFrom(HEADING_RIGHT), heading: 'left' }],
    ['only a full board is a win', { ...gameFrom(HEADING_RIGHT), outcome: 'won' }],
  ])('is refused when %s', (fault, game) => {
    expect(() => open(game)).toThrow(fault);
  });
});
