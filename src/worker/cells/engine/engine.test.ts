import { describe, expect, test, vi } from 'vitest';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';
import { CellEngine } from './engine.ts';
import { editAtRandom, expectSameBits } from './testing/compare.ts';
import { Oracle } from './testing/oracle.ts';
import { WORLDS, queue, toState, withRule } from './testing/worlds.ts';

const crowd = WORLDS['a crowd that jams and falls asleep'];

function start(world, options) {
  return { engine: new CellEngine(toState(world), options), oracle: new Oracle(withRule(world)) };
}

function countTicksRun(engine, ticks) {
  let run = 0;
  engine.advance(ticks, () => run++);
  return run;
}

describe.each(Object.keys(WORLDS))('%s', (shape) => {
  test('is explained as the oracle saw it happen', () => {
    const { engine, oracle } = start(WORLDS[shape](Random.fromSeed(7)));
    for (let tick = 1; tick <= 12; tick++) {
      const expected = oracle.step();
      engine.step();
      if (tick % 6 !== 0) continue;
      expect(expected.map((_, id) => engine.explain(id))).toEqual(expected);
    }
    engine.dispose();
  });

  test('answers searches as a scan does, with edits that the index has not seen yet', () => {
    const random = Random.fromSeed(8);
    const { engine, oracle } = start(WORLDS[shape](random), { index: random.pick(INDEX_NAMES) });
    for (let edit = 0; edit < 25; edit++) {
      editAtRandom(random, oracle, [engine]);
      const living = oracle.idsWhere(() => true);
      expect(engine.count).toBe(living.length);
      expect(engine.populations()).toEqual(
        [0, 1, 2, 3].map((colour) => oracle.idsWhere((cell) => cell.colour === colour).length),
      );
      if (living.length === 0) continue;

      const id = random.pick(living);
      const { x, y, radius } = oracle.cells[id];
      expect(engine.cell(id)).toEqual(oracle.cells[id]);
      expect(engine.seenBy(id)).toEqual(oracle.seenBy(id));
      expect(engine.overlapping({ x, y, radius: radius + 0.3 })).toEqual(
        oracle.idsWhere((c) => Math.hypot(c.x - x, c.y - y) < c.radius + radius + 0.3 - 1e-9),
      );
      const meets = (at, half, low, high) => at + half >= low && at - half <= high;
      expect(engine.idsInBox({ minX: x, minY: y, maxX: x + 3, maxY: y + 2 })).toEqual(
        oracle.idsWhere((c) => meets(c.x, c.radius, x, x + 3) && meets(c.y, c.radius, y, y + 2)),
      );
    }
    engine.dispose();
  });
});

test('a frozen world is jumped over, and an edit thaws it', () => {
  const { engine, oracle } = start(queue(30, false));
  expect(countTicksRun(engine, 15e6)).toBeLessThan(100);
  expect(engine.frozen).toBe(true);
  for (let tick = 0; tick < 100; tick++) oracle.step();
  expectSameBits(engine, oracle, 'once frozen');

  engine.remove(29);
  oracle.cells[29] = null;
  expect(engine.frozen).toBe(false);
  engine.advance(40);
  for (let tick = 0; tick < 40; tick++) oracle.step();
  expectSameBits(engine, oracle, 'after the edit');
});

describe('four packed cells that change colour together for ever', () => {
  const cells = [0, 1, 2, 3].map((i) => {
    return { x: 1 + 2 * (i % 2), y: 1 + (i & 2), radius: 1, range: 3, colour: 0 };
  });
  const world = { width: 4, height: 4, cells };

  test.each([0, 1, 2, 3])('have colour %i a whole number of cycles after that tick', (colour) => {
    const { engine } = start(world);
    expect(countTicksRun(engine, 15e6 + colour)).toBeLessThan(200);
    expect(engine.cell(0).colour).toBe(colour);
    expect(engine.explain(0).before.colour).toBe((colour + 3) % 4);
  });

  test('are not searched again for each query, but are after an edit', () => {
    const { engine } = start(world);
    engine.advance(1000);
    expect(countTicksRun(engine, 41)).toBe(1);
    engine.remove(3);
    engine.advance(8);
    expect(engine.frozen).toBe(true);
  });
});

test('a queue of 200,000 in id order moves as one, and in reverse only its head moves', () => {
  const count = 200_000;
  const inOrder = new CellEngine(toState(queue(count, true)));
  inOrder.step();
  expect(inOrder.cell(count - 1).y).toBeCloseTo(0.5 + 1 / 15, 6);
  inOrder.dispose();

  const reversed = new CellEngine(toState(queue(count, false)));
  reversed.step();
  expect(reversed.cell(count - 1).y).toBe(count - 0.5 + 1 / 15);
  expect(reversed.cell(count - 2).y).toBe(count - 1.5);
});

