import { describe, expect, test } from 'vitest';
import { answerChunks, compareAnswers, earliestWrongRow } from './answers.ts';
import { readAnswers } from './files/read-answers.ts';

/** A slash stands for a line end. */
const read = (text) => readAnswers(text.replaceAll('/', '\n'));
const wrongRows = (actual, expected, tolerance) => [
  ...compareAnswers(read(actual), read(expected), tolerance).wrongRows,
];

test('whole numbers are written with a point, and others as JavaScript writes them', () => {
  const text = [...answerChunks(read('1 -2 R/0.10 1E-7 yellow/1e21 0 g'))].join('');
  expect(text).toBe('1.0 -2.0 r\n0.1 1e-7 y\n1e+21 0.0 g\n');
});

describe('comparing', () => {
  test('5% is of the expected value, and includes its edge', () => {
    const expected = '1 100 r/1 100 r/1 100 r/-1 100 r';
    expect(wrongRows('1.05 95 r/1.051 100 r/1 94.9 r/-1.04 105 r', expected)).toEqual([1, 2]);
  });

  test('an expected 0 allows for rounding, and no more', () => {
    expect(wrongRows('0 0 r/1e-15 0 r/0.001 0 r', '0 0 r/0 0 r/0 0 r')).toEqual([2]);
  });

  test('an absolute tolerance is a distance, and 0 asks for the same bits', () => {
    expect(wrongRows('1000.05 0.05 r/1000.2 0 r', '1000 0 r/1000 0 r', { absolute: 0.1 })).toEqual([
      1,
    ]);
    expect(wrongRows('0.30000000000000004 1 r', '0.3 1 r', { absolute: 0 })).toEqual([0]);
  });

  test('the edge of a small absolute tolerance is included, however large the value', () => {
    const actual = '3000.000001 77.700001 r/3000.0000011 77.7 r';
    expect(wrongRows(actual, '3000 77.7 r/3000 77.7 r', { absolute: 1e-6 })).toEqual([1]);
  });

  test('another colour, NaN, and a missing or an extra line never pass', () => {
    const anything = { absolute: 1e300 };
    expect(wrongRows('1 1 g/NaN 1 r/1e999 1 r', '1 1 r/1 1 r/1 1 r', anything)).toEqual([0, 1, 2]);
    expect(wrongRows('', '1 1 r/1 1 r', anything)).toEqual([0, 1]);
    expect(wrongRows('1 1 r/1 1 r', '1 1 r', anything)).toEqual([1]);
  });

  test('the earliest wrong row is the one with the lowest tick, and then the lowest id', () => {
    const queries = { seconds: [9, 1, 1.01, 0], id: [0, 5, 2, 0] };
    expect(earliestWrongRow([0, 1, 2, 4], queries)).toBe(2);
    expect(earliestWrongRow([4], queries)).toBeUndefined();
  });
});
