import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { Pass } from '#build/cells-kernel.ts';
import { answerChunks } from '#shared/cells/answers.ts';
import { writeScene } from '#shared/cells/files/write-scene.ts';
import { FULL_STEP } from '#shared/cells/frame-constants.ts';
import { generateScene } from '#shared/cells/patterns/generate.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { Rig, plainHost } from '#worker/runtime/testing/rig.ts';
import { savedState } from '#worker/runtime/world.ts';
import { SharingPool } from '#worker/threads/testing/sharing-pool.ts';
import { answerQueries } from './answer-queries.ts';
import { CellEngine } from './engine/engine.ts';
import { TreeUpkeep } from './engine/tree-upkeep.ts';
import { bytesOf, drawn, lens, openScene } from './testing/open-scene.ts';
import { cells } from './world.ts';

describe('the lens', () => {
  test('shows whom a cell sees and what stopped it', () => {
    const world = openScene('20 10\n3\n5 8 1 2 y\n7 8 1 0 r\n15 1 1 0 g\n');
    world.look(lens({ inspectedId: 0 }));
    expect(drawn(world).readouts.inspection).toMatchObject({
      seen: [1, 0, 0, 0],
      lastTick: { kind: 'unknown' },
    });
    world.step();
    const { readouts, frame } = drawn(world);
    expect(readouts.inspection.lastTick.explanation.stoppedBy).toEqual({ kind: 'cell', id: 1 });
    expect(readouts.inspection.blocker).toMatchObject({ x: 7 });
    expect([...frame.seen]).toEqual([7, 8 + 1 / 15, 1, 4 * FULL_STEP]);
  });
});

describe('a snapshot', () => {
  const SCENE = '100 100\n2\n10 10 1 0 r\n50 50 1 0 y\n1\n30 0\n';
  const sharedWith = (before, after) => {
    const older = { ...before.cells, queries: before.queries };
    const newer = { ...after.cells, queries: after.queries };
    return Object.keys(older).filter((name) => older[name] === newer[name]);
  };

  test.each([
    [{ type: 'recolour', id: 0, colour: 2 }, ['radius', 'range', 'queries']],
    [{ type: 'move', id: 0, to: { x: 20, y: 20 } }, ['radius', 'range', 'queries']],
    [{ type: 'resize', id: 0, radius: 2, range: 3 }, ['queries']],
    [{ type: 'remove', id: 0 }, ['queries']],
  ])('after a tick and %j shares %j with the one before', (command, shared) => {
    const world = openScene(SCENE);
    const before = world.snapshot();
    world.step();
    expect(world.apply(command).ok).toBe(true);
    expect(sharedWith(before, world.snapshot())).toEqual(shared);
  });

  test('is checked once, and one tree is built, as a session opens; a step back checks none', async () => {
    const kind = { ...cells, readState: vi.fn(cells.readState) };
    const rig = new Rig([kind]);
    await rig.call('create', 'cells', { from: 'file', name: 'a.txt', bytes: bytesOf(SCENE) });
    await rig.call('seek', 5);
    const file = await rig.call('save');

    const build = vi.spyOn(TreeUpkeep.prototype, 'build');
    onTestFinished(() => build.mockRestore());
    await rig.call('load', 'a.rgby', file);
    expect(build).toHaveBeenCalledTimes(1);
    await rig.call('stepBack');
    expect(rig.status.tick).toBe(4);
    // The start state and the current one.
    expect(kind.readState).toHaveBeenCalledTimes(2);
  });
});

describe('grading', () => {
  const SCENE = '100 100\n2\n10 10 1 0 r\n50 50 1 0 y\n3\n30 0\n2 1\n1000000 1\n';

  const tolerance = { percent: 5 };

  function grade(world, answers) {
    const steps = world.jobs.grade({ name: 'answers.txt', bytes: bytesOf(answers), tolerance });
    for (let slices = 1; ; slices++) {
      const { done, value } = steps.next();
      if (done) return { ...value, slices };
    }
  }

  test('runs on the pool, beside a world that goes on running there', async () => {
    const pool = new SharingPool(2);
    onTestFinished(() => pool.stop());
    await pool.start();
    const scene = generateScene({ pattern: 'random', seed: 1, cells: 500 }, 20);
    const engine = new CellEngine({ ...scene, rule: DEFAULT_RULE });
    const answers = [...answerChunks(answerQueries(engine, scene.queries))].join('');
    const world = openScene(writeScene(scene), { ...plainHost(), pool });

    const steps = world.jobs.grade({ name: 'answers.txt', bytes: bytesOf(answers), tolerance });
    const shared = new Set();
    let step = steps.next();
    while (!step.done) {
      world.step();
      pool.sharedPasses.clear();
      step = steps.next();
      for (const pass of pool.sharedPasses) shared.add(pass);
    }
    expect(step.value).toMatchObject({ total: 20, wrong: 0 });
    expect([...shared]).toEqual(expect.arrayContaining([Pass.plan, Pass.recolour]));
  });

  test('of a reopened session is against its start', () => {
    const world = openScene(SCENE);
    const start = world.snapshot();
    world.step();
    const reopened = cells.open(world.snapshot(), plainHost(), start);
    expect(grade(reopened, '10 40 r\n52 50 y\n99 50 y\n')).toMatchObject({ total: 3, wrong: 0 });
  });

  test('runs in slices on the scene as opened, and leaves the world alone', () => {
    const world = openScene(SCENE);
    world.apply({ type: 'remove', id: 1 });
    world.step();
    const before = savedState(cells, world);
    const result = grade(world, '10 40 r\n52 50 y\n99 50 y\n');
    expect(result).toMatchObject({ total: 3, wrong: 0 });
    expect(result.slices).toBeGreaterThan(5);
    expect(savedState(cells, world)).toEqual(before);
  });

  test('is refused in a world without queries', () => {
    expect(() => grade(openScene('9 9\n0\n'), '1 1 r\n')).toThrow('no queries');
  });
});
