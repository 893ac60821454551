/** Paths that the seeded worlds seldom take. */
import { expect, test, vi } from 'vitest';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';
import { CellEngine } from './engine.ts';
import { CellStore } from './store.ts';
import { expectSameBits, expectSameColumns } from './testing/compare.ts';
import { Oracle } from './testing/oracle.ts';
import { TRAVELLING_WORLDS } from './testing/travelling-worlds.ts';
import { WORLDS, toState, withRule } from './testing/worlds.ts';

const [RED, BLUE, YELLOW] = [0, 2, 3];

function followOracle(world, ticks, options) {
  const [engine, oracle] = [new CellEngine(toState(world), options), new Oracle(withRule(world))];
  for (let tick = 1; tick <= ticks; tick++) {
    engine.step();
    oracle.step();
    expectSameBits(engine, oracle, `at tick ${tick}`);
  }
  engine.dispose();
  return oracle.cells;
}

test.each(['ownAtLeast', 'previousAtLeast'])('%s may be more than 16 bits hold', (key) => {
  const world = WORLDS['a crowd that jams and falls asleep'](Random.fromSeed(1));
  followOracle({ ...world, rule: { ...DEFAULT_RULE, previousUnderPercent: 50, [key]: 65_537 } }, 3);
});

test('an earlier cell that starts level with another, and overlaps it, gets in its way', () => {
  const cell = { radius: 1, range: 0, colour: RED };
  const cells = [
    { ...cell, x: 5, y: 5 },
    { ...cell, x: 6, y: 5 },
  ];
  expect(followOracle({ width: 10, height: 10, cells }, 1)[1].y).toBe(5);
});

test('a new tree with more leaves than there are places for is built from the rows', () => {
  const random = Random.fromSeed(1);
  const grid = (count, columns, left, pitch) =>
    Array.from({ length: count }, (_, i) => {
      const [x, y] = [left + pitch * (i % columns), 5 + pitch * Math.floor(i / columns)];
      return { x, y, radius: 0.02, range: 0.5, colour: random.below(4) };
    });
  // Only a later tree splits leaves that span gaps, so each lone cell then gets its own.
  const cells = [...grid(729, 27, 5, 0.3), ...grid(64, 8, 50, 20)];
  const rebuild = vi.spyOn(CellStore.prototype, 'rebuildTree');
  followOracle({ width: 200, height: 200, cells }, 12);
  expect(rebuild).toHaveBeenCalled();
  rebuild.mockRestore();
});

test.each(Object.keys(TRAVELLING_WORLDS))('%s goes on alike from an earlier state', (shape) => {
  const random = Random.fromSeed(1);
  const world = withRule(TRAVELLING_WORLDS[shape](random));
  const [engine, oracle] = [new CellEngine(toState(world)), new Oracle(world)];
  for (const ticks of [1, 30, 3, 200]) {
    engine.advance(ticks);
    engine.replace(0, { ...engine.cell(0), x: engine.cell(1).x, radius: 0.01 });
    engine.load(toState(oracle), { mayKeepTree: true });
    for (let tick = 0; tick < 6; tick++) {
      engine.step();
      oracle.step();
      expectSameBits(engine, oracle, `after going back by ${ticks}`);
    }
  }
  engine.dispose();
});

test('two large cells meet, at every size up to that at which their leaves are too wide', () => {
  const random = Random.fromSeed(1);
  const dwarfs = Array.from({ length: 144 }, (_, i) => {
    const [x, y] = [i % 12, Math.floor(i / 12)].map((at) => at + random.between(0.3, 0.7));
    return { x, y, radius: 0.2, range: 0, colour: random.below(4) };
  });
  for (let radius = 6; radius <= 15; radius += 0.5) {
    const giants = [
      { x: 99.95 - radius, y: 100, radius, range: 0, colour: YELLOW },
      { x: 100.05 + radius, y: 100, radius, range: 0, colour: BLUE },
    ];
    followOracle({ width: 200, height: 200, cells: [...dwarfs, ...giants] }, 2, { index: 'quad' });
  }
});

test.each([1, 2, 3])('queues go on when let go after an edit and a rebuild (seed %i)', (seed) => {
  const random = Random.fromSeed(seed);
  const queues = Array.from({ length: 400 }, (_, i) => {
    const [x, y] = [30 + 1.25 * Math.floor(i / 20), 99.5 - (i % 20)];
    return { x, y, radius: 0.5, range: 0, colour: RED };
  });
  const wanderers = Array.from({ length: 900 }, (_, i) => {
    const [x, y] = [i % 30, Math.floor(i / 30)].map((at) => 18 + 1.7 * at + random.fraction());
    return { x, y, radius: 0.02, range: 0, colour: random.below(4) };
  });
  const state = toState({ width: 100, height: 100, cells: [...queues, ...wanderers] });
  // Only a forecast that is made in slices keeps its proofs across a rebuild.
  const engine = new CellEngine(state, { cellsPerSlice: 700 });
  engine.advance(20);
  for (let ticks = 0; ticks < 200 && engine.upkeep !== 'rebuild'; ticks++) engine.step();
  expect(engine.upkeep).toBe('rebuild');

  const id = 20 * random.below(20) + 10;
  engine.replace(id, engine.cell(id));
  engine.step();
  for (let head = 0; head < 400; head += 20) engine.remove(head);
  const fresh = new CellEngine(engine.snapshot());
  for (const each of [engine, fresh]) each.advance(25);
  expectSameColumns(engine.view().cells, fresh.view().cells, 'at the end');
});
