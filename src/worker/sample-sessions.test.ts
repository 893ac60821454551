/** Never remake one of these files. A change that breaks one needs a new version, and a new file. */
import { readFileSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { readSession } from '#shared/session/format.ts';
import { replaySession } from './runtime/replay.ts';
import { Rig, plainHost } from './runtime/testing/rig.ts';
import { WORLDS } from './worlds.ts';

const FOLDER = new URL('../../samples/sessions/', import.meta.url);

const SAMPLES = readdirSync(FOLDER).map((name) => {
  const bytes = new Uint8Array(readFileSync(new URL(name, FOLDER)));
  return { name, bytes, session: readSession(name, bytes) };
});

test.each(SAMPLES)('$name opens at its saved tick, and runs on', async (sample) => {
  const { world, tick } = sample.session;
  const rig = new Rig(WORLDS);
  expect(await rig.call('load', sample.name, sample.bytes)).toMatchObject({ ok: true });
  expect(rig.status).toMatchObject({ world, tick });
  await rig.call('step');
  expect(rig.status.tick).toBe(tick + 1);
});

test('a sample with forks can redo what it undid, and undo back to what it set aside', async () => {
  // Of 20 cells, one was removed at each of ticks 0, 30, 60, 10 and 20. The last was undone.
  const { name, bytes } = SAMPLES.find((sample) => sample.name === 'cells-1-forks.rgby');
  const rig = new Rig(WORLDS);
  await rig.call('load', name, bytes);
  await rig.call('redo');
  expect([rig.status.tick, rig.frame.readouts.count]).toEqual([20, 17]);
  await rig.call('undo');
  await rig.call('undo');
  expect([rig.status.tick, rig.status.lastTick, rig.frame.readouts.count]).toEqual([10, 60, 19]);
  await rig.call('seek', 60);
  expect(rig.frame.readouts.count).toBe(17);
});

test.each(['cells-1-removed.rgby', 'cells-2.rgby'])(
  '%s keeps the ids of its cells, and replays when it is saved again',
  async (fileName) => {
    // Of 120 cells, 0, 7, 8 and 119 were removed before its start, and most others at tick 15. Three
    // were added at tick 25, of which 121 was removed.
    const { bytes } = SAMPLES.find(({ name }) => name === fileName);
    const rig = new Rig(WORLDS, { tickMs: 20 });
    await rig.call('load', fileName, bytes);
    const ids = () => [...rig.world.snapshot().ids.byRow];
    expect([ids().length, ...ids().slice(-3)]).toEqual([23, 104, 120, 122]);
    await rig.call('seek', 5);
    expect([ids().length, ...ids().slice(0, 8)]).toEqual([116, 1, 2, 3, 4, 5, 6, 9, 10]);

    await rig.call('seek', 44);
    const saved = readSession('a.rgby', await rig.call('save'));
    const rows = replaySession(WORLDS, 'a.rgby', saved, plainHost());
    expect(rows.length).toBeGreaterThan(3);
    expect(rows.map((row) => row.replayedHash)).toEqual(rows.map((row) => row.hash));
  },
);

test('a sample of a random world keeps its density and its sight, for a link', async () => {
  const { name, bytes } = SAMPLES.find((sample) => sample.name === 'cells-1-crowding.rgby');
  const rig = new Rig(WORLDS);
  await rig.call('load', name, bytes);
  const { value } = await rig.call('ask', 'shareable', null);
  expect(value.run.recipe.crowding).toEqual({ density: 12.5, sight: 4 });
});

describe.each(WORLDS)('$name', ({ name, rulesVersion }) => {
  test('has a sample saved under its present rules, which replays exactly', () => {
    const present = SAMPLES.filter(
      ({ session }) => session.world === name && session.rulesVersion === rulesVersion,
    );
    expect(present).not.toEqual([]);
    for (const sample of present) {
      const rows = replaySession(WORLDS, sample.name, sample.session, plainHost());
      expect(rows.map((row) => row.replayedHash)).toEqual(rows.map((row) => row.hash));
    }
  });
});
