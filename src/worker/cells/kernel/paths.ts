/**
 * Where each cell may be until the next refit, which is what a forecast is made from.
 *
 * Without a forecast, every cell is erratic. With one, a cell is expected to go on as it did in the
 * last tick, and `forecast/revoke.ts` deals with any that does not.
 *
 *   erratic    It may go anywhere within the skin, in any colour.
 *   jammed     It stays where it is.
 *   steady     It takes a full step in every tick.
 *   the rest   It keeps its heading, at any pace.
 *
 * A path is kept in quanta, as its middle and the run from there to its end.
 */
import { STEP } from '#shared/cells/constants.ts';
import { Leaf, Paths } from './leaf';
import { cells, world } from './memory-map';
import { distances, lanesAsVector, quantise, quantiseEight, spreadPath } from './quantise';
import { axisOf, signOf } from './rules';
import { Box, height, maxX, maxY, minX, minY, width } from './tree/box';

/** Where more of a leaf's cells change colour at once, they are likely to go on doing so. */
const MOST_CALM_TURNS = 2;

/** At least as many quanta as a cell can go in this many ticks. */
export function quantaIn(ticks: f64): i32 {
  return i32(ceil(ticks * STEP * world.quantaPerUnit));
}

export function skinQuanta(): i32 {
  return i32(ceil(world.skin * world.quantaPerUnit));
}

export function isRestless(turnedLanes: i32): bool {
  return popcnt(turnedLanes) > MOST_CALM_TURNS;
}

/** Call it again when a cell's colour, size or steadiness has changed. */
export function describeForForecast(leaf: Leaf): void {
  const paths = leaf.paths;
  const radii = cells.radius.addressOf(leaf.firstPlace);
  const root = f64x2.splat(Math.SQRT2);
  paths.outerRadius = leaf.outerRadius;
  paths.innerRadius = leaf.innerRadius;
  paths.slantRadius = quantiseEight(
    f64x2.mul(root, v128.load(radii)),
    f64x2.mul(root, v128.load(radii, 16)),
    f64x2.mul(root, v128.load(radii, 32)),
    f64x2.mul(root, v128.load(radii, 48)),
  );
  paths.colour = v128.load8x8_u(cells.colour.addressOf(leaf.firstPlace));
  paths.isSteady = lanesAsVector(leaf.steady);
}

/** Gives one cell a path from where it is, along its heading, for the rest of the forecast. */
export function setStraightPath(leaf: Leaf, lane: i32): void {
  const place = leaf.firstPlace + lane;
  const colour = i32(cells.colour[place]);
  const run = signOf(colour) * quantaIn(f64(world.ticksLeft) / 2);
  const runY = run * axisOf(colour);
  const runX = run - runY;
  setPath(leaf, lane, quantise(cells.x[place]) + runX, quantise(cells.y[place]) + runY, runX, runY);
}

export function setErraticPath(leaf: Leaf, lane: i32, run: i32): void {
  const place = leaf.firstPlace + lane;
  setPath(leaf, lane, quantise(cells.x[place]), quantise(cells.y[place]), run, run);
}

function setPath(leaf: Leaf, lane: i32, x: i32, y: i32, runX: i32, runY: i32): void {
  const lanes = changetype<usize>(leaf.paths) + usize(lane) * sizeof<u16>();
  store<u16>(lanes, x, offsetof<Paths>('x'));
  store<u16>(lanes, y, offsetof<Paths>('y'));
  store<u16>(lanes, runX, offsetof<Paths>('runX'));
  store<u16>(lanes, runY, offsetof<Paths>('runY'));
}

/** Without a forecast: whether any cell may have drifted by more than the skin. */
export function hasLeftSkin(leaf: Leaf): bool {
  const drift = i16x8.max_s(distances(leaf.x, leaf.paths.x), distances(leaf.y, leaf.paths.y));
  const isOut = i16x8.gt_s(drift, i16x8.splat(i16(quantise(world.skin) - 2)));
  return (i16x8.bitmask(isOut) & leaf.occupied) !== 0;
}

/** How near, on the further axis, each of the `own` centres can come to one of `others`. */
export function closestApproach(own: Paths, others: Paths, lane: i32): v128 {
  const dx = distances(own.x, spreadPath(others, offsetof<Paths>('x'), lane));
  const dy = distances(own.y, spreadPath(others, offsetof<Paths>('y'), lane));
  const playX = i16x8.add(
    i16x8.abs(own.runX),
    i16x8.abs(spreadPath(others, offsetof<Paths>('runX'), lane)),
  );
  const playY = i16x8.add(
    i16x8.abs(own.runY),
    i16x8.abs(spreadPath(others, offsetof<Paths>('runY'), lane)),
  );
  return i16x8.max_u(i16x8.sub_sat_u(dx, playX), i16x8.sub_sat_u(dy, playY));
}

/** A box in quanta, for `lanesThatMayEnter`: its centre, and then half of each side. */
export function coarseBox(box: Box): v128 {
  return i32x4(
    quantise((minX(box) + maxX(box)) / 2),
    quantise((minY(box) + maxY(box)) / 2),
    quantise(width(box) / 2),
    quantise(height(box) / 2),
  );
}

/** The cells of a leaf whose discs may meet a coarse box. */
export function lanesThatMayEnter(leaf: Leaf, box: v128): i32 {
  const paths = leaf.paths;
  const awayX = distances(paths.x, i16x8.splat(i16(i32x4.extract_lane(box, 0))));
  const awayY = distances(paths.y, i16x8.splat(i16(i32x4.extract_lane(box, 1))));
  const reachX = i16x8.add(i16x8.abs(paths.runX), i16x8.splat(i16(i32x4.extract_lane(box, 2))));
  const reachY = i16x8.add(i16x8.abs(paths.runY), i16x8.splat(i16(i32x4.extract_lane(box, 3))));
  const beyond = i16x8.max_u(i16x8.sub_sat_u(awayX, reachX), i16x8.sub_sat_u(awayY, reachY));
  return i16x8.bitmask(i16x8.le_u(beyond, leaf.outerRadius)) & leaf.occupied;
}
