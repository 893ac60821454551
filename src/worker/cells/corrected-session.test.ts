/**
 * An older release saved this session, and it must never be made again. Cells were removed at ticks
 * 15 and 60. Cell 0 should have turned at tick 16, but slept through the first edit.
 */
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readSession, writeSession } from '#shared/session/format.ts';
import { complete } from '#shared/steps.ts';
import { replaySession, whereTheyPart } from '#worker/runtime/replay.ts';
import { Rig, plainHost } from '#worker/runtime/testing/rig.ts';
import { cells } from './world.ts';

const FILE = new Uint8Array(readFileSync(new URL('testing/missed-removal.rgby', import.meta.url)));
const [SAVED_TICK, WRONG_Y] = [116, 56.083];
/** From the top wall, a step down in every tick after the 16th. */
const RIGHT_Y = 59.75 - (SAVED_TICK - 16) / 15;

/** A tick is slow enough here that a seek takes any keyframe that it may. */
async function open(bytes = FILE, changes = []) {
  const rig = new Rig([cells], { tickMs: 400 });
  await rig.call('open', { fileName: 'a.rgby', bytes }, changes);
  await rig.call('setSpeed', 1);
  return rig;
}

const yOf = (rig) => rig.world.snapshot().cells.y[0];

test('it opens at its saved state, with all its edits', async () => {
  const rig = await open();
  expect(rig.status).toMatchObject({ tick: SAVED_TICK, canUndo: true });
  expect(yOf(rig)).toBeCloseTo(WRONG_Y, 3);
  expect(readSession('b.rgby', await rig.call('save')).log).toHaveLength(2);
});

test('so does an autosave of it that has had another edit since', async () => {
  const command = { type: 'remove', id: 16 };
  const change = { type: 'edit', tick: SAVED_TICK, command, joined: false, kept: 2 };
  const rig = await open(FILE, [{ ...change, lastTick: SAVED_TICK }]);
  expect(rig.frame.readouts.count).toBe(15);
  expect(yOf(rig)).toBeCloseTo(WRONG_Y, 3);
});

test.each([
  ['to its own tick', []],
  ['from the start', [['seek', 0]]],
  ['from a later tick', [['seek', 200]]],
  ['after a step back', [['stepBack']]],
  ['after Undo and Redo', [['undo'], ['redo']]],
])('a seek %s gives the corrected run, in the chart and the next save too', async (_, calls) => {
  const rig = await open();
  for (const call of calls) await rig.call(...call);
  await rig.call('seek', SAVED_TICK);
  expect(yOf(rig)).toBeCloseTo(RIGHT_Y, 3);
  const { ticks, columns } = await rig.call('series');
  expect([15, 16].map((tick) => columns[1][ticks.indexOf(tick)])).toEqual([1, 2]);

  const saved = readSession('b.rgby', await rig.call('save'));
  expect(saved.log).toHaveLength(2);
  expect(
    whereTheyPart(saved, replaySession([cells], 'b.rgby', saved, plainHost())),
  ).toBeUndefined();
});

test('no link offers its log as the way to its saved state', async () => {
  const rig = await open();
  expect((await rig.call('ask', 'shareable', null)).value.run).toBeUndefined();
  await rig.call('seek', SAVED_TICK);
  expect((await rig.call('ask', 'shareable', null)).value.run.edits).toHaveLength(2);
});

test('if it was wound back to its start and saved, its chart is corrected all the same', async () => {
  const session = readSession('a.rgby', FILE);
  const rig = await open(complete(writeSession({ ...session, tick: 0, current: session.start })));
  await rig.call('seek', 16);
  const { ticks, columns } = await rig.call('series');
  expect(columns[1][ticks.indexOf(16)]).toBe(2);
});

test('saving it again does not make its state trusted', async () => {
  const first = await open();
  await first.call('step');
  const rig = await open(await first.call('save'));
  await rig.call('seek', SAVED_TICK + 1);
  expect(yOf(rig)).toBeCloseTo(RIGHT_Y - 1 / 15, 3);
});

test('once it is corrected and saved, a seek starts from its saved state', async () => {
  const first = await open();
  await first.call('seek', SAVED_TICK);
  const rig = await open(await first.call('save'));
  await rig.call('seek', 0);
  await rig.call('seek', SAVED_TICK + 1);
  expect(rig.steps).toBe(1);
});
