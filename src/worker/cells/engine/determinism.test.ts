import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { LEAF_SIZE, Pass } from '#build/cells-kernel.ts';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';
import { SharingPool } from '#worker/threads/testing/sharing-pool.ts';
import { CellEngine } from './engine.ts';
import { countChanges, editAtRandom, expectSameBits, expectSameMirror } from './testing/compare.ts';
import { Oracle } from './testing/oracle.ts';
import { WORLDS, toState, withRule } from './testing/worlds.ts';

/** `RGBY_SEEDS=500 npx vitest run determinism` searches for longer. */
const SEEDS = Array.from({ length: Number(process.env.RGBY_SEEDS ?? 2) }, (_, i) => i + 1);
const TICKS_ALONE = 45;
const TICKS_WITH_EDITS = 20;

/** Helpers are made to work in every pass this often. In between, who gets a task is a race. */
const SHARE_EVERY_TICKS = 5;
const TICK_PASSES = [Pass.plan, Pass.commit, Pass.apply, Pass.recolour];

const setups = INDEX_NAMES.flatMap((index) =>
  [1, 2, 3].map((threads) => {
    const pool = new SharingPool(threads);
    const options = { index, pool, hasMirror: true, cellsPerSlice: threads === 2 ? 64 : undefined };
    const engine = new CellEngine(toState({ width: 1, height: 1, cells: [] }), options);
    return { name: `${index} on ${threads} threads`, pool, engine };
  }),
);
const engines = setups.map(({ engine }) => engine);

beforeAll(() => Promise.all(setups.map(({ pool }) => pool.start())));
afterAll(() => setups.forEach(({ pool }) => pool.stop()));

function stepWithHelpers({ name, pool, engine }) {
  const runsPasses = pool.size > 1 && !engine.frozen;
  pool.sharedPasses.clear();
  engine.step();
  expect(engine.threads, name).toBe(pool.size);
  if (!runsPasses) return;
  expect([...pool.sharedPasses], `the passes that helpers worked in, with ${name}`).toEqual(
    expect.arrayContaining(TICK_PASSES),
  );
}

describe.each(Object.keys(WORLDS))('%s', (shape) => {
  /** `edit` is called before each tick. */
  function followOracle(seed, ticks, edit) {
    const random = Random.fromSeed(seed);
    const world = withRule(WORLDS[shape](random));
    const oracle = new Oracle(world);
    for (const engine of engines) engine.load(toState(world));

    for (let tick = 1; tick <= ticks; tick++) {
      edit(random, oracle, tick);
      const changes = countChanges(oracle.step());
      // The cells of one leaf are one task, which cannot be shared.
      const mustShare =
        tick % SHARE_EVERY_TICKS === 1 && oracle.idsWhere(Boolean).length > LEAF_SIZE;
      for (const setup of setups) {
        if (mustShare) stepWithHelpers(setup);
        else setup.engine.step();
        const when = `at tick ${tick}, with ${setup.name}`;
        expectSameBits(setup.engine, oracle, when);
        expect(setup.engine.changes(), when).toEqual(changes);
        // A mirror that is left unread falls behind, and must then catch up.
        if (tick % 9 !== 0) expectSameMirror(setup.engine, oracle, when);
      }
    }
  }

  test.each(SEEDS)('has the bits of the oracle on every index and thread count (seed %i)', (seed) =>
    followOracle(seed, TICKS_ALONE + TICKS_WITH_EDITS, (random, oracle, tick) => {
      while (tick > TICKS_ALONE && random.chance(0.4)) editAtRandom(random, oracle, engines);
    }),
  );

  test.each(SEEDS)('has them too while cells are deleted, with no refit (seed %i)', (seed) =>
    followOracle(seed, TICKS_WITH_EDITS, (random, oracle) => {
      for (const id of oracle.idsWhere(() => random.chance(0.1))) {
        oracle.cells[id] = null;
        for (const engine of engines) engine.remove(id);
      }
    }),
  );
});
