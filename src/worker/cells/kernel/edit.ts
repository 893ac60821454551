/**
 * Changes one cell between two ticks, at a cost that does not grow with the world: the tree gets a
 * lane or a leaf more, and only the leaves around the cell forget what they knew.
 */
import { STEP } from '#shared/cells/constants.ts';
import { emptyPlace, fillPlace, forgetBlockers, openLeaf } from './arrange';
import { describeForForecast, setErraticPath, skinQuanta } from './paths';
import { forgetForecast } from './forecast/forecast';
import { freeFromJam } from './forecast/revoke';
import { Leaf } from './leaf';
import { cells, laneOf, leafAt, leafOf, rows, setForeseen, tree, world } from './memory-map';
import { quantiseLeaf } from './quantise';
import { isNearWall } from './refit';
import { alongOf } from './sweep';
import { Box, squareAround, union } from './tree/box';
import { keptBox } from './tree/brute-force';
import { addLeafBeside, growPathTo } from './tree/insert';
import { ALL_LANES, LEAF_SIZE, NO_NODE, Node } from './tree/node';
import { firstLeaf, nextLeaf } from './tree/walk';

/** Gives a row a place, for which there must be a spare leaf. Returns the depth of its leaf. */
export function insertCell(id: i32): i32 {
  const box = keptBox(squareAround(rows.x[id], rows.y[id], rows.radius[id] + world.skin));
  const node = growPathTo(rows.x[id], rows.y[id], box);
  const leaf = leafAt(node.leaf).occupied === ALL_LANES ? addLeaf(node, box) : leafAt(node.leaf);
  leaf.node.box = union(leaf.node.box, box);
  leaf.isNearWall = isNearWall(leaf.node.box);

  const lane = ctz(~i32(leaf.occupied));
  leaf.occupied |= bitOf(lane);
  fillPlace(leaf.firstPlace + lane, id);
  forgetBlockers(leaf.firstPlace + lane);
  quantiseLeaf(leaf);
  setErraticPath(leaf, lane, skinQuanta());
  settleIn(leaf, lane);
  return leaf.node.depth;
}

/** Copies a row to its place, where only the colour has changed. */
export function repaintCell(id: i32): void {
  const place = rows.place[id];
  cells.colour[place] = rows.colour[id];
  if (world.horizon > 0) setErraticPath(leafOf(place), laneOf(place), skinQuanta());
  settleIn(leafOf(place), laneOf(place));
}

/** Boxes and neighbour lists may hold more than they need to, so they stay as they are. */
export function removeCell(id: i32): void {
  const place = rows.place[id];
  const leaf = leafOf(place);
  const others = ~bitOf(laneOf(place));
  emptyPlace(place);
  leaf.occupied &= others;
  leaf.steady &= others;
  leaf.recoloured &= others;
  leaf.moved &= others;
}

/**
 * Makes every leaf that could meet or see a cell before the next refit drop its list and its
 * forecast, and wakes it. Call it before a cell is removed or repainted, and after one is inserted.
 */
export function alertLeavesAround(id: i32): void {
  const place = rows.place[id];
  const reach = cells.radius[place] + world.skin + tree.root.nearRange + 2 * STEP;
  const box = squareAround(cells.x[place], cells.y[place], reach);
  for (let node = firstLeaf(box); node !== NO_NODE; node = nextLeaf(node, box)) {
    const leaf = leafAt(node.leaf);
    freeFromJam(leaf, leaf.jammed);
    leaf.isAwake = true;
    setForeseen(leaf, false);
    leaf.isListed = false;
    leaf.coasting = 0;
    leaf.keepingColour = 0;
  }
}

export function hasSpareLeaf(): bool {
  return world.leafCount < world.leafCapacity;
}

function addLeaf(beside: Node, box: Box): Leaf {
  const node = addLeafBeside(beside, world.leafCount++, box);
  leafAt(beside.low.leaf).node = beside.low;
  const leaf = openLeaf(node);
  leaf.occupied = 0;
  forgetForecast(leaf);
  leaf.moved = 0;
  leaf.recoloured = 0;
  for (let lane = 0; lane < LEAF_SIZE; lane++) {
    emptyPlace(leaf.firstPlace + lane);
    forgetBlockers(leaf.firstPlace + lane);
    setErraticPath(leaf, lane, 0);
  }
  return leaf;
}

/** An edited cell has not moved, and the forecast assumes nothing of it. */
function settleIn(leaf: Leaf, lane: i32): void {
  const place = leaf.firstPlace + lane;
  cells.from[place] = alongOf(place);
  const otherLanes = leaf.colours & ~(0x01010101 << lane);
  leaf.colours = otherLanes | (1 << (8 * i32(cells.colour[place]) + lane));
  leaf.steady &= ~bitOf(lane);
  leaf.erratic |= bitOf(lane);
  describeForForecast(leaf);
  const range = cells.range[place];
  if (range <= world.nearRange) tree.root.nearRange = max(tree.root.nearRange, f32(range));
}

function bitOf(lane: i32): u8 {
  return u8(1) << u8(lane);
}
