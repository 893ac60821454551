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
 * A course is kept in quanta, as its middle and the run from there to its end.
 */
import { STEP } from '#shared/cells/constants.ts';
import { jammedLanes } from './forecast/jams';
import { Courses, Leaf } from './leaf';
import { cells, world } from './memory-map';
import { distances, lanesAsVector, quantise, quantiseEight, spreadCourse } from './quantise';
import { axisOf, forwardX, forwardY, signOf } from './rules';
import { newlyColouredLanes } from './sleep';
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

/** It never assumes less of a cell than is assumed already, since proofs that stand may rest on that. */
export function setCourses(leaf: Leaf): void {
  const courses = leaf.courses;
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
  const colours = v128.load8x8_u(cells.colour.addressOf(leaf.firstSlot));
  const runX = i16x8.mul(length, forwardX(colours));
  const runY = i16x8.mul(length, forwardY(colours));
  const anyWay = v128.and(i16x8.splat(i16(skinQuanta())), isErratic);
  courses.x = i16x8.add(leaf.x, runX);
  courses.y = i16x8.add(leaf.y, runY);
  courses.runX = v128.or(runX, anyWay);
  courses.runY = v128.or(runY, anyWay);
}

/** Call it again when a cell's colour, size or steadiness has changed. */
export function describeForForecast(leaf: Leaf): void {
  const courses = leaf.courses;
  const radii = cells.radius.addressOf(leaf.firstSlot);
  const root = f64x2.splat(Math.SQRT2);
  courses.outerRadius = leaf.outerRadius;
  courses.innerRadius = leaf.innerRadius;
  courses.slantRadius = quantiseEight(
    f64x2.mul(root, v128.load(radii)),
    f64x2.mul(root, v128.load(radii, 16)),
    f64x2.mul(root, v128.load(radii, 32)),
    f64x2.mul(root, v128.load(radii, 48)),
  );
  courses.colour = v128.load8x8_u(cells.colour.addressOf(leaf.firstSlot));
  courses.isSteady = lanesAsVector(leaf.steady);
}

/** Gives one cell a course from where it is, along its heading, for the rest of the forecast. */
export function setStraightCourse(leaf: Leaf, lane: i32): void {
  const slot = leaf.firstSlot + lane;
  const colour = i32(cells.colour[slot]);
  const run = signOf(colour) * quantaIn(f64(world.ticksLeft) / 2);
  const runY = run * axisOf(colour);
  const runX = run - runY;
  setCourse(leaf, lane, quantise(cells.x[slot]) + runX, quantise(cells.y[slot]) + runY, runX, runY);
}

export function setErraticCourse(leaf: Leaf, lane: i32, run: i32): void {
  const slot = leaf.firstSlot + lane;
  setCourse(leaf, lane, quantise(cells.x[slot]), quantise(cells.y[slot]), run, run);
}

function setCourse(leaf: Leaf, lane: i32, x: i32, y: i32, runX: i32, runY: i32): void {
  const lanes = changetype<usize>(leaf.courses) + usize(lane) * sizeof<u16>();
  store<u16>(lanes, x, offsetof<Courses>('x'));
  store<u16>(lanes, y, offsetof<Courses>('y'));
  store<u16>(lanes, runX, offsetof<Courses>('runX'));
  store<u16>(lanes, runY, offsetof<Courses>('runY'));
}

/** Without a forecast: whether any cell may have drifted by more than the skin. */
export function hasLeftSkin(leaf: Leaf): bool {
  const drift = i16x8.max_s(distances(leaf.x, leaf.courses.x), distances(leaf.y, leaf.courses.y));
  const isOut = i16x8.gt_s(drift, i16x8.splat(i16(quantise(world.skin) - 2)));
  return (i16x8.bitmask(isOut) & leaf.occupied) !== 0;
}

/** How near, on the further axis, each of the `own` centres can come to one of `others`. */
export function closestApproach(own: Courses, others: Courses, lane: i32): v128 {
  const dx = distances(own.x, spreadCourse(others, offsetof<Courses>('x'), lane));
  const dy = distances(own.y, spreadCourse(others, offsetof<Courses>('y'), lane));
  const playX = i16x8.add(
    i16x8.abs(own.runX),
    i16x8.abs(spreadCourse(others, offsetof<Courses>('runX'), lane)),
  );
  const playY = i16x8.add(
    i16x8.abs(own.runY),
    i16x8.abs(spreadCourse(others, offsetof<Courses>('runY'), lane)),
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
  const courses = leaf.courses;
  const awayX = distances(courses.x, i16x8.splat(i16(i32x4.extract_lane(box, 0))));
  const awayY = distances(courses.y, i16x8.splat(i16(i32x4.extract_lane(box, 1))));
  const reachX = i16x8.add(i16x8.abs(courses.runX), i16x8.splat(i16(i32x4.extract_lane(box, 2))));
  const reachY = i16x8.add(i16x8.abs(courses.runY), i16x8.splat(i16(i32x4.extract_lane(box, 3))));
  const beyond = i16x8.max_u(i16x8.sub_sat_u(awayX, reachX), i16x8.sub_sat_u(awayY, reachY));
  return i16x8.bitmask(i16x8.le_u(beyond, leaf.outerRadius)) & leaf.occupied;
}
