import { readFileSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { PAIR } from '#cli/testing/pair.ts';
import { rgby } from '#cli/testing/rgby.ts';
import { DEFAULT_RULE, createCellTable, createQueries } from '#shared/cells/scene.ts';
import { writeSession } from '#shared/session/format.ts';
import { sessionWithoutPast } from '#shared/session/session.ts';
import { complete } from '#shared/steps.ts';
import { Oracle } from '#worker/cells/engine/testing/oracle.ts';
import { CELLS_SESSION, writeState } from '#worker/cells/saved-state.ts';
import { InputError, World, answerQueries, generateScene, readScene } from '../index.ts';

const COLOURS = ['red', 'green', 'blue', 'yellow'];
const BLUE = { x: 8, y: 1, radius: 0.5, range: 0, colour: 'blue' };
const ONE_BLUE = { width: 10, height: 2, cells: [BLUE] };
const pair = () => readScene(PAIR).scene;
const sample = (name) => readFileSync(new URL(`../../samples/sessions/${name}`, import.meta.url));

function copyOf(columns) {
  return Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, [...column]]));
}

/** What `columns` should hold, going by `cell`. */
function columnsByCell(world, rows) {
  const cells = Array.from({ length: rows }, (_, id) => world.cell(id));
  const numbers = (name) => [name, cells.map((cell) => (cell ? cell[name] : NaN))];
  const colour = cells.map((cell) => (cell ? COLOURS.indexOf(cell.colour) : 255));
  return { ...Object.fromEntries(['x', 'y', 'radius', 'range'].map(numbers)), colour };
}

/** The same for `compactColumns`. */
function compactByCell(world) {
  const id = world.ids();
  const byId = Object.entries(columnsByCell(world, id.at(-1) + 1));
  const living = byId.map(([name, column]) => [name, id.map((each) => column[each])]);
  return { id, ...Object.fromEntries(living) };
}

describe.each([
  [50, 1],
  [1500, 1],
  [1500, 2],
])('the columns of %i cells on %i threads', (cells, threads) => {
  const open = (seed) => new World(generateScene('random', { cells, seed }), { threads });

  test('follow steps and edits, with a gap for a removed id', () => {
    const world = open(1);
    const changes = [
      () => world.step(),
      () => world.remove(3),
      () => world.step(5),
      () => world.update(4, { range: 2, colour: 'blue' }),
      () => world.step(),
    ];
    for (const change of changes) {
      change();
      expect(copyOf(world.columns())).toEqual(columnsByCell(world, cells));
      expect(copyOf(world.compactColumns())).toEqual(compactByCell(world));
    }
    world.dispose();
  });

  test('may be sorted, overwritten or transferred, and no other result changes', () => {
    const [world, twin] = [open(1), open(1)];
    const spoilers = [
      (column) => column.sort(),
      (column) => column.fill(0),
      (column) => structuredClone(column, { transfer: [column.buffer] }),
    ];
    for (const spoil of spoilers) {
      for (const each of [world, twin]) each.step();
      const earlier = world.columns();
      Object.values(world.columns()).forEach(spoil);
      expect(copyOf(earlier)).toEqual(columnsByCell(twin, cells));
      expect(copyOf(world.columns())).toEqual(columnsByCell(twin, cells));
      for (const each of [world, twin]) each.step();
      expect(copyOf(world.columns())).toEqual(columnsByCell(twin, cells));
    }
    for (const each of [world, twin]) each.dispose();
  });

  test('stay as they were through later steps, edits, reads and worlds', () => {
    const world = open(1);
    const columns = world.columns();
    const before = copyOf(columns);
    world.step();
    world.remove(0);
    world.columns();
    world.dispose();
    using next = open(2);
    next.step();
    next.columns();
    expect(copyOf(columns)).toEqual(before);
  });
});

test('a world that grows from nothing keeps its columns', () => {
  const world = new World({ width: 1200, height: 10, cells: [] });
  for (let id = 0; id < 1100; id++) {
    world.add({ ...BLUE, x: id + 1, colour: 'red' });
    if (id % 275 !== 0) continue;
    world.step();
    expect(copyOf(world.columns())).toEqual(columnsByCell(world, id + 1));
  }
  expect(copyOf(world.columns())).toEqual(columnsByCell(world, 1100));
});

