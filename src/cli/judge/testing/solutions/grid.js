/** A right solution: a uniform grid, filled once, in which a cell changes bins as it moves. */
import { answer, DEFAULT_RULE, largestRadius, MARGIN, move, read, recolour, STEP } from './life.js';

export function solve(sceneText, rule = DEFAULT_RULE) {
  const { world, queries } = read(sceneText);
  const grid = createGrid(world);
  return answer(world, queries, () => {
    for (const cell of world.cells) {
      move(world, cell, grid.near(cell, cell.r + STEP));
      grid.place(cell);
    }
    recolour(world, rule, (cell) => grid.near(cell, cell.p));
  });
}

function createGrid({ width, height, cells }) {
  // About one cell to a bin, even in a world too thin for a whole row of such bins.
  const count = cells.length;
  const spacing = Math.max(Math.sqrt((width * height) / count), Math.max(width, height) / count);
  const binSize = spacing;
  const ringsFor = (distance) => Math.ceil(distance / binSize);
  const columns = Math.ceil(width / binSize);
  const rows = Math.ceil(height / binSize);

  // A huge cell would widen every search, so it stays out of the bins and is always a candidate.
  const isHuge = (cell) => cell.r > 8 * spacing;
  const huge = cells.filter(isHuge);
  const largest = largestRadius(cells.filter((cell) => !isHuge(cell)));

  const bins = new Map();
  const binOf = new Map();
  const clamp = (index, length) => Math.max(0, Math.min(index, length - 1));
  const columnOf = (cell) => clamp(Math.floor(cell.x / binSize), columns);
  const rowOf = (cell) => clamp(Math.floor(cell.y / binSize), rows);
  const keyOf = (column, row) => row * columns + column;

  function place(cell) {
    if (isHuge(cell)) return;
    const key = keyOf(columnOf(cell), rowOf(cell));
    if (!bins.has(key)) bins.set(key, new Set());
    const bin = bins.get(key);
    if (bin === binOf.get(cell)) return;
    binOf.get(cell)?.delete(cell);
    bin.add(cell);
    binOf.set(cell, bin);
  }

  /** The cells whose discs may come within `distance` of the cell's centre on both axes. */
  function near(cell, distance) {
    const rings = ringsFor(distance + largest + MARGIN);
    const firstColumn = Math.max(columnOf(cell) - rings, 0);
    const lastColumn = Math.min(columnOf(cell) + rings, columns - 1);
    const firstRow = Math.max(rowOf(cell) - rings, 0);
    const lastRow = Math.min(rowOf(cell) + rings, rows - 1);
    const found = [...huge];
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++) {
        const members = bins.get(keyOf(column, row));
        if (members) for (const other of members) found.push(other);
      }
    }
    return found;
  }

  cells.forEach(place);
  return { place, near };
}
