import { expect, test } from 'vitest';
import { isDarkOnLight } from './dark-on-light.ts';
import { BLACK, CLEAR, WHITE, paint, ring } from './testing/paint.ts';

test.each([
  ['a drawing on paper', true, ring(BLACK, WHITE)],
  ['a red logo on paper', true, ring([220, 0, 0], WHITE)],
  ['a black logo on nothing', true, ring(BLACK, CLEAR)],
  ['a black stencil', true, ring(CLEAR, BLACK)],
  ['a very dark photograph', false, ring([60, 50, 40], BLACK)],
  ['a light face on white', false, ring([235, 185, 155], WHITE)],
  ['a dark face on white', false, ring([120, 80, 55], WHITE)],
  ['a white logo on nothing', false, ring(WHITE, CLEAR)],
  ['chalk on a board', false, ring(WHITE, BLACK)],
  ['a white square', false, paint(1, 1, () => WHITE)],
  ['a field under a white sky', false, paint(40, 30, (_, y) => (y < 0.5 ? WHITE : [60, 120, 40]))],
])('whether to invert %s is %s', (_, expected, pixels) => {
  expect(isDarkOnLight(pixels)).toBe(expected);
});
