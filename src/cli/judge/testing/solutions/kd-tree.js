/** A right solution: a kd-tree with small leaves, rebuilt by median splits once a tick. */
import { answer, DEFAULT_RULE, largestRadius, MARGIN, move, read, recolour, STEP } from './life.js';

const LEAF_SIZE = 4;

export function solve(sceneText, rule = DEFAULT_RULE) {
  const { world, queries } = read(sceneText);
  let tree = build(world.cells, 0);
  return answer(world, queries, () => {
    for (const cell of world.cells) {
      // One step is the cell's own. The other is for those that have moved since the build.
      move(world, cell, near(tree, cell, cell.r + 2 * STEP));
    }
    tree = build(world.cells, 0);
    recolour(world, rule, (cell) => near(tree, cell, cell.p));
  });
}

/**
 * Cells on a split line may be on either side of it. Each node knows its own largest radius, so
 * that one huge cell does not widen the search everywhere.
 */
function build(cells, depth) {
  if (cells.length <= LEAF_SIZE) return { cells, largest: largestRadius(cells) };
  const axis = depth % 2 === 0 ? 'x' : 'y';
  const sorted = cells.toSorted((a, b) => a[axis] - b[axis]);
  const middle = Math.floor(sorted.length / 2);
  const split = sorted[middle][axis];
  const [below, above] = [sorted.slice(0, middle), sorted.slice(middle)];
  const [low, high] = [build(below, depth + 1), build(above, depth + 1)];
  return { axis, split, low, high, largest: Math.max(low.largest, high.largest) };
}

/** The cells whose discs may come within `distance` of the cell's centre on both axes. */
function near(tree, cell, distance) {
  const found = [];
  const visit = (node) => {
    const radius = distance + node.largest + MARGIN;
    if (node.cells) {
      for (const other of node.cells) {
        const apart = Math.max(Math.abs(other.x - cell.x), Math.abs(other.y - cell.y));
        if (apart <= radius) found.push(other);
      }
      return;
    }
    const offset = cell[node.axis] - node.split;
    if (offset <= radius) visit(node.low);
    if (-offset <= radius) visit(node.high);
  };
  visit(tree);
  return found;
}
