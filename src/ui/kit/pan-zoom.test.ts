import { expect, test } from 'vitest';
import { wheelZoom } from './pan-zoom.ts';

test.each([
  ['pixels', 0, 100],
  ['lines', 1, 3],
  ['pages', 2, 1],
])('a notch in %s zooms by a fifth, with Ctrl or without', (_, deltaMode, deltaY) => {
  for (const ctrlKey of [false, true]) {
    expect(wheelZoom({ deltaMode, deltaY: -deltaY, ctrlKey })).toBeCloseTo(1.22);
    expect(wheelZoom({ deltaMode, deltaY, ctrlKey })).toBeCloseTo(1 / 1.22);
  }
});

test('a pinch zooms as far as the fingers spread', () => {
  // Browsers report a spread by the factor f as a delta of -100 ln f.
  for (const spread of [0.9, 1, 1.01, 1.15]) {
    const deltaY = -100 * Math.log(spread);
    expect(wheelZoom({ deltaMode: 0, deltaY, ctrlKey: true })).toBeCloseTo(spread, 9);
  }
});
