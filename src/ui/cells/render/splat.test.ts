import { expect, test } from 'vitest';
import { COLOUR_BITS, FULL_STEP } from '#shared/cells/frame-constants.ts';
import { Splatter } from './splat.ts';

const SIDE = 120;
const WHITE = [255, 255, 255];
const BLACK = [0, 0, 0];
const PALETTE = { cells: [WHITE, WHITE, WHITE, WHITE], floor: BLACK, wall: BLACK, outside: BLACK };

/** Draws one cell by default at a pixel to the metre, and returns how lit each pixel is, from 0 to 1. */
function splat({ x, y, radius, colour = 0, move = 0, toGo = 0, pxPerMetre = 1 }) {
  const words = Int32Array.of(x * 1000, y * 1000, 0, (move << COLOUR_BITS) | colour);
  const floats = new Float32Array(words.buffer);
  floats[2] = radius;
  const pixels = new Int32Array(SIDE * SIDE);
  new Splatter({ width: SIDE, height: SIDE, pixels }, PALETTE).draw({
    frame: { words, floats, unitsPerMetre: 1000 },
    toGo,
    world: { width: SIDE / pxPerMetre, height: SIDE / pxPerMetre },
    corner: { x: 0, y: 0 },
    pxPerMetre,
    brightDotPx: 0.6,
  });
  return Array.from(pixels, (pixel) => (pixel & 255) / 255);
}

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

test.each([1, 1.7, 3, 4.9, 5])('a cell of radius %f lights its own area', (radius) => {
  const share = sum(splat({ x: 60.3, y: 59.6, radius })) / (Math.PI * radius * radius);
  expect(share).toBeGreaterThan(0.9);
  expect(share).toBeLessThan(1.12);
});

test('a cell of no size still shows', () => {
  expect(Math.max(...splat({ x: 60, y: 60, radius: 0 }))).toBeGreaterThan(0.25);
});

test.each([3, 20])('a cell of radius %i on the edge does not wrap to the other side', (radius) => {
  const lit = splat({ x: 0, y: 60, radius });
  expect(sum(lit)).toBeGreaterThan(radius * radius);
  expect(sum(lit.filter((_, at) => at % SIDE > SIDE / 2))).toBe(0);
});

test.each([
  ['red', 0, 0, 1],
  ['green', 1, 0, -1],
  ['blue', 2, -1, 0],
  ['yellow', 3, 1, 0],
])('the mark on a %s cell points the way it moves', (_, colour, right, up) => {
  const lit = splat({ x: 60, y: 60, radius: 50, colour });
  const at = (ahead) => lit[(60 - up * ahead) * SIDE + 60 + right * ahead];
  expect(at(15)).toBeLessThan(0.5);
  expect(at(-15)).toBe(1);
});

test('a gliding cell is drawn back along the move that it made, whatever its colour now', () => {
  // A step is 20 pixels. The cell went right, as a yellow one, and has turned red.
  const cell = { x: 0.2, y: 0.2, radius: 0.01, pxPerMetre: 300 };
  const move = (FULL_STEP << COLOUR_BITS) | 3;
  expect(splat({ ...cell, move, toGo: 0.75 })).toEqual(splat({ ...cell, x: 0.15 }));
  expect(splat({ ...cell, move, toGo: 0 })).toEqual(splat(cell));
});

test.each([
  [1, ['.......', '..12...', '..34...', '.......', '.......']],
  [2, ['.......', '...1122', '...1122', '...3344', '...3344']],
])('an image is put in its place at %i times its size', (pxPerMetre, rows) => {
  const pixels = new Int32Array(7 * 5);
  const image = { left: 1, top: 0, width: 2, height: 2, pxPerMetre: 1 };
  new Splatter({ width: 7, height: 5, pixels }, PALETTE).draw({
    frame: { image, pixels: Int32Array.of(1, 2, 9, 9, 3, 4, 9, 9) },
    world: { width: 10, height: 10 },
    corner: { x: 1, y: 1 },
    pxPerMetre,
  });
  expect(Array.from(pixels, (pixel) => pixel & 255 || '.').join('')).toBe(rows.join(''));
});
