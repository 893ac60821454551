/**
 * When a cell turns or slows down, this withdraws the proofs of the cells that it may now meet. That
 * is soon enough, because a proof allows for the tick in which a cell first falls short, and a cell
 * turns only between ticks. Those cells are planned as usual until the next forecast, so a world in
 * which many cells stop or turn gains less.
 *
 * Tasks write to any leaf here. Masks change one way only, and atomically. A path that is being
 * rewritten may be misread, but its cell loses its proofs in any case.
 */
import { STEP } from '#shared/cells/constants.ts';
import {
  closestApproach,
  describeForForecast,
  isRestless,
  quantaIn,
  setErraticPath,
  setStraightPath,
} from '../paths';
import { Leaf } from '../leaf';
import { cells, leafAt, listOf, setForeseen, tree, world } from '../memory-map';
import { DOUBT_QUANTA, MAX_LEAF_QUANTA, isWithin, quantise } from '../quantise';
import { Box, squareAround } from '../tree/box';
import { NO_NODE } from '../tree/node';
import { firstLeaf, nextLeaf } from '../tree/walk';
import { lanesHeldBy } from './jams';

export function revokeForVeered(leaf: Leaf): void {
  const turned = leaf.recoloured & ~i32(leaf.erratic);
  const slowed = leaf.steady & ~i32(leaf.steppedFully) & ~turned;
  if ((turned | slowed) === 0) return;

  leaf.steady &= u8(~(turned | slowed));
  describeForForecast(leaf);
  if (isRestless(turned)) leaf.erratic |= u8(turned);
  for (let lanes = slowed; lanes !== 0; lanes &= lanes - 1) revokeForSlowed(leaf, ctz(lanes));
  for (let lanes = turned; lanes !== 0; lanes &= lanes - 1) revokeForTurned(leaf, ctz(lanes));
}

/** The cell is still on its path, which is all that colours rest on. */
function revokeForSlowed(leaf: Leaf, lane: i32): void {
  const place = leaf.firstPlace + lane;
  const radius = outerRadiusOf(place);
  // It did not coast, so its leaf was listed for this tick.
  const list = listOf(leaf);
  if (list.length > 0) {
    for (let i = 0; i < i32(list.touching); i++) stopCoastingNear(list.leaf(i), leaf, lane, radius);
    return;
  }
  const box = boxInReach(place, 0);
  for (let node = firstLeaf(box); node !== NO_NODE; node = nextLeaf(node, box)) {
    stopCoastingNear(leafAt(node.leaf), leaf, lane, radius);
  }
}

function revokeForTurned(leaf: Leaf, lane: i32): void {
  const wasJammed = takeOutOfJam(leaf, lane);
  changePath(leaf, lane, wasJammed);
}

/** Frees some of a leaf's cells from their jam, and then those that they held. */
export function freeFromJam(leaf: Leaf, lanes: i32): void {
  for (; lanes !== 0; lanes &= lanes - 1) {
    if (takeOutOfJam(leaf, ctz(lanes))) changePath(leaf, ctz(lanes), true);
  }
}

function takeOutOfJam(leaf: Leaf, lane: i32): bool {
  const bit = u8(1) << u8(lane);
  return (atomic.and<u8>(changetype<usize>(leaf) + offsetof<Leaf>('jammed'), ~bit) & bit) !== 0;
}

function changePath(leaf: Leaf, lane: i32, wasJammed: bool): void {
  if (((i32(leaf.erratic) >> lane) & 1) !== 0)
    setErraticPath(leaf, lane, quantaIn(world.ticksLeft));
  else setStraightPath(leaf, lane);

  const place = leaf.firstPlace + lane;
  const radius = outerRadiusOf(place);
  const box = boxInReach(place, tree.root.nearRange);
  for (let node = firstLeaf(box); node !== NO_NODE; node = nextLeaf(node, box)) {
    const other = leafAt(node.leaf);
    stopCoastingNear(other, leaf, lane, radius);
    const approach = closestApproach(other.paths, leaf.paths, lane);
    const maySee = i16x8.bitmask(isWithin(approach, radius, other.range));
    keepOnly(other, offsetof<Leaf>('keepingColour'), ~maySee);
    if (wasJammed) freeFromJam(other, lanesHeldBy(other, place));
  }
}

/** For the cells of `other` that may touch one cell of `leaf`. */
function stopCoastingNear(other: Leaf, leaf: Leaf, lane: i32, radius: v128): void {
  const approach = closestApproach(other.paths, leaf.paths, lane);
  const mayTouch = i16x8.bitmask(isWithin(approach, radius, other.outerRadius));
  keepOnly(other, offsetof<Leaf>('coasting'), ~mayTouch);
}

function boxInReach(place: i32, range: f64): Box {
  const reach = cells.radius[place] + world.ticksLeft * STEP + range;
  return squareAround(cells.x[place], cells.y[place], reach);
}

/** The leaf's own copy is blank if another of its cells has made it too wide. A giant's reaches all. */
function outerRadiusOf(place: i32): v128 {
  const radius = cells.radius[place];
  const isGiant = radius * world.quantaPerUnit > MAX_LEAF_QUANTA;
  return i16x8.splat(isGiant ? -1 : i16(quantise(radius) + DOUBT_QUANTA));
}

function keepOnly(leaf: Leaf, mask: usize, lanes: i32): void {
  const address = changetype<usize>(leaf) + mask;
  if ((load<u8>(address) & ~lanes) === 0) return;
  atomic.and<u8>(address, u8(lanes));
  setForeseen(leaf, false);
}
