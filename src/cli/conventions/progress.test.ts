import { expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { duration, timeLeftEstimator } from './progress.ts';

/** The estimate after each tenth of a second, in which `rateAt(seconds)` a second was done. */
function lastEstimate(seconds, total, rateAt) {
  const secondsLeft = timeLeftEstimator(5000);
  let [done, estimate] = [0, undefined];
  for (let ms = 100; ms <= 1000 * seconds; ms += 100) {
    done += rateAt(ms / 1000) / 10;
    estimate = secondsLeft(5000 + ms, done, total);
  }
  return estimate;
}

test('a steady run has the rest of its time left', () => {
  expect(lastEstimate(10, 10_000, () => 100)).toBeCloseTo(90);
});

test('a slow start is forgotten', () => {
  const rateAt = (seconds) => (seconds <= 1 ? 10 : 100);
  expect(lastEstimate(3, 1210, rateAt)).toBeCloseTo(10);
});

test('a run that has stood still gets no estimate', () => {
  expect(lastEstimate(9, 1000, (seconds) => (seconds <= 1 ? 10 : 0))).toBeUndefined();
});

test('a time is given in one unit', () => {
  expect([0.2, 119, 150, 7100, 9000, 400_000].map(duration).map(sayMessage)).toEqual([
    '1 s',
    '119 s',
    '3 minutes',
    '118 minutes',
    '3 hours',
    '5 days',
  ]);
});
