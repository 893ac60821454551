/**
 * Fits the tree's boxes to where the cells are now, plus a skin. The boxes then stay as they are
 * until some cell has drifted further than that.
 */
import { STEP } from '#shared/cells/constants.ts';
import { forgetForecast, noteIfForeseen } from './forecast/forecast';
import { jammedLanes } from './forecast/jams';
import { Leaf } from './leaf';
import { cells, leafAt, world } from './memory-map';
import { nearSightedLanes } from './neighbour-lists';
import { describeForForecast, isRestless, quantaIn, skinQuanta } from './paths';
import { lanesAsVector, quantiseLeaf } from './quantise';
import { forwardX, forwardY } from './rules';
import { newlyColouredLanes } from './sleep';
import { Box, boxAround, emptyBox, longerSide, maxX, maxY, minX, minY, union } from './tree/box';
import { keptBox } from './tree/brute-force';
import { LEAF_SIZE, Node } from './tree/node';

/** Fits a subtree, trusting the boxes that are already at `fittedDepth`. */
export function refit(node: Node, fittedDepth: i32): void {
  if (node.depth === fittedDepth) return;
  if (node.isLeaf) {
    refitLeaf(leafAt(node.leaf));
  } else {
    refit(node.low, fittedDepth);
    refit(node.high, fittedDepth);
    node.box = union(node.low.box, node.high.box);
    node.nearRange = max(node.low.nearRange, node.high.nearRange);
  }
}

function refitLeaf(leaf: Leaf): void {
  leaf.node.box = keptBox(leaf.occupied === 0 ? emptyBox() : boxOfDiscs(leaf, world.skin));
  leaf.node.nearRange = f32(longestNearRange(leaf));
  leaf.isNearWall = isNearWall(leaf.node.box);
  quantiseLeaf(leaf);

  leaf.isListed = false;
  if (!world.keepsProofs) forgetForecast(leaf);
  // Only for the near-sighted is a proof taken back when a cell in view turns.
  if (leaf.keepingColour !== 0) leaf.keepingColour &= u8(nearSightedLanes(leaf));
  setPaths(leaf);
  noteIfForeseen(leaf);
}

/** Gives a leaf's cells their paths. It keeps earlier assumptions, since live proofs may rest on them. */
function setPaths(leaf: Leaf): void {
  const paths = leaf.paths;
  if (world.horizon > 0) {
    const turned = newlyColouredLanes(leaf);
    if (!isRestless(turned)) leaf.erratic = 0;
    leaf.steady |= u8(leaf.steppedFully & leaf.occupied & ~(turned | leaf.erratic));
    leaf.jammed |= u8(jammedLanes(leaf));
    describeForForecast(leaf);
  }

  const isErratic = lanesAsVector(leaf.erratic);
  const halfWay = i16x8.splat(i16(quantaIn(f64(world.horizon) / 2)));
  const length = v128.andnot(halfWay, lanesAsVector(leaf.jammed | leaf.erratic));
  const colours = v128.load8x8_u(cells.colour.addressOf(leaf.firstPlace));
  const runX = i16x8.mul(length, forwardX(colours));
  const runY = i16x8.mul(length, forwardY(colours));
  const anyWay = v128.and(i16x8.splat(i16(skinQuanta())), isErratic);
  paths.x = i16x8.add(leaf.x, runX);
  paths.y = i16x8.add(leaf.y, runY);
  paths.runX = v128.or(runX, anyWay);
  paths.runY = v128.or(runY, anyWay);
}

export function isNearWall(box: Box): bool {
  const toFarWalls = min(world.width - maxX(box), world.height - maxY(box));
  return min(min(minX(box), minY(box)), toFarWalls) < 2 * STEP;
}

function longestNearRange(leaf: Leaf): f64 {
  const limit = f64x2.splat(world.nearRange);
  let longest = f64x2.splat(0);
  for (let lane = 0; lane < LEAF_SIZE; lane += 2) {
    const ranges = cells.range.vectorAt(leaf.firstPlace + lane);
    longest = f64x2.pmax(longest, v128.and(ranges, f64x2.le(ranges, limit)));
  }
  return max(f64x2.extract_lane(longest, 0), f64x2.extract_lane(longest, 1));
}

/** Empty places hold NaN, which `pmin` and `pmax` pass over. */
function boxOfDiscs(leaf: Leaf, skin: f64): Box {
  let least = f64x2.splat(Infinity);
  let most = f64x2.splat(-Infinity);
  for (let place = leaf.firstPlace; place < leaf.firstPlace + LEAF_SIZE; place++) {
    const centre = f64x2(cells.x[place], cells.y[place]);
    const reach = f64x2.splat(cells.radius[place] + skin);
    least = f64x2.pmin(least, f64x2.sub(centre, reach));
    most = f64x2.pmax(most, f64x2.add(centre, reach));
  }
  return boxAround(
    f64x2.extract_lane(least, 0),
    f64x2.extract_lane(least, 1),
    f64x2.extract_lane(most, 0),
    f64x2.extract_lane(most, 1),
  );
}

/** The longer side of the box around a leaf's discs; 0 if it has none. */
export function leafExtent(number: i32): f64 {
  const extent = longerSide(boxOfDiscs(leafAt(number), 0));
  return extent > 0 ? extent : 0;
}
