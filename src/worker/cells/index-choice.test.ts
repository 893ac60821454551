import { afterEach, expect, test, vi } from 'vitest';
import { plainHost } from '#worker/runtime/testing/rig.ts';
import { CellEngine } from './engine/engine.ts';
import { drawn, generated, lens } from './testing/open-scene.ts';

afterEach(() => vi.restoreAllMocks());

/** A world on brute force, under a clock that charges `cost.msPerPair` for each pair of cells. */
function onMachine(count, cost) {
  let timeMs = 0;
  const { step } = CellEngine.prototype;
  vi.spyOn(CellEngine.prototype, 'step').mockImplementation(function () {
    if (this.index === 'brute') timeMs += cost.msPerPair * this.count * this.count;
    step.call(this);
  });
  const host = { ...plainHost(), nowMs: () => timeMs };
  const world = generated({ pattern: 'random', seed: 1, cells: count }, host);
  world.look(lens({ index: 'brute' }));
  return { world, timeMs: () => timeMs, readouts: () => drawn(world).readouts };
}

test('a fast machine keeps brute force', () => {
  const { readouts } = onMachine(1000, { msPerPair: 1e-4 });
  expect(readouts()).toMatchObject({ index: 'brute', slowBruteForceMs: null });
});

test('a slow machine gives it up for the same world, without running one slow tick', () => {
  const { readouts, timeMs } = onMachine(1000, { msPerPair: 1e-3 });
  expect(readouts()).toMatchObject({ index: 'kd', slowBruteForceMs: 1000 });
  expect(timeMs()).toBeLessThan(200);
});

test('two slow ticks in a row end it, but one does not', () => {
  const cost = { msPerPair: 1e-5 };
  const { world, readouts } = onMachine(500, cost);
  const indexes = [1e-2, 1e-5, 1e-2, 1e-2, 1e-5].map((msPerPair) => {
    cost.msPerPair = msPerPair;
    world.step();
    return readouts().index;
  });
  expect(indexes).toEqual(['brute', 'brute', 'brute', 'kd', 'kd']);
});

test('it is tried again once most of the cells are gone', () => {
  const { world, readouts } = onMachine(1000, { msPerPair: 1e-3 });
  const { width, height } = readouts();
  world.apply({ type: 'clear', box: { minX: 0, minY: 0, maxX: 0.8 * width, maxY: height } });
  expect(readouts()).toMatchObject({ index: 'brute', slowBruteForceMs: null });
});
