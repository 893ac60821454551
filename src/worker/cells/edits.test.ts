import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { readScene } from '#shared/cells/files/read-scene.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';
import { readSession } from '#shared/session/format.ts';
import { replaySession } from '#worker/runtime/replay.ts';
import { Rig, plainHost, refusalOf } from '#worker/runtime/testing/rig.ts';
import { savedState } from '#worker/runtime/world.ts';
import { bytesOf, drawn, generated, openScene } from './testing/open-scene.ts';
import { player } from './testing/player.ts';
import { cells } from './world.ts';

const TWO_CELLS = '20 10\n2\n5 5 1 2 r\n9 5 1 2 b\n';
const cell = (x, y, radius = 1) => ({ x, y, radius, range: 2, colour: 3 });
const rows = (world) =>
  world.questions.shareable(null, { tick: 0 }).scene.trim().split('\n').slice(2);
const stroke = (x1, y1, x2, y2, reach) => ({ from: { x: x1, y: y1 }, to: { x: x2, y: y2 }, reach });
const brush = (along, pitch, radius) => ({
  type: 'brush',
  stroke: along,
  pitch,
  radius,
  range: 0,
  ink: { colour: 1 },
});

describe('an illegal edit is declined with its reason, and changes nothing', () => {
  test.each([
    [{ type: 'add', cells: [cell(6.9, 5)] }, 'overlap cell 0'],
    [{ type: 'add', cells: [cell(19.1, 5)] }, 'cross the wall'],
    [{ type: 'add', cells: [cell(15, 5), cell(9, 6)] }, 'overlap cell 1'],
    [{ type: 'add', cells: [cell(15, 2), cell(18, 8), cell(15, 3.9)] }, 'overlap each other'],
    [{ type: 'move', id: 0, to: { x: 7.1, y: 5 } }, 'overlap cell 1'],
    [{ type: 'move', id: 0, to: { x: 5, y: 0.9 } }, 'cross the wall'],
    [{ type: 'resize', id: 1, radius: 3.1, range: 2 }, 'overlap cell 0'],
    [{ type: 'remove', id: 2 }, 'no cell 2'],
    [{ type: 'erase', stroke: stroke(0, 8, 20, 8, 1.9) }, 'no cells there'],
    [brush(stroke(5, 5, 5, 5, 0.5), 0.5, 0.2), 'No room'],
    [brush(stroke(12, 5, 16, 5, 2), 1, 0.6), 'overlap each other'],
    [brush(stroke(19.5, 2, 19.5, 8, 0.1), 3, 0.6), 'No room for new cells'],
    [brush(stroke(0, 0, 20, 10, 1), 1e-5, 0), 'too large'],
  ])('%j', (command, reason) => {
    const world = openScene(TWO_CELLS);
    const before = savedState(cells, world);
    expect(refusalOf(world.apply(command))).toContain(reason);
    expect(savedState(cells, world)).toEqual(before);
  });
});

describe('an edit that asks for what is so already', () => {
  test.each([
    { type: 'recolour', id: 1, colour: 2 },
    { type: 'move', id: 0, to: { x: 5, y: 5 } },
    { type: 'resize', id: 0, radius: 1, range: 2 },
    { type: 'setRule', rule: DEFAULT_RULE },
  ])('sets nothing aside: %j', async (command) => {
    const rig = new Rig([cells]);
    await rig.call('create', 'cells', { from: 'file', name: 'a.txt', bytes: bytesOf(TWO_CELLS) });
    await rig.call('seek', 30);
    await rig.call('seek', 0);
    expect((await rig.call('send', command)).ok).toBe(true);
    await rig.call('pause');
    expect(rig.status).toMatchObject({ lastTick: 30, canUndo: false });
  });

  test('replays to the bits of the version that logged it', async () => {
    const file = readFileSync(new URL('testing/same-colour.rgby', import.meta.url));
    const session = readSession('a.rgby', new Uint8Array(file));
    expect(session.log).toHaveLength(1);
    const [replayed] = replaySession([cells], 'a.rgby', session, plainHost()).slice(-1);
    expect(replayed.replayedHash).toBe(replayed.hash);

    const rig = new Rig([cells]);
    await rig.call('load', 'a.rgby', new Uint8Array(file));
    await rig.call('seek', 0);
    await rig.call('seek', session.tick);
    expect(savedState(cells, rig.world, session.formatVersion)).toEqual(session.current);
  });
});

