import { expect, test } from 'vitest';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { USUAL_CROWDING } from '#shared/cells/patterns/recipe.ts';
import { NAMED_RULES, exampleOfRule1, exampleOfRule2 } from '#shared/cells/rule.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { Random } from '#shared/random.ts';
import { complete } from '#shared/steps.ts';
import { CellEngine } from './engine/engine.ts';
import { Oracle } from './engine/testing/oracle.ts';
import { meanSeen } from './questions.ts';
import { drawRule, findLivelyRule, isAlive, measureVitality } from './rule-search.ts';

const randomWorld = (cells, crowding = USUAL_CROWDING) =>
  generateArena({ pattern: 'random', seed: 11, cells, crowding });
const engineOf = (arena) => new CellEngine({ ...arena, rule: DEFAULT_RULE });

test('each named rule does what it says, on a world that the search never saw', () => {
  const arena = randomWorld(1500);
  const { standard, coral, swarms, boil, gas, continents, ice } = Object.fromEntries(
    NAMED_RULES.map(({ id, rule }) => [id, complete(measureVitality(arena, rule))]),
  );
  expect(standard.moving).toBeLessThan(0.01);
  expect(coral.alike).toBeGreaterThan(0.4);
  expect(coral.moving).toBeLessThan(0.4);
  expect(swarms.alike).toBeGreaterThan(0.33);
  expect(swarms.travelling).toBeGreaterThan(gas.travelling);
  expect(boil.alike).toBeGreaterThan(0.33);
  expect(boil.moving).toBeGreaterThan(0.6);
  expect(gas.alike).toBeLessThan(0.3);
  expect(gas.travelling).toBeGreaterThan(0.25);
  expect(continents.alike).toBeGreaterThan(0.6);
  expect(continents.travelling).toBeLessThan(0.15);
  expect(ice.alike).toBeGreaterThan(0.45);
});

test('cells that only circle on the spot are not alive', () => {
  const always = { ...DEFAULT_RULE, previousAtLeast: 0, previousUnderPercent: 100 };
  const vitality = complete(measureVitality(randomWorld(200), always));
  expect(vitality.moving).toBeGreaterThan(0.9);
  expect(isAlive(vitality)).toBe(false);
});

test('a surprise keeps the whole world going, and the search leaves it as it was', () => {
  const engine = engineOf(randomWorld(1200));
  engine.advance(400);
  expect(engine.frozen).toBe(true);
  const before = engine.snapshot();
  const { rule, cells } = complete(findLivelyRule(engine, 2));
  expect(cells).toBe(400);
  expect(engine.snapshot()).toEqual(before);

  engine.rule = rule;
  engine.advance(2000);
  expect(engine.changes().moved).toBeGreaterThan(300);
  expect(engine.changes().recoloured).toBeGreaterThan(30);
});

test('the search is of the living cells as they were when it began', () => {
  const engine = engineOf(randomWorld(200));
  engine.remove(7);
  const undisturbed = complete(findLivelyRule(engine, 2));
  const search = findLivelyRule(engine, 2);
  search.next();
  for (let id = 8; id < 200; id++) engine.remove(id);
  engine.step();
  expect(complete(search)).toEqual({ ...undisturbed, cells: 199 });
});

test('no rule is offered for cells that see nothing, and none is tried without cells', () => {
  const blind = engineOf(randomWorld(4, { density: 5, sight: 0 }));
  expect(complete(findLivelyRule(blind, 1))).toEqual({ rule: null, tried: 300, cells: 4, seen: 0 });
  expect(() => complete(findLivelyRule(engineOf(randomWorld(0)), 1))).toThrow('no cells');
});

test('a sample tells how many others a cell sees, and passes over deleted cells', () => {
  const arena = generateArena({ pattern: 'random', seed: 3, cells: 2500 });
  const engine = engineOf(arena);
  const sightings = arena.cells.x.reduce((sum, _, id) => sum + engine.seenBy(id).length, 0);
  expect(Math.abs(meanSeen(engine) / (sightings / 2500) - 1)).toBeLessThan(0.15);

  const farSighted = engineOf(randomWorld(1000, { density: 35, sight: 1000 }));
  for (let id = 0; id < 1000; id++) if (id % 333 !== 2) farSighted.remove(id);
  expect(meanSeen(farSighted)).toBe(2);
  expect(meanSeen(engineOf(randomWorld(0)))).toBeUndefined();
});

test("the guide's examples make each half of any rule fire", () => {
  const random = Random.fromSeed(1);
  for (let round = 0; round < 2000; round++) {
    const rule = { ...drawRule(random, 30), ownAtLeast: random.below(9) };
    const oracle = new Oracle({ cells: [], rule });
    const [first, second] = [exampleOfRule1(rule), exampleOfRule2(rule)];
    if (!first) expect(oracle.decide(0, [99, 0, 0, 0])).not.toBe('next');
    else expect(oracle.decide(0, [first.counted, 0, first.seen - first.counted, 0])).toBe('next');
    if (!second) expect(oracle.decide(0, [0, 0, 1e6, 30])).toBe('same');
    else
      expect(oracle.decide(0, [0, 0, second.seen - second.counted, second.counted])).toBe(
        'previous',
      );
  }
});
