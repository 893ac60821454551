import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { message } from '#messages/message.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { InputError } from '#shared/input-error.ts';
import { Rig } from '#worker/runtime/testing/rig.ts';
import { CellEngine } from './engine/engine.ts';
import { bytesOf, generated, lens } from './testing/open-scene.ts';
import { cells } from './world.ts';

const RECIPE = { pattern: 'random', seed: 3, cells: 40 };
const OTHER_RULE = { ...DEFAULT_RULE, ownAtLeast: 1 };
/** A lone cell that soon stops at the wall, and four in a box that change colour for ever. */
const FREEZING = '10 10\n1\n5 8 1 0 r\n';
const CYCLING = '4 4\n4\n1 1 1 3 r\n3 1 1 3 r\n1 3 1 3 r\n3 3 1 3 r\n';

/** Ticks are so dear that each gets a keyframe, and a seek lands on that without a step. */
async function open(scene) {
  const rig = new Rig([cells], { tickMs: 400 });
  const file = scene && { from: 'file', name: 'a.txt', bytes: bytesOf(scene) };
  await rig.call('create', 'cells', file ?? { from: 'recipe', recipe: RECIPE });
  return rig;
}

const reopen = async (rig) => rig.call('load', 'a.rgby', await rig.call('save'));

async function accountOf(rig, inspectedId, index = 'kd') {
  await rig.call('look', lens({ inspectedId, index }));
  await rig.clock.runFor(1);
  return rig.frame.readouts.inspection.lastTick;
}

/** By an engine that has simply been stepped that far. */
function explained(id, tick) {
  const engine = new CellEngine(generated(RECIPE).snapshot());
  engine.advance(tick);
  return { kind: 'explained', explanation: engine.explain(id), rule: DEFAULT_RULE };
}

function spyOnEngine(method, replacement) {
  const spy = vi.spyOn(CellEngine.prototype, method).mockImplementation(replacement);
  onTestFinished(() => spy.mockRestore());
}

describe('a tick is explained, and the world stays at it', () => {
  const paint = (rig) => rig.call('send', { type: 'shiftColour', id: 7, steps: 1 });
  const inTurn =
    (...actions) =>
    async (rig) => {
      for (const action of actions) await action(rig);
    };
  const call =
    (name, ...input) =>
    (rig) =>
      rig.call(name, ...input);

  test.each([
    ['a reload', reopen, false],
    [
      'a reload and steps back',
      inTurn(call('seek', 22), reopen, call('stepBack'), call('stepBack')),
      false,
    ],
    ['a change of index', (rig) => accountOf(rig, 1, 'quad'), false],
    ['an edit', paint, true],
    ['a new rule', call('send', { type: 'setRule', rule: OTHER_RULE }), true],
    ['an edit and a reload', inTurn(paint, reopen), true],
    ['a step back onto an edit', inTurn(paint, call('step'), call('stepBack')), true],
    ['an undo', inTurn(reopen, paint, call('undo')), false],
    ['a redo', inTurn(paint, call('undo'), call('redo')), true],
  ])('after %s', async (_, act, isEditedSince) => {
    const rig = await open();
    await rig.call('seek', 20);
    await act(rig);
    await rig.call('pause');
    const { status } = rig;
    for (const id of [7, 12]) {
      expect(await accountOf(rig, id)).toEqual({ ...explained(id, 20), isEditedSince });
    }
    expect(rig.status).toEqual({ ...status, tick: 20 });
  });

  test.each([
    ['frozen', FREEZING, { stoppedBy: { kind: 'wall' } }],
    ['cycling', CYCLING, { before: { colour: 1 }, after: { colour: 2 } }],
  ])('far into a %s world that was reloaded', async (_, scene, explanation) => {
    const rig = await open(scene);
    await rig.call('seek', 1e9 + 2);
    await reopen(rig);
    expect(await accountOf(rig, 0)).toMatchObject({ explanation });
  });
});

test('every tick of a held cell is explained as the world runs', async () => {
  const rig = await open('100 100\n1\n10 10 1 0 r\n');
  await accountOf(rig, 0);
  const move = { type: 'move', id: 0, to: { x: 10, y: 10 } };
  await rig.call('hold', move, { epoch: rig.status.epoch, gesture: 1 });
  await rig.call('play');
  await rig.clock.runFor(2000);
  await rig.call('pause');
  expect(rig.frame.readouts.inspection.lastTick).toMatchObject({
    explanation: { before: { y: 10 }, stoppedBy: null },
    isEditedSince: true,
  });
});

test('a cell that was added at this tick is said to be new', async () => {
  const rig = await open(FREEZING);
  await rig.call('seek', 3);
  await rig.call('send', { type: 'add', cells: [{ x: 2, y: 2, radius: 1, range: 0, colour: 0 }] });
  expect(await accountOf(rig, 1)).toEqual({ kind: 'new' });
});

test('a long replay shows its progress, lets edits in, and makes the next step back short', async () => {
  const rig = await open();
  await rig.call('seek', 100);
  await reopen(rig);
  const { step } = CellEngine.prototype;
  let steps = 0;
  spyOnEngine('step', function () {
    steps++;
    rig.clock.timeMs += 20;
    step.call(this);
  });
  await accountOf(rig, 7);
  await rig.clock.runFor(1000);
  expect(rig.frame.readouts.inspection.lastTick.retraced).toBeCloseTo(0.4, 0);
  expect((await rig.call('send', { type: 'remove', id: 3 })).ok).toBe(true);
  expect(steps).toBeLessThan(60);
  await rig.clock.runFor(2000);
  const account = rig.frame.readouts.inspection.lastTick;
  expect(rig.status.tick).toBe(100);
  await rig.call('stepBack');
  expect(steps).toBeLessThan(110);
  expect(account).toMatchObject(explained(7, 100));
});

test('without the memory for a replay, the Inspector is told why', async () => {
  const rig = await open();
  await rig.call('seek', 5);
  await reopen(rig);
  spyOnEngine('load', () => {
    throw new InputError(message('memory.tooLittle'));
  });
  expect(await accountOf(rig, 7)).toEqual({ kind: 'failed', reason: message('memory.tooLittle') });
  expect(rig.clock.isIdle).toBe(true);
});

test.each([
  [FREEZING, { activity: 'frozen', period: null }],
  [CYCLING, { activity: 'live', period: 4 }],
])('a change of index leaves a settled world settled', async (scene, status) => {
  const rig = await open(scene);
  await rig.call('seek', 500);
  await accountOf(rig, 0, 'quad');
  expect(rig.status).toMatchObject({ ...status, tick: 500 });
});
