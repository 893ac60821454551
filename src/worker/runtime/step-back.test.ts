import { describe, expect, test } from 'vitest';
import { hashBytes } from '#shared/hash.ts';
import { Random } from '#shared/random.ts';
import { readSession } from '#shared/session/format.ts';
import { lens } from '#worker/cells/testing/open-scene.ts';
import { player } from '#worker/cells/testing/player.ts';
import { Rig } from './testing/rig.ts';
import { tally } from './testing/tally.ts';
import { savedState } from './world.ts';

/** Snapshots are so dear that keyframes lie 40 ticks apart. */
const LARGE = { tickMs: 20, snapshotMs: 20 };
const PAUSE_TICK = 150;

async function pausedTally(options = LARGE, setup = {}) {
  const rig = new Rig([tally], options);
  await rig.call('create', 'tally', setup);
  await rig.call('seek', PAUSE_TICK);
  return rig;
}

async function rest(rig) {
  await rig.clock.runFor(60_000);
  expect(rig.clock.isIdle).toBe(true);
}

/** Returns how many ticks it replayed. */
async function stepBack(rig) {
  const { steps } = rig;
  await rig.call('stepBack');
  return rig.steps - steps;
}

describe('a large world that is paused', () => {
  test('prepares unseen, comes to rest, and then steps back without a tick', async () => {
    const rig = await pausedTally();
    const { draws, status } = rig;
    await rest(rig);
    expect(rig.draws).toBe(draws);
    await rig.call('pause');
    expect(rig.status).toEqual(status);
    for (let tick = PAUSE_TICK - 1; tick >= PAUSE_TICK - 20; tick--) {
      expect([await stepBack(rig), rig.frame.readouts.total]).toEqual([0, tick]);
    }
  });

  test('keeps ahead of someone who steps back all the way, twice a second', async () => {
    const rig = await pausedTally();
    await rest(rig);
    for (let tick = PAUSE_TICK - 1; tick >= 0; tick--) {
      expect(await stepBack(rig)).toBeLessThanOrEqual(5);
      expect(rig.frame.readouts.total).toBe(tick);
      await rig.clock.runFor(500);
    }
  });

  test('with no rest, replays for the first step back and not for the next', async () => {
    const rig = await pausedTally();
    expect(await stepBack(rig)).toBeGreaterThan(5);
    expect([await stepBack(rig), await stepBack(rig), await stepBack(rig)]).toEqual([0, 0, 0]);
    expect(rig.frame.readouts.total).toBe(PAUSE_TICK - 4);
  });

  test('in a cycle, steps back by going around it, as far as its last edit', async () => {
    const rig = await pausedTally(LARGE, { modulus: 5 });
    await rig.call('send', { add: 2 });
    await rig.call('seek', PAUSE_TICK + 30);
    for (let tick = PAUSE_TICK + 29; tick >= PAUSE_TICK - 2; tick--) {
      const steps = rig.frame.readouts.stepsSinceRestore;
      expect(await stepBack(rig)).toBeLessThanOrEqual(5);
      expect(rig.frame.readouts.total).toBe((tick + (tick >= PAUSE_TICK ? 2 : 0)) % 5);
      if (tick > PAUSE_TICK + 5)
        expect(rig.frame.readouts.stepsSinceRestore).toBeGreaterThan(steps);
    }
  });

  const savedTotal = async (rig) =>
    tally.readState(readSession('a.rgby', await rig.call('save')).current).total;
  const shownAfter =
    (...call) =>
    async (rig) => {
      await rig.call(...call);
      await rig.clock.runFor(1);
      return rig.frame.readouts.total;
    };

  test.each([
    ['a question', async (rig) => (await rig.call('ask', 'times', 1)).value, PAUSE_TICK],
    ['a save', savedTotal, PAUSE_TICK],
    ['a new lens', shownAfter('look', {}), PAUSE_TICK],
    ['an edit', shownAfter('send', { add: 1000 }), PAUSE_TICK + 1000],
    ['Play', shownAfter('play'), PAUSE_TICK],
  ])('gives way at once to %s', async (_, act, total) => {
    const rig = await pausedTally();
    await rig.clock.runFor(200);
    expect(rig.world.snapshot().total).toBeLessThan(PAUSE_TICK);
    const { steps } = rig;
    expect(await act(rig)).toBe(total);
    expect(rig.steps).toBeLessThanOrEqual(steps + 2);
  });

  test('is left alone after an edit, and still steps back without a tick', async () => {
    const rig = await pausedTally();
    await rest(rig);
    const { steps } = rig;
    await rig.call('send', { add: 1000 });
    await rest(rig);
    await rig.call('stepBack');
    expect([rig.steps, rig.frame.readouts.total]).toEqual([steps, PAUSE_TICK - 1]);
  });

  test('comes to rest even if no difference fits its budget', async () => {
    const rig = await pausedTally({ ...LARGE, keyframeBudgetBytes: 3000 }, { paddingBytes: 1000 });
    await rest(rig);
    expect(await stepBack(rig)).toBeGreaterThan(0);
    expect(rig.frame.readouts.total).toBe(PAUSE_TICK - 1);
  });
});

