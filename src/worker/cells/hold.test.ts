import { expect, test } from 'vitest';
import { drawnCell, viewFrame } from '#shared/cells/frame.ts';
import { readSession } from '#shared/session/format.ts';
import { replaySession } from '#worker/runtime/replay.ts';
import { Rig, plainHost } from '#worker/runtime/testing/rig.ts';
import { bytesOf } from './testing/open-scene.ts';
import { cells } from './world.ts';

/** A red cell on its way up, and a green one at rest on the floor. */
const SCENE = '100 100\n2\n10 10 1 0 r\n50 1 1 0 g\n';
const moveTo = (x, y) => ({ type: 'move', id: 0, to: { x, y } });

async function holding(speed, scene = SCENE, id = 0) {
  const rig = new Rig([cells]);
  await rig.call('create', 'cells', { from: 'file', name: 'a.txt', bytes: bytesOf(scene) });
  const gesture = { epoch: rig.status.epoch, gesture: 1 };
  await rig.call('hold', { ...moveTo(10, 10), id }, gesture);
  await rig.call('setSpeed', speed);
  await rig.call('play');
  return { rig, gesture };
}

function placeOfRed({ frame: { readouts, body } }) {
  const frame = viewFrame(readouts.layout, body);
  const { x, y } = [0, 1].map((place) => drawnCell(frame, place)).find(({ id }) => id === 0);
  return [x, y].map((metres) => Number(metres.toFixed(4)));
}

test('a held cell stays put through ticks, at the last place with room, until it is let go', async () => {
  const { rig, gesture } = await holding(1);
  await rig.clock.runFor(1010);
  expect([rig.status.tick, ...placeOfRed(rig)]).toEqual([15, 10, 10]);

  await rig.call('send', moveTo(30, 20), gesture);
  expect((await rig.call('send', moveTo(50, 2), gesture)).ok).toBe(false);
  await rig.clock.runFor(1000);
  expect(placeOfRed(rig)).toEqual([30, 20]);

  await rig.call('letGo');
  await rig.clock.runFor(1000);
  expect(placeOfRed(rig)).toEqual([30, 21]);
});

test.each([
  ['before', ['10 10 1 0 r', '10 7.9 1 0 r', '10 5.5 1 0 r', '7 9 1 0 y'], 0],
  ['between', ['10 7.9 1 0 r', '10 10 1 0 r', '7 9 1 0 y', '10 5.5 1 0 r'], 1],
])(
  'a held cell that moves %s its followers keeps its place, and they queue',
  async (_, rows, id) => {
    const { rig } = await holding(1, `100 100\n4\n${rows.join('\n')}\n`, id);
    for (let tick = 1; tick <= 60; tick++) {
      await rig.call('step');
      const { x, y } = rig.world.snapshot().cells;
      expect([x[id], y[id]], `tick ${tick}`).toEqual([10, 10]);
    }
    const { x, y } = rig.world.snapshot().cells;
    const gaps = [...x.keys()].flatMap((a) =>
      [...x.keys()].slice(0, a).map((b) => Math.hypot(x[a] - x[b], y[a] - y[b]) - 2),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(-2e-9);
    expect(gaps.filter((gap) => gap < 2 / 15).length).toBeGreaterThanOrEqual(3);
  },
);

test('a cell keeps its place in the thick of a loom, through the jam that it causes', async () => {
  const rig = new Rig([cells]);
  await rig.call('create', 'cells', {
    from: 'recipe',
    recipe: { pattern: 'loom', seed: 1, cells: 3000 },
  });
  const table = rig.world.snapshot().cells;
  const id = 300;
  const to = { x: table.x[id], y: table.y[id] };
  await rig.call('hold', { type: 'move', id, to }, { epoch: rig.status.epoch, gesture: 1 });
  for (let tick = 1; tick <= 200; tick++) {
    await rig.call('step');
    const { x, y } = rig.world.snapshot().cells;
    expect({ x: x[id], y: y[id] }, `tick ${tick}`).toEqual(to);
  }
  // More edits than ticks: others had to be put back too.
  expect(readSession('a.rgby', await rig.call('save')).log.length).toBeGreaterThan(200);
});

test('a hold replays exactly, and one undo takes it all back and ends it', async () => {
  const { rig } = await holding(1);
  await rig.clock.runFor(1010);
  const session = readSession('a.rgby', await rig.call('save'));
  expect(session.log).toHaveLength(15);
  const [replayed] = replaySession([cells], 'a.rgby', session, plainHost()).slice(-1);
  expect(replayed).toMatchObject({ tick: 15, replayedHash: replayed.hash });

  await rig.call('undo');
  await rig.call('pause');
  expect(rig.status.canUndo).toBe(false);
  await rig.call('seek', 14);
  await rig.call('step');
  expect(placeOfRed(rig)).toEqual([10, 11]);
});

test('holding a cell that is at rest logs nothing', async () => {
  const { rig } = await holding(1, '100 11\n2\n10 10 1 0 r\n50 10 1 0 g\n');
  await rig.clock.runFor(1010);
  expect(rig.status).toMatchObject({ tick: 15, canUndo: false });
});

test('at full speed a hold keeps the log to about a hundred edits a second', async () => {
  const { rig } = await holding('full');
  await rig.clock.runFor(1000);
  expect(rig.steps).toBeGreaterThan(100);
  expect(rig.steps).toBeLessThan(150);
});
