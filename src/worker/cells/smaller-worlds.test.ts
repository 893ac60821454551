import { expect, test } from 'vitest';
import { describeMisplaced } from '#shared/cells/explanation.ts';
import { generateArena } from '#shared/cells/patterns/generate.ts';
import { DEFAULT_RULE, createCellTable, setCell } from '#shared/cells/scene.ts';
import { CellEngine } from './engine/engine.ts';
import { crop, sample } from './smaller-worlds.ts';

/** Four by four cells, two metres apart. Each has its id for a range. */
function lattice() {
  const cells = createCellTable(16);
  for (let id = 0; id < 16; id++) {
    const [x, y] = [1 + 2 * (id % 4), 1 + 2 * Math.floor(id / 4)];
    setCell(cells, id, { x, y, radius: 0.5, range: id, colour: id % 4 });
  }
  return { width: 8, height: 8, cells };
}

test('a crop is the middle of the world, with the walls drawn in', () => {
  const { width, height, cells } = crop(lattice(), 4);
  expect([...cells.range]).toEqual([5, 6, 9, 10]);
  expect([width, height, ...cells.x]).toEqual([3, 3, 0.5, 2.5, 0.5, 2.5]);
});

test('a crop has exactly the cells asked for, even where many are equally near', () => {
  expect([...crop(lattice(), 6).cells.range]).toEqual([0, 1, 5, 6, 9, 10]);
});

test('a crop is as dense as its world, and no cell is misplaced in it', () => {
  const world = {
    ...generateArena({ pattern: 'random', seed: 1, cells: 20_000 }),
    rule: DEFAULT_RULE,
  };
  const part = crop(world, 2000);
  const density = ({ cells, width, height }) => cells.x.length / (width * height);
  expect(density(part) / density(world)).toBeCloseTo(1, 1);
  expect(describeMisplaced(new CellEngine(part).misplaced())).toBeUndefined();
});

test('a sample is spread over all ids, within the same walls', () => {
  const { width, cells } = sample(lattice(), 3);
  expect([width, ...cells.range]).toEqual([8, 0, 5, 10]);
});

test.each([
  [crop, 4],
  [crop, 16],
  [sample, 4],
  [sample, 16],
])('a part of a world with deleted cells is numbered from 0 (%#)', (shrink, count) => {
  const ids = { byRow: Float64Array.from({ length: 16 }, (_, row) => 100 + row), next: 200 };
  const engine = new CellEngine(shrink({ ...lattice(), ids, rule: DEFAULT_RULE }, count));
  expect(engine.idsInBox({ minX: 0, minY: 0, maxX: 8, maxY: 8 })).toEqual([...Array(count).keys()]);
});
