import { expect, test } from 'vitest';
import { UNIT, UNIT_LENGTH, frameRows } from '#shared/battle/frame.ts';
import { STANDARD_ROSTER } from '#shared/battle/roster.ts';
import { DIRECTIONS } from '#shared/battle/types.ts';
import { isFutureAhead } from '#shared/protocol.ts';
import { Random } from '#shared/random.ts';
import { OK } from '#shared/result.ts';
import { Rig, plainHost } from '#worker/runtime/testing/rig.ts';
import { UNCHANGED } from '#worker/runtime/world.ts';
import { playBatch } from './match.ts';
import { rosterOf } from './testing/skirmish.ts';
import { battle } from './world.ts';

function open(roster = STANDARD_ROSTER, seed = 1) {
  const world = battle.create({ roster, seed }, plainHost());
  return {
    world,
    steer: (move, shoot = null) => world.apply({ type: 'steer', move, shoot }),
    run(ticks) {
      for (let tick = 0; tick < ticks; tick++) world.step();
    },
    look() {
      let body;
      const readouts = world.draw((byteLength) => (body = new Uint8Array(byteLength)));
      const { units } = frameRows(body, readouts);
      return { ...readouts, unit: (id, column) => units[id * UNIT_LENGTH + UNIT[column]] };
    },
  };
}

/** The hero starts in column 4 and the dummy in column 15 of the same row. */
const heroRoster = (hero) => rosterOf([hero], [{}], { field: { width: 20, height: 5 } });

test('a tap moves one square, even when it ends before the next tick', () => {
  const { steer, run, look } = open(heroRoster({ moveSpeed: 2, stride: 3 }));
  steer('right');
  steer(null);
  run(40);
  expect(look().unit(0, 'column')).toBe(5);
});

test("a held key takes full strides at the unit's own speed, and stops at the edge", () => {
  const { world, steer, run, look } = open(heroRoster({ moveSpeed: 2, stride: 2 }));
  world.apply({ type: 'autopilot', on: false });
  run(20);
  steer('right');
  run(21);
  expect(look().unit(0, 'column')).toBe(4 + 1 + 2 + 2);
  steer('up');
  run(60);
  expect(look().unit(0, 'row')).toBe(0);
});

test('a player shoots where told, and no faster than the attack speed', () => {
  const { world, steer, run, look } = open(heroRoster({ attackSpeed: 1 }));
  world.apply({ type: 'autopilot', on: false });
  steer(null, 'left');
  run(60);
  expect(look().unit(1, 'health')).toBe(100);
  for (let tap = 0; tap < 60; tap++) {
    steer(null, 'right');
    run(1);
    steer(null);
  }
  run(19);
  expect(look().unit(1, 'health')).toBeGreaterThanOrEqual(70);
  expect(look().unit(1, 'health')).toBeLessThan(100);
});

test("when the player's unit dies, the next living one takes its place", () => {
  const roster = rosterOf([{ health: 1 }, {}], [{ attackSpeed: 5 }]);
  const { run, look } = open(roster);
  run(20);
  expect(look().player.unit).toBe(1);
});

test('a demon cannot be played, and a formation changes only before the start', () => {
  const { world, run, look } = open();
  const formation = (name) => world.apply({ type: 'formation', side: 'demons', formation: name });
  expect(world.apply({ type: 'choose', unit: 8 }).ok).toBe(false);
  expect(formation('yoke').ok).toBe(true);
  run(1);
  expect(formation('square').ok).toBe(false);
  expect(look().roster.demons.formation).toBe('yoke');
});

test('a command that changes nothing says so, but taking over is always an edit', () => {
  const { world, steer } = open();
  const { formation } = STANDARD_ROSTER.demons;
  expect(world.apply({ type: 'formation', side: 'demons', formation })).toBe(UNCHANGED);
  expect(world.apply({ type: 'choose', unit: 0 })).toBe(UNCHANGED);
  expect(world.apply({ type: 'autopilot', on: true })).toBe(UNCHANGED);
  expect(steer(null)).toBe(UNCHANGED);
  expect(steer('up')).toEqual(OK);
  expect(steer('up')).toBe(UNCHANGED);
  expect(world.apply({ type: 'autopilot', on: false })).toEqual(OK);
  expect(world.apply({ type: 'autopilot', on: false })).toBe(UNCHANGED);
  expect(world.apply({ type: 'takeOver' })).toEqual(OK);
});

test('a key that overtakes the picture of a rewind is declined', async () => {
  const rig = new Rig([battle]);
  const key = () =>
    rig.call('send', { type: 'steer', move: 'up', shoot: null }, { keepsFuture: true });
  await rig.call('create', 'battle', { roster: STANDARD_ROSTER, seed: 3 });
  await rig.call('seek', 30);
  void rig.start('seek', 10);
  expect(isFutureAhead(await key())).toBe(true);
  await rig.call('seek', 30);
  expect(await key()).toEqual(OK);
});

test('a watched match is match 0 of the experiment with the same seed', () => {
  const [{ outcome, ticks }] = playBatch({ roster: STANDARD_ROSTER, seed: 5, first: 0, count: 1 });
  const { run, look } = open(STANDARD_ROSTER, 5);
  run(ticks - 1);
  expect(look().outcome).toBe(null);
  run(1);
  expect(look().outcome).toBe(outcome);
});

test('a match played with five key presses a second is saved in under 10 KB a minute', async () => {
  const rig = new Rig([battle]);
  const random = Random.fromSeed(3);
  const direction = () => random.pick([null, ...DIRECTIONS]);
  await rig.call('create', 'battle', { roster: STANDARD_ROSTER, seed: 3 });
  while (rig.status.activity === 'live') {
    const command = { type: 'steer', move: direction(), shoot: direction() };
    await rig.call('send', command, { gesture: rig.status.tick >> 3 });
    for (let ticks = 1 + random.below(3); ticks > 0; ticks--) await rig.call('step');
  }
  const minutes = rig.status.tick / 20 / 60;
  expect((await rig.call('save')).length / minutes).toBeLessThan(10_000);
});
