import { expect, test } from 'vitest';
import { complete } from '#shared/steps.ts';
import { plainHost } from '#worker/runtime/testing/rig.ts';
import { drawn, generated, openScene } from './testing/open-scene.ts';

/** Its clock moves on whenever it is read. */
function hurriedHost() {
  let timeMs = 0;
  return { ...plainHost(), nowMs: () => (timeMs += 4) };
}

const random = (cells) => generated({ pattern: 'random', seed: 1, cells }, hurriedHost());
const start = (world) => world.jobs.measureRates(null, { tick: 9 });
const sizesOf = ({ rates }) => [...new Set(rates.map(({ cells }) => cells))];

test.each([
  [1, [1]],
  [100, [6, 12, 25, 50, 100]],
  [1000, [10, 100, 1000]],
])('a world of %d cells is measured at %j, and left as it was', (cells, sizes) => {
  const world = random(cells);
  const before = drawn(world).cells;
  const result = complete(start(world));
  expect([result.tick, sizesOf(result)]).toEqual([9, sizes]);
  expect(drawn(world).cells).toEqual(before);
});

test('it measures the cells that lived when it was asked, whatever happens later', () => {
  const world = random(5);
  const { width, height } = drawn(world).readouts;
  const [{ x, y }] = drawn(world).cells;
  world.apply({
    type: 'clear',
    box: { minX: x - 0.01, minY: y - 0.01, maxX: x + 0.01, maxY: y + 0.01 },
  });
  const steps = start(world);
  world.apply({ type: 'clear', box: { minX: 0, minY: 0, maxX: width, maxY: height } });
  expect(sizesOf(complete(steps))).toEqual([1, 2, 4]);
  expect(() => complete(start(world))).toThrow('no cells to measure');
});

test('a world that is frozen is timed for the one tick that finds that out', () => {
  const world = openScene('2 2\n1\n1 1 1 0 r\n', hurriedHost());
  const { rates } = complete(start(world));
  expect(rates.map(({ ticks, froze }) => [ticks, froze])).toEqual(Array(3).fill([1, true]));
});