test('a small world prepares nothing', async () => {
  const rig = await pausedTally({ tickMs: 1 });
  await rest(rig);
  expect(rig.steps).toBe(PAUSE_TICK);
});

describe('cells', () => {
  /** Steps and edits, and returns what `note` made of each tick. */
  async function play(seed, note, editChance) {
    const random = Random.fromSeed(seed);
    const rig = new Rig([player.kind], LARGE);
    await rig.call('create', 'cells', player.setup(random));
    await rig.call('look', lens({ inspectedId: 1 }));
    await rig.clock.runFor(1);
    const noted = [];
    while (rig.status.tick < 70) {
      if (random.chance(editChance)) await rig.call('send', player.command(random, rig.frame));
      noted[rig.status.tick] = note(rig);
      await rig.call('step');
    }
    return { rig, random, noted };
  }

  test.each([1, 2, 3])('step back over edits to the bit, seed %i', async (seed) => {
    const hashOf = (rig) => hashBytes(savedState(player.kind, rig.world));
    const { rig, random, noted } = await play(seed, hashOf, 0.5);
    await rig.call('look', lens({}));
    let stepsWithoutTick = 0;
    for (const hash of noted.toReversed()) {
      await rig.clock.runFor(random.pick([0, 150, 400, 3000]));
      if ((await stepBack(rig)) === 0) stepsWithoutTick++;
      expect(hashOf(rig), `tick ${rig.status.tick}`).toBe(hash);
    }
    expect(stepsWithoutTick).toBeGreaterThan(40);
  });

  test('the inspector explains each tick, which the world itself replays', async () => {
    const accountOf = (rig) => rig.frame.readouts.inspection.lastTick;
    const { rig, noted } = await play(1, accountOf, 0);
    await rig.call('stepBack');
    await rest(rig);
    for (let tick = 68; tick > 65; tick--) {
      expect([await stepBack(rig), accountOf(rig)]).toEqual([1, noted[tick]]);
    }

    await rig.call('look', lens({}));
    await rig.call('stepBack');
    const { steps } = rig;
    await rig.call('look', lens({ inspectedId: 1 }));
    await rig.clock.runFor(100);
    expect([rig.steps, accountOf(rig)]).toEqual([steps + 1, noted[65]]);

    // Enough steps back for more to be prepared, which a frame then interrupts.
    for (let tick = 64; tick >= 50; tick--) await rig.call('stepBack');
    const { steps: before } = rig;
    await rig.clock.runFor(200);
    expect(rig.steps).toBeGreaterThan(before);
    await rig.call('pause');
    expect(accountOf(rig)).toEqual(noted[50]);
  });
});