test('a world that has replaced its cells many times reads them both ways, and saves small', () => {
  const world = new World(pair());
  for (let id = 1; id <= 1000; id++) {
    world.remove(id);
    world.add(BLUE);
    if (id % 100 === 0) world.step();
  }
  for (const column of Object.values(world.compactColumns())) column.fill(7);
  for (const each of [world, World.load(world.save())]) {
    expect(each.ids()).toEqual([0, 1001]);
    expect(copyOf(each.columns())).toEqual(columnsByCell(world, 1002));
    expect(copyOf(each.compactColumns())).toEqual(compactByCell(world));
  }
  expect(world.save().length).toBeLessThan(new World(pair()).save().length + 64);
});

test('with more ids than columns() can list, it points to the read that works', () => {
  const ids = { byRow: new Float64Array(), next: 2 ** 40 };
  const state = { width: 10, height: 2, rule: DEFAULT_RULE, cells: createCellTable(0), ids };
  const saved = writeState({ ...state, queries: createQueries(0), recipe: null });
  const world = World.load(complete(writeSession(sessionWithoutPast(CELLS_SESSION, saved, 0))));
  expect(world.add(BLUE)).toBe(2 ** 40);
  expect(() => world.columns()).toThrow(InputError);
  expect(() => world.columns()).toThrow('Use compactColumns()');
  expect([...world.compactColumns().id]).toEqual([2 ** 40]);
});

test('many small worlds stay exact, while others come and go', () => {
  const runs = Array.from({ length: 100 }, (_, seed) => {
    const scene = generateScene('random', { cells: seed % 30, seed });
    const world = new World(scene);
    const cells = scene.cells.map((cell) => ({ ...cell, colour: COLOURS.indexOf(cell.colour) }));
    return { world, oracle: new Oracle({ ...scene, cells, rule: world.rule }) };
  });
  for (let tick = 0; tick < 20; tick++) {
    for (const run of runs) {
      run.world.step();
      run.accounts = run.oracle.step();
    }
    using passing = new World(ONE_BLUE);
    passing.step();
  }
  for (const { world, oracle, accounts } of runs) {
    const ids = [...accounts.keys()];
    const named = oracle.cells.map((cell) => ({ ...cell, colour: COLOURS[cell.colour] }));
    expect(world.toScene().cells).toEqual(named);
    expect(ids.map((id) => world.seenBy(id))).toEqual(ids.map((id) => oracle.seenBy(id)));
    expect(ids.map((id) => world.explain(id).stoppedBy)).toEqual(accounts.map((a) => a.stoppedBy));
  }
});

test('worlds that are forgotten make room for more than Node has addresses for', () => {
  for (let made = 0; made < 14_000; made++) new World(ONE_BLUE);
  const world = new World(ONE_BLUE);
  world.step(15);
  expect(world.cell(0).x).toBeCloseTo(7);
});

test('threads are there from the start, as many as have work, and change no bit', () => {
  const scene = generateScene('loom', { cells: 4000 });
  const worlds = [undefined, 3].map((threads) => new World(scene, { threads }));
  expect(worlds.map(({ threads }) => threads)).toEqual([1, 3]);
  for (const world of worlds) world.step(30);
  expect(worlds[1].save()).toEqual(worlds[0].save());

  const queries = [{ seconds: 2, id: 9 }];
  const [answer] = answerQueries({ ...scene, queries }, { threads: 2 });
  expect(worlds[0].cell(9)).toMatchObject(answer);
  expect(new World(pair(), { threads: 8 }).threads).toBe(1);
  for (const world of worlds) world.dispose();
});

test('a sweep with threads reuses its large memories, and each world reads its own cells', () => {
  const { Memory } = WebAssembly;
  using made = vi.spyOn(WebAssembly, 'Memory').mockImplementation(function (descriptor) {
    return new Memory(descriptor);
  });
  for (let seed = 1; seed <= 6; seed++) {
    using world = new World(generateScene('loom', { cells: 30_000, seed }), { threads: 2 });
    world.update(0, { range: seed / 8 });
    world.step();
    const columns = world.columns();
    expect([columns.x[9], columns.range[0]]).toEqual([world.cell(9).x, seed / 8]);
  }
  expect(made.mock.calls.filter(([{ shared }]) => shared).length).toBeLessThanOrEqual(2);
});

