import { expect, test } from 'vitest';
import { speedLines } from './report.ts';
import { LARGE_PLANS, measureSpeed } from './speed.ts';

const PLAN = { ...LARGE_PLANS[0], courseCells: 200 };
const START_SECONDS = 0.4;
const LIMIT_SECONDS = 10;

/** Measures a pretended program, whose tick takes `tickSeconds(cells)`. No clock is read. */
function measure(tickSeconds, verdict = 'passed') {
  const runTo = async (layout, tick) => {
    const seconds = START_SECONDS + tick * tickSeconds(layout.cells.length);
    return seconds > LIMIT_SECONDS
      ? { verdict: 'time-out', trial: { layout, reply: { seconds: LIMIT_SECONDS } } }
      : { verdict, trial: { layout, reply: { seconds, given: {} } } };
  };
  return measureSpeed(PLAN, runTo, 0);
}

test('the rate leaves out the start, and the growth is that of the program', async () => {
  const { rates, growth, result } = await measure((cells) => cells ** 2 / 1e6);
  const rounded = rates.map(({ cells, ticksPerSecond }) => [cells, +ticksPerSecond.toFixed(2)]);
  expect(rounded).toEqual([
    [50, 400],
    [200, 25],
    [800, 1.56],
  ]);
  expect(growth).toBeCloseTo(2);
  expect(result.verdict).toBe('passed');
});

test('under 15 ticks/s is too slow, and wrong answers fail at any speed', async () => {
  const slow = await measure(() => 1 / 14);
  expect(slow.result.verdict).toBe('too-slow');
  expect(speedLines(slow).join('\n')).toMatch(/200 +14 +too slow/);
  expect((await measure(() => 1 / 16, 'wrong-answer')).result.verdict).toBe('wrong-answer');
});

test('a size that times out has no rate', async () => {
  const speed = await measure((cells) => (cells < 200 ? 0.5 : 20));
  expect([speed.result.verdict, speed.rates.length]).toEqual(['time-out', 1]);
  expect(speedLines(speed).join('\n')).toMatch(/200 +did not finish/);
});
