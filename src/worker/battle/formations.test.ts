import fc from 'fast-check';
import { expect, test } from 'vitest';
import { FORMATIONS } from '#shared/battle/roster.ts';
import { formationSquares } from './formations.ts';

const FIELD = { width: 18, height: 11 };

/** The rows and columns that the formation covers. */
function picture(formation, count) {
  const squares = formationSquares(formation, count, FIELD);
  const span = (axis) => {
    const values = squares.map((square) => square[axis]);
    const first = Math.min(...values);
    return Array.from({ length: Math.max(...values) - first + 1 }, (_, at) => first + at);
  };
  const mark = (x, y) => (squares.some((square) => square.x === x && square.y === y) ? '#' : '.');
  return span('y').map((y) =>
    span('x')
      .map((x) => mark(x, y))
      .join(''),
  );
}

test.each([
  ['long-snake', 4, '# # # #'],
  ['crane-wing', 9, '....# ...#. ..#.. .#... #.... .#... ..#.. ...#. ....#'],
  ['yoke', 5, '..# #.. ..# #.. ..#'],
  ['fish-scale', 8, '.#.. #.#. .#.# #.#. .#..'],
  ['square', 12, '#### #..# #..# ####'],
  ['crescent', 12, '..# .## ##. ##. ##. .## ..#'],
  ['arrowhead', 8, '.#.. ..#. #### ..#. .#..'],
])('%s has its shape', (formation, count, rows) => {
  expect(picture(formation, count).join(' ')).toBe(rows);
});

test.each([8, 12])('all eight differ for an army of %i', (count) => {
  expect(new Set(FORMATIONS.map((formation) => picture(formation, count).join())).size).toBe(8);
});

test('any army that fits gets distinct squares in its own half', () => {
  const side = fc.integer({ min: 2, max: 30 });
  const property = fc.property(
    fc.constantFrom(...FORMATIONS),
    side,
    side,
    fc.nat(),
    (formation, width, height, draw) => {
      const depth = Math.floor(width / 2);
      const count = 1 + (draw % (depth * height));
      const inside = formationSquares(formation, count, { width, height }).filter(
        ({ x, y }) => x >= 0 && x < depth && y >= 0 && y < height,
      );
      expect(new Set(inside.map(({ x, y }) => `${x},${y}`)).size).toBe(count);
    },
  );
  fc.assert(property, { seed: 6, numRuns: 200 });
});
