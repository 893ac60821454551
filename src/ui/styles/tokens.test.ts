import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const CSS = readFileSync(new URL('./tokens.css', import.meta.url), 'utf8');
const CELL_COLOURS = ['red', 'green', 'blue', 'yellow'];

/** What each kind of eye makes of linear RGB: Machado, Oliveira and Fernandes (2009), severity 1. */
const EYES = {
  typical: [1, 0, 0, 0, 1, 0, 0, 0, 1],
  protanopic: [0.152, 1.053, -0.205, 0.115, 0.786, 0.099, -0.004, -0.048, 1.052],
  deuteranopic: [0.367, 0.861, -0.228, 0.28, 0.673, 0.047, -0.012, 0.043, 0.969],
  tritanopic: [1.256, -0.077, -0.179, -0.078, 0.931, 0.148, 0.005, 0.691, 0.304],
};
const RGB_TO_CONES = [0.4122, 0.5363, 0.0514, 0.2119, 0.6807, 0.1074, 0.0883, 0.2817, 0.63];
const CONES_TO_OKLAB = [0.2105, 0.7936, -0.0041, 1.978, -2.4286, 0.4506, 0.0259, 0.7828, -0.8087];
/** The least difference that can be noticed in Oklab is about 0.02. */
const PLAINLY_DIFFERENT = 0.12;

const times = (matrix, [a, b, c]) =>
  [0, 3, 6].map((row) => matrix[row] * a + matrix[row + 1] * b + matrix[row + 2] * c);

function seenBy(eye, token) {
  const pairs = new RegExp(`--${token}: #(..)(..)(..);`).exec(CSS).slice(1);
  const encoded = pairs.map((pair) => parseInt(pair, 16) / 255);
  const linear = encoded.map((c) => (c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4));
  const seen = times(eye, linear).map((c) => Math.min(1, Math.max(0, c)));
  return times(CONES_TO_OKLAB, times(RGB_TO_CONES, seen).map(Math.cbrt));
}

test.each(Object.keys(EYES))('%s eyes tell the four colours and the field apart', (name) => {
  const tokens = [...CELL_COLOURS, 'field'];
  for (const [at, first] of tokens.entries()) {
    for (const second of tokens.slice(at + 1)) {
      const [a, b] = [seenBy(EYES[name], first), seenBy(EYES[name], second)];
      const distance = Math.hypot(...a.map((value, axis) => value - b[axis]));
      expect(distance, `${first} and ${second}`).toBeGreaterThan(PLAINLY_DIFFERENT);
    }
  }
});