test('more cells can be added and moved than there are spare places', () => {
  const { engine, oracle } = start({ width: 60, height: 60, cells: [] });
  for (let id = 0; id < 900; id++) {
    oracle.cells.push({
      x: 1 + (id % 30),
      y: 1 + Math.floor(id / 30),
      radius: 0.4,
      range: 1,
      colour: id % 4,
    });
    engine.add(oracle.cells[id]);
  }
  for (const isStepped of [false, true]) {
    oracle.cells.forEach((cell, id) => engine.replace(id, Object.assign(cell, { x: cell.x + 5 })));
    expectSameBits(engine, oracle, isStepped ? 'after a tick' : 'before any tick');
    engine.step();
    oracle.step();
  }
  expectSameBits(engine, oracle, 'at the end');
});

test('the index can be switched between any two ticks', () => {
  const { engine, oracle } = start(crowd(Random.fromSeed(3)));
  for (let tick = 0; tick < 12; tick++) {
    engine.index = INDEX_NAMES[tick % 3];
    engine.step();
    oracle.step();
  }
  expectSameBits(engine, oracle, 'at the end');
});

test.each(INDEX_NAMES)('overlaps and wall crossings are found by id with %s', (index) => {
  const world = crowd(Random.fromSeed(4));
  expect(start(world, { index }).engine.misplaced()).toMatchObject({
    overlappingCount: 0,
    outsideCount: 0,
  });

  const [, second] = world.cells;
  Object.assign(world.cells[200], { x: second.x, y: second.y, radius: 0.01 });
  Object.assign(world.cells[90], { x: -5 });
  expect(start(world, { index }).engine.misplaced()).toEqual({
    overlappingCount: 2,
    overlapping: [[1, 200]],
    outsideCount: 1,
    outside: [90],
  });
});

test('a kd-tree halves the cells, a quadtree halves the space, and brute force has no regions', () => {
  const cells = Array.from({ length: 16 }, (_, i) => {
    return { x: i < 14 ? 1 + i : 76 + i, y: 1, radius: 0.1, range: 0, colour: 0 };
  });
  const view = { minX: 0, minY: 0, maxX: 100, maxY: 100 };
  const regions = (index) =>
    start({ width: 100, height: 100, cells }, { index }).engine.indexBoxes(view, 0);
  const firstChildsRightEdge = 7;
  const median = regions('kd')[firstChildsRightEdge];
  expect(cells.filter(({ x }) => x < median)).toHaveLength(8);
  expect(regions('quad')[firstChildsRightEdge]).toBeCloseTo(50, 3);
  expect(regions('brute')).toHaveLength(5);
});

test.each(INDEX_NAMES)('the regions of the %s index end at the walls', (index) => {
  const cells = Array.from({ length: 40 }, (_, i) => {
    return { x: 1 + 2 * i, y: 1 + (i % 9), radius: 0.5, range: 0, colour: 0 };
  });
  const view = { minX: -100, minY: -100, maxX: 200, maxY: 200 };
  const regions = start({ width: 80, height: 10, cells }, { index }).engine.indexBoxes(view, 0);
  expect(Math.min(...regions)).toBe(0);
  expect(Math.max(...regions.filter((_, at) => at % 5 === 3))).toBeLessThanOrEqual(10);
});

test('without SharedArrayBuffer it runs on plain memory, to the same bits', async () => {
  vi.resetModules();
  vi.stubGlobal('SharedArrayBuffer', undefined);
  const { CellEngine: PlainEngine } = await import('./engine.ts');
  vi.unstubAllGlobals();

  const world = withRule(crowd(Random.fromSeed(5)));
  const [engine, oracle] = [new PlainEngine(toState(world)), new Oracle(world)];
  expect(engine.view().cells.x.buffer).toBeInstanceOf(ArrayBuffer);
  engine.advance(10);
  for (let tick = 0; tick < 10; tick++) oracle.step();
  expectSameBits(engine, oracle, 'at tick 10');
});

test("a cell that is put in a blocker's place moves in its own turn, not the blocker's", () => {
  const at = (x, y, colour) => ({ x, y, radius: 0.5, range: 0, colour });
  const others = Array.from({ length: 13 }, (_, i) => at(i < 6 ? 4 + 2 * i : 30 + 2 * i, 2, 0));
  const cells = [at(28, 2, 0), at(2, 5, 0), at(2, 6, 1), ...others];
  const { engine, oracle } = start({ width: 60, height: 10, cells });
  engine.step();
  oracle.step();

  // The first takes the third's place, the only free one in its leaf, and makes way for the second.
  oracle.cells[2] = null;
  engine.remove(2);
  oracle.cells[0] = at(2, 6, 0);
  engine.replace(0, oracle.cells[0]);
  engine.step();
  oracle.step();
  expect(oracle.cells[1].y).toBeGreaterThan(5);
  expectSameBits(engine, oracle, 'after the edits');
});
