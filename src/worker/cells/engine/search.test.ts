import { describe, expect, test } from 'vitest';
import { ENTERED, PRUNED, TESTED, WHOLE } from '#shared/cells/frame-constants.ts';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { DEFAULT_RULE, INDEX_NAMES } from '#shared/cells/scene.ts';
import { nodesVisited } from '#shared/cells/search.ts';
import { Random } from '#shared/random.ts';
import { CellEngine } from './engine.ts';
import { editAtRandom } from './testing/compare.ts';
import { Oracle } from './testing/oracle.ts';
import { WORLDS, toState, withRule } from './testing/worlds.ts';

const NO_LIMITS = { steps: Infinity, tested: Infinity, found: Infinity };

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const enginesFor = (world) => INDEX_NAMES.map((index) => new CellEngine(toState(world), { index }));
const idsFound = ({ steps }) =>
  steps
    .flatMap(({ marks }) => marks.filter(({ isFound }) => isFound).map(({ id }) => id))
    .sort((a, b) => a - b);

/** Returns the trace, once it has been held to the oracle and to its own counts. */
function expectTrueSearch(engine, oracle, id) {
  const where = `cell ${id} on ${engine.index}`;
  const trace = engine.traceSearch(id, NO_LIMITS);
  const seen = oracle.seenBy(id);
  expect(idsFound(trace), where).toEqual(seen);

  const stepsThat = (...verdicts) => trace.steps.filter((step) => verdicts.includes(step.verdict));
  const cellsIn = (verdict) => sum(stepsThat(verdict).map(({ others }) => others));
  const others = oracle.idsWhere(() => true).length - 1;
  const { nodes, cells } = trace.counts;
  // Every node that is opened has two children, so a walk opens one fewer than it ends at.
  const opened = stepsThat(TESTED, PRUNED, WHOLE).length - 1;
  expect(trace.counts, where).toEqual({
    nodes: {
      entered: engine.index === 'brute' ? 0 : opened + stepsThat(TESTED).length,
      pruned: stepsThat(PRUNED).length,
      whole: stepsThat(WHOLE).length,
    },
    cells: {
      tested: stepsThat(TESTED).flatMap(({ marks }) => marks).length,
      pruned: cellsIn(PRUNED),
      whole: stepsThat(WHOLE).flatMap(({ marks }) => marks).length,
    },
    found: seen.length,
  });
  expect(cells.tested + cells.pruned + cells.whole, where).toBe(others);
  if (engine.index === 'brute') {
    expect([cells.tested, nodes.pruned, nodes.whole], where).toEqual([others, 0, 0]);
  } else {
    expect([trace.steps[0].others, stepsThat(ENTERED).length], where).toEqual([others, opened]);
  }
  return trace;
}

describe.each(Object.keys(WORLDS))('%s', (shape) => {
  test('a search finds exactly the cells that the rule sees, after ticks and edits', () => {
    const random = Random.fromSeed(1);
    const world = withRule(WORLDS[shape](random));
    const oracle = new Oracle(world);
    const engines = enginesFor(world);
    for (let round = 0; round < 6; round++) {
      const living = oracle.idsWhere(() => true);
      // The last is often one that an edit has just added.
      const ids =
        living.length > 0 ? [living.at(-1), random.pick(living), random.pick(living)] : [];
      for (const id of ids) engines.forEach((engine) => expectTrueSearch(engine, oracle, id));

      for (let tick = 0; tick < 3; tick++) [oracle, ...engines].forEach((each) => each.step());
      for (let edit = 0; edit < 12 * (round % 2); edit++) editAtRandom(random, oracle, engines);
    }
  });
});

test('a disc that just touches a side or a corner of the view is found, and a hair further is not', () => {
  const blind = { range: 0, colour: 0 };
  const around = (hair) =>
    [1, -1].flatMap((sign) => [
      { x: 50 + sign * (15 + hair), y: 50, radius: 5, ...blind },
      { x: 50, y: 50 + sign * (10 + hair), radius: 0, ...blind },
      { x: 50 + sign * 13, y: 50 + sign * (14 + hair), radius: 5, ...blind },
    ]);
  // Eight copies fill leaves of their own, so that boxes end on the boundary too.
  const copies = (cells) => cells.flatMap((cell) => Array(8).fill(cell));
  const looker = { x: 50, y: 50, radius: 1, range: 10, colour: 0 };
  const [seen, unseen] = [[0, 5e-10, -1e-6].flatMap(around), [3e-9, 1e-6].flatMap(around)];
  const world = withRule({
    width: 100,
    height: 100,
    cells: [looker, ...copies([...seen, ...unseen])],
  });

  const expected = copies(seen).map((_, at) => at + 1);
  for (const engine of enginesFor(world)) {
    expect(idsFound(expectTrueSearch(engine, new Oracle(world), 0))).toEqual(expected);
  }
});

