import { expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { rateText, tableFindings, tableNotes } from './rates.ts';

const MEASURED = { threads: 1, ticks: 60, estimatedFrom: null, froze: false };
const ESTIMATED = { ticks: 0, estimatedFrom: 1250 };

const row = (cells, tree, brute, ofBrute = {}) => [
  { ...MEASURED, cells, index: 'kd', ticksPerSecond: tree },
  { ...MEASURED, cells, index: 'quad', ticksPerSecond: tree },
  { ...MEASURED, cells, index: 'brute', ticksPerSecond: brute, ...ofBrute },
];

const RATES = [
  ...row(200, 120_000, 4000),
  ...row(2000, 10_000, 40, { ticks: 25 }),
  ...row(20_000, 900, 0.4321, ESTIMATED),
];

test('an estimate is marked, and has fewer digits', () => {
  expect(RATES.slice(-2).map((rate) => rateText(rate))).toEqual(['900', '~0.43']);
});

test('a lead that rests on an estimate says so, and growth is told from measurements alone', () => {
  const [lead, growth] = tableFindings(RATES).map(sayMessage);
  expect(lead).toBe(
    'With 20,000 cells, the kd-tree is an estimated 2,100 times as fast as brute force.',
  );
  expect(growth).toMatch(/^From 200 to 2,000 cells, a tick takes 12 times .* and 100 times/);
  expect(tableFindings(row(100, 300, 100)).map(sayMessage)).toEqual([
    'With 100 cells, the kd-tree is 3 times as fast as brute force.',
  ]);
});

test('no lesson is drawn from a handful of cells', () => {
  expect(tableFindings(row(4, 50, 100)).map(sayMessage)).toEqual([
    expect.stringMatching(/^With so few cells/),
  ]);
});

test('the notes name every figure that is not for the full run', () => {
  expect(tableNotes(row(200, 2, 1)).map(sayMessage)).toEqual([
    'Each index ran the same ticks, up to 60.',
  ]);
  const frozen = row(4, 2, 1).map((rate) => ({ ...rate, ticks: 7, froze: true }));
  expect(tableNotes([...frozen, ...RATES]).map(sayMessage)).toEqual([
    expect.stringMatching(/but time allowed only 25 ticks \(Brute force, 2,000 cells\)\.$/),
    expect.stringMatching(/^The world was frozen after 7 ticks with 4 cells\. /),
    expect.stringMatching(/^~ marks an estimate/),
  ]);
});
