import { describe, expect, test } from 'vitest';
import { hashBytes } from '#shared/hash.ts';
import { InputError } from '#shared/input-error.ts';
import { Random } from '#shared/random.ts';
import { readSession } from '#shared/session/format.ts';
import { replaySession } from '../replay.ts';
import { savedState } from '../world.ts';
import { simulateFaults } from './fault-simulator.ts';
import { Rig, loadWorld, plainHost } from './rig.ts';

const SEEDS = [1, 2, 3, 4];
const TICKS = 40;

/**
 * What the runtime relies on in every world. A player is
 * `{ kind, setup(random), command(random, frame), lens?(random, frame) }`.
 */
export function testWorldContract(player) {
  describe.each(SEEDS)(`${player.kind.name}, seed %i`, (seed) => {
    test('a world that is reloaded, restored and watched at every tick never strays', () => {
      checkRoundTrips(player, Random.fromSeed(seed));
    });

    test('save, load, replay, seek and a recording give the same hash', async () => {
      await checkHistory(player, Random.fromSeed(seed));
    });

    test('an altered state is refused clearly, or gives a world that runs', () => {
      checkAlteredStates(player, Random.fromSeed(seed));
    });
  });

  test('faults leave the state equal to a plain replay', { timeout: 0 }, async () => {
    for (const seed of faultSeeds()) await simulateFaults(player, seed);
  });
}

/** A few fixed seeds, one that failed, or under `npm run test:faults` new ones for minutes. */
function* faultSeeds() {
  const { RGBY_FAULT_SEED, RGBY_FAULT_SECONDS = 120, MODE } = process.env;
  if (RGBY_FAULT_SEED) {
    yield Number(RGBY_FAULT_SEED);
  } else if (MODE === 'long') {
    const endMs = Date.now() + 1000 * Number(RGBY_FAULT_SECONDS);
    for (let seed = Date.now(); Date.now() < endMs; seed++) yield seed;
  } else {
    yield* SEEDS;
  }
}

function frameOf(world) {
  let body = new Uint8Array(0);
  const readouts = world.draw((byteLength) => (body = new Uint8Array(byteLength)));
  return { readouts, body };
}

const hashOf = (kind, world) => hashBytes(savedState(kind, world));
const hashOfSnapshot = (kind, snapshot) => hashBytes(kind.writeState(snapshot).finish());

/** GGPO's sync test: one world runs straight on, while its copy is rolled back at every tick. */
function checkRoundTrips({ kind, ...player }, random) {
  const setup = player.setup(random);
  const straight = kind.create(setup, plainHost());
  let copy = kind.create(setup, plainHost());
  const taken = [];

  for (let tick = 0; tick < TICKS && straight.status().activity !== 'over'; tick++) {
    const command = player.command(random, frameOf(copy));
    const hashBefore = hashOf(kind, straight);
    const result = straight.apply(command);
    expect(copy.apply(command)).toEqual(result);
    if (!result.ok)
      expect(hashOf(kind, straight), 'a declined command changes nothing').toBe(hashBefore);
    if (result.isUnchanged) expect(hashOf(kind, straight), 'UNCHANGED is true').toBe(hashBefore);

    const snapshot = copy.snapshot();
    const stateHash = hashOfSnapshot(kind, snapshot);
    taken.push([snapshot, stateHash]);
    if (tick % 2 === 0) {
      copy.dispose?.();
      copy = loadWorld(kind, kind.writeState(snapshot).finish());
    } else {
      copy.step();
      copy.restore(snapshot);
    }
    if (player.lens) copy.look(player.lens(random, frameOf(copy)));
    if (straight.status().activity === 'over') break;

    const wasFrozen = straight.status().activity === 'frozen';
    straight.step();
    copy.step();
    expect(hashOf(kind, copy), `tick ${tick + 1}`).toBe(hashOf(kind, straight));
    if (wasFrozen) expect(hashOf(kind, straight), 'a frozen world stays as it is').toBe(stateHash);
  }
  for (const [snapshot, hash] of taken) {
    expect(hashOfSnapshot(kind, snapshot), 'a snapshot is never written to').toBe(hash);
  }
  expect(copy.status().activity === 'over').toBe(straight.status().activity === 'over');
  straight.dispose?.();
  copy.dispose?.();
}

async function checkHistory({ kind, ...player }, random) {
  const rig = new Rig([kind], { tickMs: 30 });
  await rig.call('create', kind.name, player.setup(random));
  const hashes = [];
  for (let round = 0; round < TICKS; round++) {
    await rig.call('step');
    await rig.call('send', player.command(random, rig.frame));
    hashes[rig.status.tick] = hashOf(kind, rig.world);
  }
  const ticks = Object.keys(hashes).map(Number);
  expect(new Set(hashes).size, 'the player makes something happen').toBeGreaterThan(2);

  const savedTick = random.pick(ticks);
  await rig.call('seek', savedTick);
  const file = await rig.call('save');
  const session = readSession('test.rgby', file);
  expect(session.log.length, 'some commands are accepted').toBeGreaterThan(0);
  for (const row of replaySession([kind], 'test.rgby', session, plainHost())) {
    expect(row.replayedHash).toBe(row.hash);
  }

  const reopened = new Rig([kind], { tickMs: 30 });
  await reopened.call('load', 'test.rgby', file);
  expect(hashOf(kind, reopened.world)).toBe(hashes[savedTick]);
  random.shuffle(ticks);
  for (const tick of ticks) {
    await reopened.call('seek', tick);
    expect(hashOf(kind, reopened.world), `tick ${tick}`).toBe(hashes[tick]);
  }

  const stretch = { fromTick: Math.min(...ticks), toTick: Math.max(...ticks) };
  const frames = await reopened.record({ ...stretch, framesPerSecond: 30 }, ({ tick }) =>
    expect(hashOf(kind, reopened.world), `recorded tick ${tick}`).toBe(hashes[tick]),
  );
  expect(new Set(frames.map(({ tick }) => tick))).toEqual(new Set(ticks));
}

function checkAlteredStates({ kind, ...player }, random) {
  const original = kind.create(player.setup(random), plainHost());
  original.step();
  const state = savedState(kind, original);
  original.dispose?.();
  expect(() => kind.readState(state.slice(0, -1))).toThrow(InputError);

  for (let left = 50; left > 0; left--) {
    const altered = state.slice();
    // Sizes and counts come first, and have the most to break.
    const at = random.below(random.chance(0.5) ? Math.min(200, state.length) : state.length);
    altered[at] = random.pick([0, 1, 0x7f, 0xff, random.below(256)]);
    try {
      const world = loadWorld(kind, altered);
      for (let tick = 0; tick < 3 && world.status().activity !== 'over'; tick++) world.step();
      frameOf(world);
      world.dispose?.();
    } catch (error) {
      expect(error, `byte ${at} set to ${altered[at]}`).toBeInstanceOf(InputError);
    }
  }
}
