import { expect, test } from 'vitest';
import { INDEX_NAMES } from '#shared/cells/scene.ts';
import { nodesVisited, readSearch } from '#shared/cells/search.ts';
import { complete } from '#shared/steps.ts';
import { savedState } from '#worker/runtime/world.ts';
import { CellEngine } from './engine/engine.ts';
import { drawn, generated, lens } from './testing/open-scene.ts';
import { cells } from './world.ts';

const ID = 123;

function afterTicks(changes) {
  const world = generated({ pattern: 'random', seed: 4, cells: 240 });
  world.look(lens({ inspectedId: ID, ...changes }));
  world.apply({ type: 'resize', id: ID, radius: 0.01, range: 40 });
  for (let tick = 0; tick < 25; tick++) world.step();
  return world;
}

const compare = (world) => world.jobs.compareSearches({ id: ID }, { tick: 25 });

test.each(INDEX_NAMES)('on %s, the live tree is compared with new ones of the others', (index) => {
  const world = afterTicks({ index, showsSearch: true });
  const { search } = drawn(world).readouts;
  const state = world.snapshot();
  const steps = compare(world);
  steps.next();
  // What happens after the job's first step is none of its business.
  world.apply({ type: 'remove', id: ID });
  world.step();

  const { tick, edits, counts } = complete(steps);
  expect([tick, edits]).toEqual([25, search.edits]);
  for (const name of INDEX_NAMES) {
    const fresh = new CellEngine(state, { index: name }).countSearch(ID);
    expect(counts[name], name).toEqual(name === index ? search.counts : fresh);
    expect(counts[name].found).toBe(search.counts.found);
  }
  expect(counts.brute.cells.tested).toBe(239);
  expect(nodesVisited(counts.brute)).toBe(0);
  expect(counts.kd).not.toEqual(counts.quad);
});

test('a frame holds the steps, and marks the very cells that the Inspector rings', () => {
  const { frame, readouts } = drawn(afterTicks({ showsSearch: true }));
  const steps = readSearch(frame);
  expect(steps).toHaveLength(nodesVisited(readouts.search.counts));

  const found = steps.flatMap(({ marks }) => marks).filter(({ isFound }) => isFound);
  const marked = found.map(({ x, y, radius, move }) => [x, y, radius, move].join());
  const ringed = found.map((_, at) => frame.seen.subarray(4 * at, 4 * at + 4).join());
  expect(found).toHaveLength(frame.seenCount);
  expect(frame.seenCount).toBeGreaterThan(20);
  expect(marked.sort()).toEqual(ringed.sort());
});

test('showing and comparing leave the world and the Inspector as they were', () => {
  const [shown, plain] = [afterTicks({ showsSearch: true }), afterTicks({})];
  for (let tick = 0; tick < 10; tick++) {
    complete(compare(shown));
    const [withSearch, without] = [drawn(shown), drawn(plain)];
    expect(withSearch.readouts.inspection).toEqual(without.readouts.inspection);
    expect(withSearch.readouts.inspection.lastTick.kind).toBe('explained');
    expect(withSearch.cells).toEqual(without.cells);
    expect(without.frame.searchSteps).toHaveLength(0);
    shown.step();
    plain.step();
  }
  expect(savedState(cells, shown)).toEqual(savedState(cells, plain));
});

test('a deleted cell has no search', () => {
  const world = afterTicks({ showsSearch: true });
  world.apply({ type: 'remove', id: ID });
  expect(drawn(world).readouts.search).toBeUndefined();
  expect(() => complete(compare(world))).toThrow(`There is no cell ${ID} at this tick.`);
});