test('a cell alone visits the root and tests nothing, also when the others were deleted', () => {
  const world = withRule(WORLDS['a crowd that jams and falls asleep'](Random.fromSeed(2)));
  const oracle = new Oracle(world);
  const emptied = enginesFor(world);
  for (let id = 1; id < world.cells.length; id++) {
    oracle.cells[id] = null;
    for (const engine of emptied) engine.remove(id);
  }
  for (const engine of emptied) {
    engine.step();
    expect(expectTrueSearch(engine, oracle, 0).counts.cells.tested).toBe(0);
  }
  for (const engine of enginesFor({ ...world, cells: [world.cells[0]] })) {
    const roots = engine.index === 'brute' ? 0 : 1;
    expect(nodesVisited(expectTrueSearch(engine, oracle, 0).counts)).toBe(roots);
  }
});

describe('a far-seeing cell in a lattice', () => {
  const cells = Array.from({ length: 10_000 }, (_, id) => {
    return { x: 1 + (id % 100), y: 1 + Math.floor(id / 100), radius: 0.2, range: 30, colour: 0 };
  });
  const world = withRule({ width: 101, height: 101, cells });
  const MIDDLE = 5050;

  test.each(['kd', 'quad'])('counts most of what it sees in whole boxes, on %s', (index) => {
    const engine = new CellEngine(toState(world), { index });
    const { counts, steps } = expectTrueSearch(engine, new Oracle(world), MIDDLE);
    expect(counts.found).toBe(61 * 61 - 1);
    expect(counts.cells.whole).toBeGreaterThan(0.75 * counts.found);
    expect(counts.cells.tested).toBeLessThan(cells.length / 8);

    // The view runs from 21 to 81 on both axes.
    const placeOf = ({ minX, minY, maxX, maxY }) => {
      const [least, most] = [Math.min(minX, minY), Math.max(maxX, maxY)];
      if (Math.max(minX, minY) > 81 || Math.min(maxX, maxY) < 21) return [PRUNED];
      return least > 21 && most < 81 ? [WHOLE] : [ENTERED, TESTED];
    };
    for (const { box, verdict } of steps) expect(placeOf(box)).toContain(verdict);
    const depths = steps.map(({ depth }) => depth);
    expect(depths).toEqual(depths.toSorted((a, b) => a - b));
  });

  test('has its trace cut short by the limits, but never its counts', () => {
    const engine = new CellEngine(toState(world));
    const whole = engine.traceSearch(MIDDLE, NO_LIMITS);
    for (const limit of [{ steps: 30 }, { tested: 100 }]) {
      const { counts, steps, stepsLeftOut } = engine.traceSearch(MIDDLE, {
        ...NO_LIMITS,
        ...limit,
      });
      const tested = steps.filter(({ verdict }) => verdict === TESTED);
      expect(steps.length).toBeLessThanOrEqual(limit.steps ?? whole.steps.length - 1);
      expect(sum(tested.map(({ marks }) => marks.length))).toBeLessThanOrEqual(100);
      expect(steps).toEqual(whole.steps.slice(0, whole.steps.length - stepsLeftOut));
      expect(counts).toEqual(whole.counts);
    }
    const unmarked = engine.traceSearch(MIDDLE, { ...NO_LIMITS, found: 100 });
    expect(idsFound(unmarked)).toHaveLength(whole.counts.found - whole.counts.cells.whole);
  });
});

test('searching changes neither the cells, nor the forecast, nor the explanation of a tick', () => {
  const { width, height, cells } = generateArena({ pattern: 'loom', seed: 1, cells: 3000 });
  const state = { width, height, cells, rule: DEFAULT_RULE };
  const [searched, untouched] = [new CellEngine(state), new CellEngine(state)];
  for (let tick = 0; tick < 40; tick++) {
    searched.step();
    untouched.step();
    searched.traceSearch(70 * tick, NO_LIMITS);
    expect(searched.proven()).toEqual(untouched.proven());
    expect(searched.explain(70 * tick)).toEqual(untouched.explain(70 * tick));
  }
  expect(searched.proven().coasting).toBeGreaterThan(0);
  expect(searched.snapshot()).toEqual(untouched.snapshot());
});
