/** Paths that the seeded worlds seldom take. */
import { expect, test, vi } from 'vitest';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';
import { CellEngine } from './engine.ts';
import { CellStore } from './store.ts';
import { expectSameBits } from './testing/compare.ts';
import { Oracle } from './testing/oracle.ts';
import { TRAVELLING_WORLDS } from './testing/travelling-worlds.ts';
import { WORLDS, toState, withRule } from './testing/worlds.ts';

const RED = 0;

function followOracle(world, ticks) {
  const [engine, oracle] = [new CellEngine(toState(world)), new Oracle(withRule(world))];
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

test('a new tree with more leaves than there are slots for is built from the rows', () => {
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
