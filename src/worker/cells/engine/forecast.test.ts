/** Whatever happens in the middle of a forecast, the bits are the oracle's. */
import { describe, expect, test } from 'vitest';
import { Random } from '#shared/random.ts';
import { CellEngine } from './engine.ts';
import { countChanges, editAtRandom, expectSameBits, expectSameMirror } from './testing/compare.ts';
import { Oracle } from './testing/oracle.ts';
import { TRAVELLING_WORLDS } from './testing/travelling-worlds.ts';
import { WORLDS, randomRule, toState, withRule } from './testing/worlds.ts';

const SEEDS = Array.from({ length: Number(process.env.RGBY_SEEDS ?? 2) }, (_, i) => i + 11);
const TICKS = 70;

/** Returns the largest share of the cells for which each kind of proof stood through a tick. */
function followOracle(shape, seed, beforeTick = () => {}) {
  const random = Random.fromSeed(seed);
  const world = withRule(TRAVELLING_WORLDS[shape](random));
  const oracle = new Oracle(world);
  // The second makes its forecasts in slices, and keeps proofs across a rebuild.
  const engines = [{}, { cellsPerSlice: 64 }].map(
    (options) => new CellEngine(toState(world), { ...options, hasMirror: true }),
  );
  const most = { coasting: 0, jammed: 0, keepingColour: 0 };
  for (let tick = 1; tick <= TICKS; tick++) {
    beforeTick(random, oracle, engines);
    const changes = countChanges(oracle.step());
    engines.forEach((engine, i) => {
      engine.step();
      const when = `at tick ${tick} of seed ${seed}, in engine ${i}`;
      expectSameBits(engine, oracle, when);
      expectSameMirror(engine, oracle, when);
      expect(engine.changes(), when).toEqual(changes);
    });
    const proven = engines.map((engine) => engine.proven());
    for (const proof of Object.keys(most)) {
      most[proof] = Math.max(most[proof], Math.min(...proven.map((shares) => shares[proof])));
    }
  }
  for (const engine of engines) engine.dispose();
  return most;
}

const DISTURBANCES = {
  'left alone': undefined,

  'with cells added, moved, resized, recoloured and deleted': (random, oracle, engines) => {
    if (random.chance(0.25)) editAtRandom(random, oracle, engines, { mayChangeRule: false });
  },

  'with a cell put just ahead of another': (random, oracle, engines) => {
    if (!random.chance(0.25)) return;
    const { x, y, radius, range, colour } = oracle.cells[random.pick(oracle.idsWhere(Boolean))];
    const ahead = 2 * radius + random.between(0, 1);
    const place = { x: x + ahead * [0, 0, -1, 1][colour], y: y + ahead * [1, -1, 0, 0][colour] };
    oracle.cells.push({ ...place, radius, range, colour: random.below(4) });
    for (const engine of engines) engine.add(oracle.cells.at(-1));
  },

  'with the rule changed': (random, oracle, engines) => {
    if (!random.chance(0.06)) return;
    oracle.rule = randomRule(random);
    for (const engine of engines) engine.rule = oracle.rule;
  },
};

describe.each(Object.keys(TRAVELLING_WORLDS))('%s', (shape) => {
  test.each(Object.keys(DISTURBANCES))('has the bits of the oracle, %s', (disturbance) => {
    const runs = SEEDS.map((seed) => followOracle(shape, seed, DISTURBANCES[disturbance]));
    const most = (proof) => Math.max(...runs.map((shares) => shares[proof]));
    expect(most('coasting'), 'the share that coasted').toBeGreaterThan(0.05);
    expect(most('keepingColour'), 'the share that kept its colour').toBeGreaterThan(0.3);
    if (/jam|stop|wall/.test(shape))
      expect(most('jammed'), 'the share jammed').toBeGreaterThan(0.1);
  });
});

// Some paths are taken once in thousands of ticks, which is more than the oracle has time for. Brute
// force has no lists, never coasts, and is itself held to the oracle in determinism.test.ts.
test.each(Object.keys(WORLDS))('%s has the bits of brute force through many edits', (shape) => {
  for (let seed = 1; seed <= 4 * SEEDS.length; seed++) {
    const random = Random.fromSeed(seed);
    const world = new Oracle(withRule(WORLDS[shape](random)));
    const engines = [{ index: 'brute' }, {}, { cellsPerSlice: 64 }].map(
      (options) => new CellEngine(toState(world), options),
    );
    const editChance = random.pick([0.1, 0.3, 0.7]);
    for (let tick = 1; tick <= TICKS; tick++) {
      while (random.chance(editChance)) editAtRandom(random, world, engines);
      for (const engine of engines) engine.step();
      world.cells = world.cells.map((_, id) => engines[0].cell(id) ?? null);
      if (tick % 10 !== 0) continue;
      for (const engine of engines)
        expectSameBits(engine, world, `at tick ${tick} of seed ${seed}`);
    }
    for (const engine of engines) engine.dispose();
  }
});

test('an edit takes back only the proofs near it', () => {
  const cells = Array.from({ length: 10_000 }, (_, i) => {
    return { x: 1 + (i % 100), y: 1 + Math.floor(i / 100), radius: 0.2, range: 0.3, colour: 0 };
  });
  const engine = new CellEngine(toState({ width: 101, height: 120, cells }));
  engine.advance(3);
  expect(engine.proven().coasting).toBe(1);

  engine.add({ ...cells[0], x: 50.5, y: 50.5 });
  engine.replace(2020, { ...engine.cell(2020), x: 70.5 });
  engine.remove(8080);
  engine.step();
  expect(engine.proven().coasting).toBeGreaterThan(0.9);
  expect(engine.proven().coasting).toBeLessThan(1);
});

test('far-sighted sleepers notice a deleted cell, though no box is left where it was', () => {
  const row = (count, x, y, range, colour) =>
    Array.from({ length: count }, (_, i) => ({ x: x + i, y, radius: 0.5, range, colour }));
  // Each red sees 39 of its own and 17 greens, which is just under 70%.
  const cells = [
    ...row(1, 55, 0.5, 0, 1),
    ...row(16, 1, 0.5, 0, 1),
    ...row(7, 150, 0.5, 0, 1),
    ...row(40, 1, 29.5, 60, 0),
  ];
  const world = withRule({ width: 160, height: 30, cells });
  const [engine, oracle] = [new CellEngine(toState(world)), new Oracle(world)];
  engine.step();
  oracle.step();

  engine.remove(0);
  oracle.cells[0] = null;
  engine.index = 'quad';
  engine.step();
  oracle.step();
  expect(oracle.cells.at(-1).colour).toBe(1);
  expectSameBits(engine, oracle, 'after the edit');
});
