import { expect, test } from 'vitest';
import { formatRate } from './format-rate.ts';

test.each([
  [0, '0'],
  [1 / 58, '0.0172'],
  [2.5e-9, '0.0000000025'],
  [0.9996, '1'],
  [14.96, '15'],
  [14.64, '14.6'],
  [999.6, '1000'],
  [123456.7, '123457'],
])('%d reads as %s', (rate, text) => {
  expect(formatRate(rate)).toBe(text);
});

test('a gauge has fewer digits, and still shows a tick that takes a minute', () => {
  const gauge = (rate) => formatRate(rate, { digits: 2, useGrouping: true });
  expect([1 / 60, 3.75, 14.6, 1234.4].map(gauge)).toEqual(['0.017', '3.8', '15', '1,234']);
});
