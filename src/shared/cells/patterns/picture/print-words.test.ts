import { describe, expect, onTestFinished, test } from 'vitest';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import { complete } from '#shared/steps.ts';
import { CellEngine } from '#worker/cells/engine/engine.ts';
import { describeMisplaced } from '../../explanation.ts';
import { BLUE, GREEN, RED, YELLOW } from '../layout.ts';
import { separateInks } from './inks.ts';
import { makePlate } from './plate.ts';
import { printWords } from './print-words.ts';
import { CLEAR, WHITE, paint, ring } from './testing/paint.ts';

function print(pixels, cells, keepsMoving) {
  const plate = complete(makePlate(complete(separateInks(pixels, false))));
  return complete(printWords(plate, { cells, keepsMoving }));
}

function start(arena) {
  const engine = new CellEngine({ ...arena, rule: DEFAULT_RULE });
  onTestFinished(() => engine.dispose());
  return engine;
}

const lettersOf = ({ cells: { radius } }) => [...radius.keys()].filter((id) => radius[id] > 0.01);

const SHAPES = {
  o: ring(WHITE, CLEAR),
  l: paint(8, 400, () => WHITE),
  '—': paint(400, 8, () => WHITE),
};

describe.each([
  ['keep moving', true],
  ['dissolve', false],
])('words that %s', (_, keepsMoving) => {
  test.each(Object.keys(SHAPES))(
    'in the shape of %s are a valid scene of the count asked',
    (name) => {
      for (const cells of [1000, 12_345]) {
        const { arena, specks } = print(SHAPES[name], cells, keepsMoving);
        expect(arena.cells.x).toHaveLength(cells);
        expect(lettersOf(arena)).toHaveLength(cells - specks);
        expect(describeMisplaced(start(arena).misplaced())).toBeUndefined();
      }
    },
  );

  test('have strokes of one colour, which cover twice what a weave can', () => {
    const { arena } = print(
      paint(50, 50, () => WHITE),
      4000,
      keepsMoving,
    );
    const { x, y, radius, colour } = arena.cells;
    const letters = lettersOf(arena);
    const span = (column) =>
      Math.max(...letters.map((id) => column[id])) -
      Math.min(...letters.map((id) => column[id])) +
      1;
    const covered = letters.reduce((sum, id) => sum + Math.PI * radius[id] ** 2, 0);
    expect(covered / (span(x) * span(y))).toBeGreaterThan(0.64);
    expect(new Set(letters.map((id) => colour[id]))).toEqual(new Set([YELLOW]));
  });
});

test('words that dissolve keep the colours that they were drawn in, and come to rest', () => {
  const inks = [
    [0xee, 0x40, 0x35],
    [0x2b, 0xd4, 0xa0],
    [0x41, 0x79, 0xff],
    [0xff, 0xe3, 0x4d],
  ];
  const { arena } = print(
    paint(80, 20, (x) => inks[Math.floor(4 * x)]),
    1600,
    false,
  );
  const firstRow = [...arena.cells.colour.subarray(0, 80)];
  expect(firstRow).toEqual([RED, GREEN, BLUE, YELLOW].flatMap((colour) => Array(20).fill(colour)));
  const engine = start(arena);
  engine.advance(3000);
  expect(engine.frozen).toBe(true);
});

// The rule's thresholds fall differently on each of ten counts in a row.
test.each(Array.from({ length: 11 }, (_, more) => 1000 + more))(
  'words of %i cells that keep moving stay in shape at every tick, and are back after their period',
  (cells) => {
    const { arena, period } = print(SHAPES.o, cells, true);
    const [first, ...others] = lettersOf(arena);
    const engine = start(arena);
    let [shift, turns, heading] = [0, 0, YELLOW];
    for (let tick = 1; tick <= 2 * period; tick++) {
      engine.step();
      const { x, colour } = engine.snapshot().cells;
      shift += (heading === YELLOW ? 1 : -1) / 15;
      if (colour[first] !== heading) turns++;
      heading = colour[first];
      const isAstray = (id) =>
        colour[id] !== heading || Math.abs(x[id] - arena.cells.x[id] - shift) > 1e-6;
      expect(others.find(isAstray)).toBeUndefined();
    }
    expect(shift).toBeCloseTo(0, 6);
    expect(turns).toBe(4);
    expect(engine.snapshot().cells.colour).toEqual(arena.cells.colour);
  },
);
