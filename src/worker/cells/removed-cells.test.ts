import { describe, expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { ByteWriter } from '#shared/bytes.ts';
import { createQueries } from '#shared/cells/scene.ts';
import { MAX_CELLS, MAX_IDS } from '#shared/limits.ts';
import { Random } from '#shared/random.ts';
import { Rig, loadWorld, plainHost } from '#worker/runtime/testing/rig.ts';
import { savedState } from '#worker/runtime/world.ts';
import { addAll } from './edits.ts';
import { CellEngine } from './engine/engine.ts';
import { CellStore } from './engine/store.ts';
import { expectSameBits, expectSameMirror } from './engine/testing/compare.ts';
import { Oracle } from './engine/testing/oracle.ts';
import { toState, withRule } from './engine/testing/worlds.ts';
import { readState, writeState } from './saved-state.ts';
import { bytesOf, drawn, lens, openScene } from './testing/open-scene.ts';
import { cells } from './world.ts';

const SIDE = 20;
const dot = (x, y = 5) => ({ x, y, radius: 0.5, range: 2, colour: 3 });
const arena = (list) => withRule({ width: SIDE, height: SIDE, cells: list });

function randomCell(random) {
  const [x, y] = [random.between(1, SIDE - 1), random.between(1, SIDE - 1)];
  return { ...dot(x, y), colour: random.below(4) };
}

/** The snapshot of a world whose cells have these ids. */
function numbered(list, ids, next) {
  const state = { ...toState(arena(list)), ids: { byRow: new Float64Array(ids), next } };
  return { ...state, queries: createQueries(0), recipe: null };
}

const open = (snapshot) => cells.open(snapshot, plainHost(), snapshot);

test('as cells come and go, ticks and reads keep to the oracle', () => {
  const random = Random.fromSeed(1);
  const world = arena(Array.from({ length: 150 }, () => randomCell(random)));
  const oracle = new Oracle(world);
  const engine = new CellEngine(toState(world), { hasMirror: true });

  for (let tick = 1; tick <= 24; tick++) {
    // Rows close up at first because most cells go, and later because new ones need the room.
    for (const id of oracle.idsWhere(() => random.chance(0.3))) {
      oracle.cells[id] = null;
      engine.remove(id);
    }
    for (let added = 0; tick > 6 && added < 20; added++) {
      const cell = randomCell(random);
      expect(engine.add(cell)).toBe(oracle.cells.length);
      oracle.cells.push(cell);
    }
    const ids = oracle.idsWhere(Boolean);
    const moved = random.pick(ids);
    engine.replace(moved, (oracle.cells[moved] = randomCell(random)));

    const accounts = oracle.step();
    engine.step();
    expectSameBits(engine, oracle, `at tick ${tick}`);
    expectSameMirror(engine, oracle, `at tick ${tick}`);
    expect(oracle.cells.map((_, id) => engine.cell(id) ?? null)).toEqual(oracle.cells);
    expect(ids.map((id) => engine.explain(id))).toEqual(ids.map((id) => accounts[id]));
    expect(ids.map((id) => engine.seenBy(id))).toEqual(ids.map((id) => oracle.seenBy(id)));
  }
});

test('rows and places follow the living, whether cells are replaced or only removed', () => {
  const random = Random.fromSeed(2);
  const store = new CellStore({});
  store.kernel.setWalls(SIDE, SIDE);
  store.load(toState(arena(Array.from({ length: 2000 }, () => randomCell(random)))));
  const room = () => Math.max(store.rowCount, store.placeCount);

  for (let id = 0; id < 1950; id++) store.remove(id);
  expect(room()).toBeLessThan(250);
  for (let id = 1950; id < 5000; id++) {
    store.remove(id);
    store.add(randomCell(random));
  }
  expect([store.count, store.nextId]).toEqual([50, 5050]);
  expect(room()).toBeLessThan(250);
});

describe('a saved state', () => {
  test('has the same bytes whenever the rows closed up, and as many for any number of ids', () => {
    const [plain, reloaded] = [1, 2].map(() => openScene('20 20\n2\n5 15 1 2 r\n9 15 1 2 b\n'));
    const lengths = new Set();
    for (let id = 2; id < 70; id++) {
      for (const world of [plain, reloaded]) {
        world.apply({ type: 'add', cells: [dot(5)] });
        world.step();
        expect(world.apply({ type: 'remove', id }).ok).toBe(true);
      }
      const bytes = savedState(cells, plain);
      expect(savedState(cells, reloaded)).toEqual(bytes);
      reloaded.restore(readState(bytes));
      lengths.add(bytes.length);
    }
    expect(lengths.size).toBe(1);
  });

  test.each([
    [[], 7],
    [[0, 1, 2], 9],
    [[4, 5, 6], 7],
    [[1, 3, 2 ** 40], MAX_IDS],
  ])('keeps the ids %j, and %i as the next', (ids, next) => {
    const state = numbered(
      ids.map((_, row) => dot(2 + 2 * row)),
      ids,
      next,
    );
    expect(readState(writeState(state).finish())).toEqual(state);
  });

  test.each([
    [[3, 1], 'do not fit'],
    [[-1, 1], 'do not fit'],
    [[0.5, 1], 'do not fit'],
    [[1, 0], 'do not fit'],
    [[1, NaN], 'do not fit'],
    [[1], 'do not fit'],
    [[1, MAX_IDS], 'more than'],
    [[0, 1, 0, 1, 0, 1, 0, 1], 'at most 6 fit'],
  ])('of two cells is refused with the gaps %j', (gaps, fault) => {
    const whole = writeState({ ...numbered([dot(2), dot(4)], [], 0), ids: undefined }).finish();
    // An empty column takes the last eight bytes.
    const column = new ByteWriter().column(new Float64Array(gaps)).finish();
    const bytes = Buffer.concat([whole.subarray(0, -8), column]);
    expect(() => readState(bytes)).toThrow(new RegExp(`damaged: .*${fault}`));
  });
});

describe('ids beyond 32 bits', () => {
  const [FIRST, SECOND, NEXT] = [2 ** 33, 2 ** 33 + 5, 2 ** 34];
  const pair = (secondX = 6) => numbered([dot(5), dot(secondX)], [FIRST, SECOND], NEXT);

  test('are edited, drawn, saved and undone', async () => {
    const rig = new Rig([{ ...cells, create: () => open(pair()) }]);
    await rig.call('create', 'cells', null);
    await rig.call('send', { type: 'add', cells: [dot(9)] });
    await rig.call('send', { type: 'remove', id: FIRST });
    await rig.call('load', 'a.rgby', await rig.call('save'));
    const shown = () => drawn(rig.world).cells.map(({ id, x }) => [id, Math.round(x)]);
    expect(shown()).toEqual([
      [SECOND, 6],
      [NEXT, 9],
    ]);
    await rig.call('undo');
    expect(shown()[0]).toEqual([FIRST, 5]);
  });

  test('are named by the inspector, and by a search', () => {
    const world = open(pair());
    world.look(lens({ inspectedId: FIRST, showsSearch: true }));
    world.step();
    const { readouts, frame } = drawn(world);
    expect(readouts.inspection.lastTick.explanation.stoppedBy.id).toBe(SECOND);
    expect([readouts.search.counts.found, frame.searchMarks[0]]).toEqual([1, 6 + 1 / 15]);
  });

  test('are named when their cells are misplaced', () => {
    expect(new CellEngine(pair(5.5)).misplaced().overlapping).toEqual([[FIRST, SECOND]]);
    expect(new CellEngine(pair(SIDE)).misplaced().outside).toEqual([SECOND]);
  });
});

test('a world is full only when too many are alive, or the very last id has gone', () => {
  const engine = new CellEngine(numbered([], [], MAX_IDS - 1));
  expect(addAll(engine, [dot(2)])).toBeUndefined();
  expect(sayMessage(addAll(engine, [dot(4)]))).toContain('ids in all');
  expect(sayMessage(addAll({ count: MAX_CELLS, nextId: MAX_CELLS }, [dot(2)]))).toContain(
    'cells at a time',
  );
});

describe('once a cell of a scene is removed', () => {
  function edited() {
    const world = openScene('9 9\n3\n1 1 1 0 r\n4 1 1 0 g\n7 1 1 0 b\n3\n1 2\n2 1\n3 0\n');
    world.apply({ type: 'remove', id: 1 });
    return world;
  }

  test('a scene file leaves it out with its queries, and renumbers the rest', async () => {
    const { file } = edited().questions.sceneFile(null, { tick: 0 });
    expect(await file.text()).toBe('9 9\n2\n1 1 1 0 r\n7 1 1 0 b\n2\n1 1\n3 0\n');
  });

  test('a world that begins there grades no answers, and links no edits', () => {
    const world = loadWorld(cells, savedState(cells, edited()));
    const answers = { name: 'a.txt', bytes: bytesOf('1 1 r\n'), tolerance: { percent: 5 } };
    expect(() => world.jobs.grade(answers).next()).toThrow('no queries');
    const log = [{ tick: 1, command: { type: 'remove', id: 2 }, joined: false }];
    expect(world.questions.shareable(null, { tick: 0, log }).run).toBeUndefined();
  });
});
