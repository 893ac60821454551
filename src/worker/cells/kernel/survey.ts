/** Questions about the world as it stands. Lists come back in the first thread's scratch. */
import { EPSILON } from '#shared/cells/constants.ts';
import { REGION_NUMBERS } from '#shared/cells/frame-constants.ts';
import { Leaf } from './leaf';
import { SPARE_SCRATCH_WORDS, cells, leafAt, listOf, scratchOf, tree, world } from './memory-map';
import { distances, isWithin, spreadLane } from './quantise';
import { overlaps } from './rules';
import { boxAround, longerSide, maxX, maxY, meets, minX, minY, squareAround } from './tree/box';
import { Column } from './tree/column';
import { LEAF_SIZE, NO_NODE } from './tree/node';
import { firstLeaf, nextLeaf } from './tree/walk';

/** Lists the places in the tree whose discs may meet a box, and returns how many. */
export function listPlacesNear(left: f64, bottom: f64, right: f64, top: f64): i32 {
  const box = boxAround(left, bottom, right, top);
  const found = changetype<Column<i32>>(scratchOf(0));
  let count = 0;
  for (let node = firstLeaf(box); node !== NO_NODE; node = nextLeaf(node, box)) {
    for (let lane = 0; lane < LEAF_SIZE; lane++) found[count++] = node.leaf * LEAF_SIZE + lane;
  }
  return count;
}

/** The scratch of the smallest world has room for this many. */
export const MOST_REGIONS = SPARE_SCRATCH_WORDS / REGION_NUMBERS;

/** Lists up to `MOST_REGIONS` regions of the index that meet a box, and returns how many. */
export function listRegions(left: f64, bottom: f64, right: f64, top: f64, minSize: f64): i32 {
  const box = boxAround(left, bottom, right, top);
  const found = changetype<Column<f32>>(scratchOf(0));
  let count = 0;
  let node = tree.root;
  while (node !== NO_NODE && count < MOST_REGIONS) {
    const isWanted = meets(node.region, box) && longerSide(node.region) >= minSize;
    if (isWanted) {
      const at = REGION_NUMBERS * count++;
      found[at] = f32(minX(node.region));
      found[at + 1] = f32(minY(node.region));
      found[at + 2] = f32(maxX(node.region));
      found[at + 3] = f32(maxY(node.region));
      found[at + 4] = f32(node.depth);
    }
    node = isWanted && !node.isLeaf ? node.low : node.skip;
  }
  return count;
}

export function countColour(colour: i32, places: i32): i32 {
  let count = 0;
  let place = 0;
  for (; place + 16 <= places; place += 16) {
    const colours = cells.colour.vectorAt(place);
    count += popcnt(i8x16.bitmask(i8x16.eq(colours, i8x16.splat(i8(colour)))));
  }
  for (; place < places; place++) count += i32(i32(cells.colour[place]) === colour);
  return count;
}

/** How many cells the last tick gave another colour, or else how many it moved. */
export function countChanged(inColour: bool): i32 {
  let count = 0;
  for (let number = 0; number < world.leafCount; number++) {
    count += popcnt<i32>(inColour ? leafAt(number).recoloured : leafAt(number).moved);
  }
  return count;
}

/** The leaf must have been listed. */
export function markOverlapping(leaf: Leaf): void {
  let overlapping = 0;
  for (let lanes = i32(leaf.occupied); lanes !== 0; lanes &= lanes - 1) {
    const lane = ctz(lanes);
    const found =
      listOf(leaf).length > 0 ? overlapsListed(leaf, lane) : overlapsInTree(leaf.firstPlace + lane);
    overlapping |= i32(found) << lane;
  }
  leaf.overlapping = u8(overlapping);
}

function overlapsListed(leaf: Leaf, lane: i32): bool {
  const x = spreadLane(leaf, offsetof<Leaf>('x'), lane);
  const y = spreadLane(leaf, offsetof<Leaf>('y'), lane);
  const radius = spreadLane(leaf, offsetof<Leaf>('outerRadius'), lane);
  const list = listOf(leaf);
  for (let i = 0; i < i32(list.touching); i++) {
    const other = list.leaf(i);
    const distance = i16x8.max_u(distances(other.x, x), distances(other.y, y));
    const near = i16x8.bitmask(isWithin(distance, other.outerRadius, radius));
    if (overlapsAny(leaf.firstPlace + lane, other, near)) return true;
  }
  return false;
}

function overlapsInTree(place: i32): bool {
  const box = squareAround(cells.x[place], cells.y[place], cells.radius[place]);
  for (let node = firstLeaf(box); node !== NO_NODE; node = nextLeaf(node, box)) {
    if (overlapsAny(place, leafAt(node.leaf), 0xff)) return true;
  }
  return false;
}

function overlapsAny(place: i32, leaf: Leaf, lanes: i32): bool {
  for (; lanes !== 0; lanes &= lanes - 1) {
    const other = leaf.firstPlace + ctz(lanes);
    if (other === place) continue;
    const reach = cells.radius[place] + cells.radius[other];
    if (overlaps(cells.x[other] - cells.x[place], cells.y[other] - cells.y[place], reach))
      return true;
  }
  return false;
}

/** Lists the ids that `markOverlapping` marked, in no particular order. */
export function listOverlapping(): i32 {
  const found = changetype<Column<i32>>(scratchOf(0));
  let count = 0;
  for (let number = 0; number < world.leafCount; number++) {
    const leaf = leafAt(number);
    for (let lanes = i32(leaf.overlapping); lanes !== 0; lanes &= lanes - 1) {
      found[count++] = cells.id[leaf.firstPlace + ctz(lanes)];
    }
  }
  return count;
}

/** Lists the ids of the cells that cross a wall, in no particular order. */
export function listOutside(): i32 {
  const found = changetype<Column<i32>>(scratchOf(0));
  let count = 0;
  for (let place = 0; place < world.leafCount * LEAF_SIZE; place++) {
    const radius = cells.radius[place];
    if (
      crossesWalls(cells.x[place], radius, world.width) ||
      crossesWalls(cells.y[place], radius, world.height)
    ) {
      found[count++] = cells.id[place];
    }
  }
  return count;
}

function crossesWalls(centre: f64, radius: f64, size: f64): bool {
  return centre - radius < -EPSILON || centre + radius > size + EPSILON;
}
