/**
 * Whenever an edit comes, the world goes on like a fresh one made from the same cells, which knows
 * nothing of the last tick. Random edits seldom meet a rebuild, so here every tick gets every edit.
 */
import { describe, expect, test, vi } from 'vitest';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { CellEngine } from './engine.ts';
import { nearRangeFor } from './scale.ts';
import { CellStore } from './store.ts';
import { expectSameBits, expectSameColumns } from './testing/compare.ts';
import { Oracle } from './testing/oracle.ts';
import { BYSTANDERS, OTHER_EDITS, TRIPPING_EDITS, WATCHER, tripwire } from './testing/tripwire.ts';
import { toState, withRule } from './testing/worlds.ts';
import { tick, updateTree } from './tick.ts';

const TICKS = 30;
const TICKS_AFTER_EDIT = 10;

/** The second makes its forecasts in slices, and keeps proofs across a rebuild. */
const SETUPS = [
  { name: 'plainly', hasLookouts: false, options: {} },
  { name: 'in slices', hasLookouts: false, options: { cellsPerSlice: 32 } },
  { name: 'with counts in the tree', hasLookouts: true, options: {} },
];

/** The upkeep that a world meets if left alone, and each near range that it is given. */
function survey(world, options) {
  const store = new CellStore(options);
  const { ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent } = world.rule;
  store.kernel.setWalls(world.width, world.height);
  store.kernel.setRule(ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent);
  store.load(toState(world));

  const upkeep = new Set();
  const nearRanges = [nearRangeFor(store.tree.leafSizes)];
  const relist = vi.spyOn(store.tree, 'refitWithinTick');
  for (let ticks = 0; ticks < TICKS; ticks++) {
    const { pending } = store.tree;
    upkeep.add(pending);
    updateTree(store);
    const nearRange = nearRangeFor(store.tree.leafSizes);
    if (nearRange !== nearRanges.at(-1)) nearRanges.push(nearRange);
    tick(store);
  }
  if (relist.mock.calls.length > 0) upkeep.add('relist');
  return { upkeep, nearRanges };
}

/** One range below every threshold, one above, and one that each change crosses. */
function rangesAround(thresholds) {
  const crossed = thresholds.slice(1).map((threshold, at) => (threshold + thresholds[at]) / 2);
  return [0.99 * Math.min(...thresholds), ...crossed, 1.01 * Math.max(...thresholds)];
}

const CASES = Object.entries(BYSTANDERS).flatMap(([kind, bystanders]) =>
  SETUPS.map(({ name, hasLookouts, options }) => {
    const worldFor = (range) => tripwire(bystanders, range, hasLookouts);
    const ranges = rangesAround(survey(worldFor(8), options).nearRanges);
    return { name: `among cells ${kind}, ${name}`, options, worlds: ranges.map(worldFor) };
  }),
);

test('the worlds meet every kind of upkeep, which takes the watcher both ways over the near range', () => {
  const met = new Set();
  for (const { worlds, options } of CASES) {
    for (const world of worlds) {
      const { upkeep, nearRanges } = survey(world, options);
      const sights = nearRanges.map((near) => (world.cells[WATCHER].range > near ? 'far' : 'near'));
      for (const kind of upkeep) met.add(kind);
      sights.slice(1).forEach((sight, at) => met.add(`${sights[at]} to ${sight}`));
    }
  }
  expect([...met]).toEqual(
    expect.arrayContaining([
      'rebuild',
      'refit',
      'forecast',
      'relist',
      'far to near',
      'near to far',
    ]),
  );
});

describe.each(CASES)('$name', ({ worlds, options }) => {
  test.each(Object.entries({ ...TRIPPING_EDITS, ...OTHER_EDITS }))('%s', (name, edit) => {
    const [engine, fresh] = [options, {}].map((each) => new CellEngine(toState(worlds[0]), each));
    for (const world of worlds) {
      const start = toState(world);
      const watcher = world.cells[WATCHER];
      for (let editTick = 0; editTick < TICKS; editTick++) {
        engine.index = 'kd';
        engine.load(start);
        engine.advance(editTick);
        edit(engine);
        fresh.load(engine.snapshot());
        engine.advance(TICKS_AFTER_EDIT);
        fresh.advance(TICKS_AFTER_EDIT);

        const when = `after an edit at tick ${editTick}, with a range of ${watcher.range}`;
        expectSameColumns(engine.view().cells, fresh.view().cells, when);
        const { x, y, colour } = fresh.cell(WATCHER);
        const hasTurned = x !== watcher.x || y !== watcher.y || colour !== watcher.colour;
        if (hasTurned !== name in TRIPPING_EDITS) expect.fail(`The tripwire is wrong ${when}.`);
      }
    }
    engine.dispose();
    fresh.dispose();
  });
});

describe('in the middle of a forecast, the mark for an erratic cell is put on', () => {
  const red = (x, y, radius) => ({ x, y, radius, range: 0.6, colour: 0 });

  /** A flock of reds, each of which turns if it sees another. None does. */
  function countErraticAfter(edit) {
    const cells = Array.from({ length: 1600 }, (_, i) =>
      red(1 + (i % 40), 1 + Math.floor(i / 40), 0.2),
    );
    const rule = { ...DEFAULT_RULE, ownAtLeast: 1 };
    const engine = new CellEngine(toState({ width: 41, height: 60, cells, rule }));
    engine.advance(3);
    expect(engine.proven()).toMatchObject({ coasting: 1, erratic: 0 });
    edit(engine);
    engine.step();
    return Math.round(engine.proven().erratic * engine.count);
  }

  test('a cell that is edited, and no other', () => {
    const repaint = (engine) => engine.replace(820, { ...engine.cell(820), colour: 2 });
    expect(countErraticAfter(repaint)).toBe(1);
  });

  test('cells that turn together', () => {
    expect(countErraticAfter((engine) => engine.add(red(20, 20, 4)))).toBeGreaterThan(30);
  });
});

test('a watcher that a rebuild makes near-sighted notices a cell that was removed just before', () => {
  const cell = (x, y, colour, range = 0) => ({ x, y, radius: 0.25, range, colour });
  const world = withRule({
    width: 60,
    height: 60,
    cells: [
      cell(49, 59.75, 0, 11),
      cell(59.75, 49, 3),
      ...[48.5, 48, 47.5, 47, 46.5].map((x) => cell(x, 59.75, 0)),
      cell(48, 58.75, 3),
      cell(48.5, 58.75, 2),
      ...[47, 46.5, 46, 45.5, 45, 44.5, 44].map((y) => cell(59.75, y, 3)),
      cell(19, 23, 1),
      cell(24, 24, 0),
    ],
  });
  const [engine, oracle] = [new CellEngine(toState(world)), new Oracle(world)];
  const advance = (ticks) => {
    engine.advance(ticks);
    for (let i = 0; i < ticks; i++) oracle.step();
  };
  advance(15);
  engine.remove(1);
  oracle.cells[1] = null;
  advance(1);
  expect(engine.cell(0).colour).toBe(1);
  advance(100);
  expectSameBits(engine, oracle, '100 ticks later');
});