test('a cell may touch another, or a wall', () => {
  const world = openScene(TWO_CELLS);
  expect(world.apply({ type: 'add', cells: [cell(7, 5), cell(19, 9), cell(19, 7)] }).ok).toBe(true);
  expect(rows(world).slice(2)).toEqual(['7 5 1 2 y', '19 9 1 2 y', '19 7 1 2 y']);
});

test('a cell that starts overlapped is warned of, and can be recoloured and shrunk in place', () => {
  const warnings = [];
  const host = { ...plainHost(), warn: (warning) => warnings.push(sayMessage(warning)) };
  const world = openScene('20 10\n2\n5 5 2 2 r\n6 5 2 2 b\n', host);
  expect(warnings).toEqual([expect.stringContaining('cells overlap')]);
  world.apply({ type: 'shiftColour', id: 1, steps: 3 });
  world.apply({ type: 'resize', id: 1, radius: 1.5, range: 7 });
  expect(rows(world)[1]).toBe('6 5 1.5 7 g');
});

test('the id of a deleted cell is never given to another', () => {
  const world = openScene(TWO_CELLS);
  world.apply({ type: 'remove', id: 1 });
  world.apply({ type: 'add', cells: [cell(9, 5)] });
  expect(drawn(world).cells.map(({ id }) => id)).toEqual([0, 2]);
});

test('the brush fills the free points of its grid along the whole stroke', () => {
  const world = openScene(TWO_CELLS);
  world.apply(brush(stroke(3, 5, 13, 5, 0.5), 2, 0.9));
  expect(rows(world).slice(2)).toEqual([3, 7, 11, 13].map((x) => `${x} 5 0.9 0 g`));
});

test('the eraser takes what it touches, and a box takes the cells centred in it', () => {
  const erased = openScene(TWO_CELLS);
  erased.apply({ type: 'erase', stroke: stroke(0, 7, 6, 7, 1) });
  expect(rows(erased)).toEqual(['9 5 1 2 b']);

  const cleared = openScene(TWO_CELLS);
  cleared.apply({ type: 'clear', box: { minX: 5.5, minY: 0, maxX: 9, maxY: 10 } });
  expect(rows(cleared)).toEqual(['5 5 1 2 r']);
});

test('a cut gives back the cells that it removes, and removes none if they are too many', () => {
  const cut = (maxX) => ({
    type: 'clear',
    box: { minX: 0, minY: 0, maxX, maxY: 1e6 },
    isCut: true,
  });
  const world = openScene(TWO_CELLS);
  expect(world.apply(cut(6)).value).toEqual([{ x: 5, y: 5, radius: 1, range: 2, colour: 0 }]);
  expect(rows(world)).toEqual(['9 5 1 2 b']);

  const large = generated({ pattern: 'random', seed: 3, cells: 20_001 });
  expect(refusalOf(large.apply(cut(1e6)))).toContain('at most 20000 can be copied');
  expect(drawn(large).readouts.count).toBe(20_001);
});

test('a changed rule decides the next tick', () => {
  const world = openScene('20 10\n2\n5 5 1 5 r\n9 5 1 0 r\n');
  const rule = { ownAtLeast: 1, ownOverPercent: 70, previousAtLeast: 1, previousUnderPercent: 10 };
  world.apply({ type: 'setRule', rule });
  world.step();
  expect(drawn(world).cells.map(({ colour }) => colour)).toEqual([1, 0]);
});

test.each([1, 2, 3])('no run of edits makes an overlap or crosses a wall (seed %i)', (seed) => {
  const random = Random.fromSeed(seed);
  const world = player.kind.create(player.setup(random), plainHost());
  for (let edits = 0; edits < 150; edits++) {
    let body;
    const readouts = world.draw((byteLength) => (body = new Uint8Array(byteLength)));
    world.apply(player.command(random, { readouts, body }));
    if (edits % 10 === 0) world.step();
  }

  const { width, height, cells } = readScene(
    world.questions.shareable(null, { tick: 0 }).scene,
  ).scene;
  const { x, y, radius } = cells;
  let tightest = Infinity;
  for (let a = 0; a < x.length; a++) {
    tightest = Math.min(tightest, Math.min(x[a], y[a], width - x[a], height - y[a]) - radius[a]);
    for (let b = 0; b < a; b++) {
      tightest = Math.min(tightest, Math.hypot(x[a] - x[b], y[a] - y[b]) - radius[a] - radius[b]);
    }
  }
  expect(x.length).toBeGreaterThan(20);
  expect(tightest).toBeGreaterThan(-2e-9);
});