test('it knows its populations, who sees whom, and what a cell has just done', () => {
  const world = new World(pair());
  expect(world.populations).toEqual({ red: 1, green: 0, blue: 0, yellow: 1 });
  expect([world.seenBy(0), world.seenBy(1), world.explain(0)]).toEqual([[1], [], undefined]);

  world.step(100);
  const words = ['explain', '-', '--cell', '0', '--tick', '100', '--json'];
  expect(world.explain(0)).toEqual(JSON.parse(rgby(words, { input: PAIR }).stdout));
  world.remove(1);
  expect(world.explain(0)).toBeUndefined();
  expect(() => world.explain(1)).toThrow('There is no cell 1');
  expect(() => world.seenBy(1)).toThrow('There is no cell 1');
});

test('a period is 1 once frozen, 4 for flashing cells, and unknown again after an edit', () => {
  const world = new World(pair());
  world.step(40);
  expect(world.period).toBeUndefined();
  world.step(40);
  expect(world.period).toBe(1);
  world.remove(1);
  expect(world.period).toBeUndefined();

  const cells = [1, 3, 5, 7].map((x) => ({ x, y: 1, radius: 0.5, range: 9, colour: 'red' }));
  const flashing = new World({ width: 8, height: 2, cells });
  flashing.step(1_000_001);
  expect([flashing.period, flashing.explain(0).rule, flashing.cell(0).colour]).toEqual([
    4,
    1,
    'green',
  ]);
});

describe('a saved world', () => {
  function edited() {
    const world = new World(generateScene('random', { cells: 60 }), { rule: { ownAtLeast: 1 } });
    world.step(7);
    world.remove(59);
    world.remove(2);
    return world;
  }

  test('keeps its tick, rule and ids, and goes on to the same bits', () => {
    const world = edited();
    const loaded = World.load(world.save());
    expect([loaded.tick, loaded.rule, loaded.ids()]).toEqual([7, world.rule, world.ids()]);
    for (const each of [world, loaded]) each.step(30);
    expect(copyOf(loaded.columns())).toEqual(columnsByCell(world, 60));
  });

  test('takes changes to its own rule', () => {
    const { rule } = World.load(edited().save(), { rule: { ownOverPercent: 5 } });
    expect(Object.values(rule)).toEqual([1, 5, 1, 10]);
  });

  test('replays', () => {
    const { stdout } = rgby(['replay', '-', '--json'], { input: edited().save() });
    expect(JSON.parse(stdout)).toMatchObject({ world: 'cells', tick: 7, wrong: 0 });
  });

  test.each(['cells-1.rgby', 'cells-1-forks.rgby'])('from the page opens: %s', (name) => {
    const { tick } = JSON.parse(rgby(['replay', '-', '--json'], { input: sample(name) }).stdout);
    const world = World.load(sample(name));
    expect(world.tick).toBe(tick);
    expect(world.count).toBeGreaterThan(0);
  });

  test.each([
    ['is a session of "snake"', () => World.load(sample('snake-1.rgby'))],
    ['is cut off', () => World.load(edited().save().subarray(0, 99))],
    ['is not a saved session', () => World.load(Buffer.from(PAIR))],
    ['found an ArrayBuffer', () => World.load(edited().save().buffer)],
    ['World.load', () => new World(edited().save())],
    ['World.load', () => readScene(edited().save())],
    ['World.load', () => readScene(String(sample('cells-1.rgby')))],
  ])('in the wrong place is told so: %s', (message, call) => {
    expect(call).toThrow(InputError);
    expect(call).toThrow(message);
  });
});

test('after using, every member but dispose is an InputError', () => {
  let kept;
  {
    using world = new World(pair());
    kept = world;
  }
  kept.dispose();
  const members = Object.getOwnPropertyNames(World.prototype);
  const calls = { add: [BLUE], update: [0, {}] };
  for (const name of members.filter((each) => !['constructor', 'dispose'].includes(each))) {
    expect(() => kept[name](...(calls[name] ?? [0])), name).toThrow(
      expect.objectContaining({ name: 'InputError', code: 'world.disposed' }),
    );
  }
});
