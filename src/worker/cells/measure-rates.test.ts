import { afterEach, expect, test, vi } from 'vitest';
import { DEFAULT_RULE, createCellTable } from '#shared/cells/scene.ts';
import { complete } from '#shared/steps.ts';
import { Pool } from '#worker/threads/pool.ts';
import { measureRates } from './measure-rates.ts';

/** The clock moves only by what `tickMs` charges for a tick of an engine that does no work. */
const machine = vi.hoisted(() => ({}));

vi.mock('./engine/engine.ts', () => ({
  CellEngine: class {
    threads = 1;
    ticks = 0;
    constructor({ cells }, { index }) {
      Object.assign(this, { count: cells.x.length, index });
      machine.openEngines++;
    }
    get frozen() {
      return this.ticks >= machine.freezesAfter;
    }
    step() {
      const ms = machine.tickMs(this);
      machine.longestMs[this.index] = Math.max(machine.longestMs[this.index] ?? 0, ms);
      machine.timeMs += ms;
      this.ticks++;
    }
    waitForHelpers() {}
    dispose() {
      machine.openEngines--;
    }
  },
}));

afterEach(() => expect(machine.openEngines).toBe(0));

/** A tree takes a microsecond for each cell, and brute force 10 ns for each pair. */
const usualTickMs = ({ index, count }) => (index === 'brute' ? 1e-5 * count * count : 1e-3 * count);

function start(sizes, { tickMs = usualTickMs, freezesAfter = Infinity, ...plan } = {}) {
  Object.assign(machine, { tickMs, freezesAfter, timeMs: 0, longestMs: {}, openEngines: 0 });
  const world = (count) => ({
    width: 1,
    height: 1,
    rule: DEFAULT_RULE,
    cells: createCellTable(count),
  });
  return measureRates({
    worlds: sizes.map((count) => () => world(count)),
    pools: [new Pool()],
    mostTicks: 60,
    limitMs: 20_000,
    nowMs: () => machine.timeMs,
    ...plan,
  });
}

const measure = (...given) => complete(start(...given));

test('what fits is measured, with the same ticks for every index', () => {
  const rates = measure([200, 1000]);
  const expected = (cells, index, ticksPerSecond) => ({
    cells,
    index,
    threads: 1,
    ticks: 60,
    ticksPerSecond: expect.closeTo(ticksPerSecond),
    estimatedFrom: null,
    froze: false,
  });
  expect(rates).toEqual([
    ...[expected(200, 'kd', 5000), expected(200, 'quad', 5000), expected(200, 'brute', 2500)],
    ...[expected(1000, 'kd', 1000), expected(1000, 'quad', 1000), expected(1000, 'brute', 100)],
  ]);
});

test('one whole tick is run if the limit has room for it, though it is longer than a share', () => {
  const brute = measure([25_000]).at(-1);
  expect(brute).toMatchObject({
    ticks: 1,
    ticksPerSecond: expect.closeTo(0.16),
    estimatedFrom: null,
  });
});

test.each([
  [[200, 2000, 20_000], 1],
  [[200, 2000, 20_000], 15],
  [[20_000, 25_000, 30_000, 200_000, 1_000_000], 1],
  [[1_000_000], 30],
])('%j cells keep to the limit on a machine that is %d times as slow', (sizes, slowness) => {
  const tickMs = (engine) => slowness * usualTickMs(engine);
  const pools = [new Pool(), new Pool()];
  const rates = measure(sizes, { tickMs, pools });
  expect(machine.timeMs).toBeLessThanOrEqual(20_000);
  expect(rates).toHaveLength(6 * sizes.length);
  for (const { index, cells, ticks, ticksPerSecond, estimatedFrom } of rates) {
    expect((ticksPerSecond * tickMs({ index, count: cells })) / 1000).toBeCloseTo(1, 1);
    expect(ticks === 0).toBe(estimatedFrom !== null);
  }
});

test('a tree that does no better than brute force in some world keeps to the limit too', () => {
  const [kd] = measure([200_000], { tickMs: ({ count }) => 1e-5 * count * count });
  expect(machine.timeMs).toBeLessThanOrEqual(20_000);
  expect(kd).toMatchObject({ ticks: 0, ticksPerSecond: expect.closeTo(1 / 400, 4) });
});

test('a host can keep the ticks of brute force short, and the trees are still measured', () => {
  const rates = measure([500_000], { longestBruteForceTickMs: 200 });
  expect(machine.longestMs.brute).toBeLessThanOrEqual(200);
  expect(rates.map(({ ticks }) => ticks > 0)).toEqual([true, true, false]);
});

test('a quicker or slightly slower index runs just the ticks that the first had time for', () => {
  const tickMs = ({ index, count }) => count * { kd: 0.1, quad: 0.14, brute: 0.01 }[index];
  const ticks = measure([1000], { tickMs }).map((rate) => rate.ticks);
  expect(ticks[0]).toBeLessThan(60);
  expect(ticks).toEqual([ticks[0], ticks[0], ticks[0]]);
});

test('the time that code takes to warm up is not held against the first index', () => {
  const tickMs = () => (machine.timeMs < 50 ? 1 : 0.1);
  expect(measure([100], { tickMs })[0].ticksPerSecond).toBeCloseTo(10_000);
});

test('the free ticks of a frozen world are not counted', () => {
  const [kd] = measure([100], { freezesAfter: 7 });
  expect(kd).toMatchObject({ ticks: 7, froze: true, ticksPerSecond: expect.closeTo(10_000) });
});

test('what others do between its steps is not timed', () => {
  const steps = start([1000]);
  let step = steps.next();
  for (; !step.done; step = steps.next()) machine.timeMs += 3;
  expect(step.value[0].ticksPerSecond).toBeCloseTo(1000);
});

test('it reports progress, and frees its engine when it is cancelled', () => {
  const steps = start([200, 2000]);
  while (steps.next().value < 0.5);
  expect(machine.openEngines).toBe(1);
  expect(() => steps.throw(new Error('Cancelled'))).toThrow('Cancelled');
});
