import { expect, test } from 'vitest';
import { readTypedNumber } from './typed-number.ts';

test.each([
  ['１２０', 120],
  ['０．５', 0.5],
  ['１。２５', 1.25],
  ['－３', -3],
  ['\u3000４２\u3000', 42],
  ['１２，０００', 12_000],
  ['1 000 000.5', 1_000_000.5],
  ['1,5', 1.5],
  ['0,125', 0.125],
  ['.5', 0.5],
  ['1e6', 1_000_000],
])('“%s” is %d', (typed, number) => {
  expect(readTypedNumber(typed)).toBe(number);
});

test.each(['', ' ', '-', '十二', '10²', '1 2', '1,2,3', '1.2.3', '0x10', 'Infinity', '1e999'])(
  '“%s” is no number',
  (typed) => {
    expect(readTypedNumber(typed)).toBeNaN();
  },
);
