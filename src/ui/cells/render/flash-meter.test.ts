import { expect, test } from 'vitest';
import { toPixel } from './bitmap.ts';
import { worstFlashing } from './testing/flashes.ts';

/** A screen of 1024 × 768, on which a field is 21 × 16 of these pixels. */
const SCREEN = { width: 64, height: 48 };
const PITCH_PX = 16;

const grey = (level) => [level, level, level];
const [BLACK, WHITE] = [grey(0), grey(255)];

/** The worst share in three seconds at 60 frames a second, of `colourAt(frame, x, y)`. */
function measure(colourAt) {
  const frames = Array.from({ length: 180 }, (_, frame) => ({
    timeMs: Math.round((frame * 1000) / 60),
    pixels: Int32Array.from({ length: SCREEN.width * SCREEN.height }, (_, at) =>
      toPixel(colourAt(frame, at % SCREEN.width, Math.floor(at / SCREEN.width))),
    ),
  }));
  return worstFlashing(frames, SCREEN, PITCH_PX);
}

const byTurns = (first, second, perSecond) => (frame) =>
  Math.floor((frame * perSecond) / 30) % 2 ? second : first;

// The levels 124, 149 and 150 have luminances of 0.202, 0.301 and 0.305; 230 and 232, 0.791 and 0.807.
test.each([
  ['three flashes a second', 0, BLACK, WHITE, 3],
  ['three and a half', 1, BLACK, WHITE, 3.5],
  ['thirty', 1, BLACK, WHITE, 30],
  ['a change of just under a tenth', 0, grey(124), grey(149), 10],
  ['a change of just over a tenth', 1, grey(124), grey(150), 10],
  ['white and a grey above 0.8', 0, grey(232), WHITE, 10],
  ['white and a grey below 0.8', 1, grey(230), WHITE, 10],
  ['saturated red and a grey as bright', 1, [255, 0, 0], grey(127), 10],
  ['the same three times a second', 0, [255, 0, 0], grey(127), 3],
  ['a pale red and a grey as bright', 0, [255, 120, 120], grey(162), 10],
  ['two reds that hardly differ', 0, [255, 0, 0], [250, 0, 0], 10],
])('with %s, the share that flashes is %i', (_, share, first, second, perSecond) => {
  expect(measure(byTurns(first, second, perSecond))).toBe(share);
});

test('small steps in one direction add up to a transition', () => {
  const triangle = (frame) => grey(124 + 5 * Math.abs((frame % 12) - 6));
  expect(measure(triangle)).toBe(1);
});

test('large steps in one direction are only one transition', () => {
  expect(measure((frame) => grey([0, 124, 170, 205, 235][Math.floor(frame / 6) % 5]))).toBe(0);
});

test('the share is that of the worst field, wherever it lies', () => {
  const strobe = byTurns(BLACK, WHITE, 10);
  const patches = (isIn) => measure((frame, x, y) => (isIn(x, y) ? strobe(frame) : BLACK));
  expect(patches((x, y) => x >= 57 && y >= 40)).toBe((7 * 8) / (21 * 16));
  expect(patches((x, y) => x % 32 < 7 && y % 24 < 8)).toBe((7 * 8) / (21 * 16));
  expect(patches((x, y) => x % 14 < 7 && y % 24 < 8)).toBe((14 * 8) / (21 * 16));
});
