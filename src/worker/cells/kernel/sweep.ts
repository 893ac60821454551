/**
 * Sweeps one cell along its path, to find how far it may go and whom that depends on.
 *
 * Cells move in id order. So a later cell is met where it stood as the tick began, and an earlier one
 * where its own move ends. That is not known while planning, and may not be known yet while
 * committing; the sweep then notes the cell as awaited.
 */
import { COLOUR_COUNT, EPSILON, STEP } from '#shared/cells/constants.ts';
import { Leaf, MAX_NEIGHBOURS } from './leaf';
import {
  SPARE_SCRATCH_WORDS,
  cells,
  coordinates,
  laneOf,
  leafAt,
  leafOf,
  world,
} from './memory-map';
import { coarseCoordinates, coarseRadii, distances, isWithin, spread } from './quantise';
import { axisOf, destination, gapToContact, gapToWall, positivePart, signOf } from './rules';
import { SLACK, squareAround } from './tree/box';
import { Column } from './tree/column';
import { ALL_LANES, LEAF_SIZE, NO_NODE } from './tree/node';
import { firstLeaf, nextLeaf } from './tree/walk';

/** Besides slots, the values of `cells.blockers` and `cells.awaits`. */
export const NOBODY = -1;
export const WALL = -2;
export const SEVERAL = -3;

/** Added to the slot of a blocker that moves before the cell that it blocks. */
export const EARLIER = 1 << 30;

/** The results of this thread's last sweep. */
export let travel: f64 = 0;
export let blocker = NOBODY;
export let awaited = NOBODY;

/** While committing, the cells that this thread has to settle, the most urgent last. */
let agenda = changetype<Column<i32>>(0);
let agendaLength = 0;

/** For each leaf with cells near the path being swept: its number, and in the low byte, their lanes. */
let obstacles = changetype<Column<i32>>(0);

export function useScratch(address: usize): void {
  obstacles = changetype<Column<i32>>(address);
  agenda = changetype<Column<i32>>(obstacles.addressOf(MAX_NEIGHBOURS));
  agendaLength = 0;
}

export function addToAgenda(slot: i32): void {
  agenda[agendaLength++] = slot;
}

/** The most urgent cell that is not yet settled, or `NOBODY`. */
export function nextOnAgenda(): i32 {
  while (agendaLength > 0 && isSettled(agenda[agendaLength - 1])) agendaLength--;
  return agendaLength > 0 ? agenda[agendaLength - 1] : NOBODY;
}

export function waitsFor(slot: i32): i32 {
  return atomic.load<i32>(cells.awaits.addressOf(slot));
}

export function isSettled(slot: i32): bool {
  return waitsFor(slot) === NOBODY;
}

export function destinationOf(slot: i32): f64 {
  // A coasting cell is not planned.
  if (((i32(leafOf(slot).coasting) >> laneOf(slot)) & 1) !== 0) return destinationAfter(slot, STEP);
  return reinterpret<f64>(atomic.load<i64>(cells.to.addressOf(slot)));
}

export function blockerOf(slot: i32): i32 {
  return cells.blockers[COLOUR_COUNT * slot + cells.colour[slot]];
}

export function setBlocker(slot: i32, heldBy: i32): void {
  cells.blockers[COLOUR_COUNT * slot + cells.colour[slot]] = heldBy;
}

export function alongOf(slot: i32): f64 {
  return coordinates(axisOf(cells.colour[slot]))[slot];
}

export function destinationAfter(slot: i32, distance: f64): f64 {
  return destination(alongOf(slot), signOf(cells.colour[slot]), distance);
}

/** How far ahead of a cell another is, before either has moved. */
function aheadOf(slot: i32, other: i32): f64 {
  const colour = i32(cells.colour[slot]);
  const along = coordinates(axisOf(colour));
  return (along[other] - along[slot]) * signOf(colour);
}

/** How far to one side or the other. */
function asideOf(slot: i32, other: i32): f64 {
  const across = coordinates(axisOf(cells.colour[slot]) ^ 1);
  return across[other] - across[slot];
}

function reachOf(slot: i32, other: i32): f64 {
  return cells.radius[slot] + cells.radius[other];
}

export function gapToUnmoved(slot: i32, other: i32): f64 {
  return gapToContact(aheadOf(slot, other), abs(asideOf(slot, other)), reachOf(slot, other));
}

export function gapToSettled(slot: i32, other: i32): f64 {
  const colour = i32(cells.colour[slot]);
  const axis = axisOf(colour);
  const moved = destinationOf(other);
  if (axisOf(cells.colour[other]) === axis) {
    const ahead = (moved - coordinates(axis)[slot]) * signOf(colour);
    return gapToContact(ahead, abs(asideOf(slot, other)), reachOf(slot, other));
  }
  const side = abs(moved - coordinates(axis ^ 1)[slot]);
  return gapToContact(aheadOf(slot, other), side, reachOf(slot, other));
}

/** Whether an earlier cell could shorten a cell's move, wherever in its own step it stops. */
function couldInterfere(slot: i32, other: i32): bool {
  const mine = i32(cells.colour[slot]);
  const theirs = i32(cells.colour[other]);
  const reach = reachOf(slot, other);
  let ahead = aheadOf(slot, other) - STEP;
  let side = asideOf(slot, other);
  if (axisOf(mine) === axisOf(theirs)) {
    if (abs(side) >= reach - EPSILON) return false;
    ahead -= STEP * i32(mine !== theirs);
  } else {
    side = positivePart(abs(side + (STEP / 2) * signOf(theirs)) - STEP / 2);
  }
  ahead = positivePart(ahead);
  return ahead * ahead + side * side <= (reach + SLACK) * (reach + SLACK);
}

function shortenTravel(gap: f64, by: i32): void {
  if (gap < travel) {
    travel = gap;
    blocker = by;
  }
}

function considerObstacle(slot: i32, other: i32, isCommit: bool): void {
  if (cells.id[other] > cells.id[slot]) {
    shortenTravel(gapToUnmoved(slot, other), other);
  } else if (!couldInterfere(slot, other)) {
    return;
  } else if (!isCommit) {
    awaited = awaited === NOBODY || awaited === other ? other : SEVERAL;
  } else if (isSettled(other)) {
    shortenTravel(gapToSettled(slot, other), other + EARLIER);
  } else {
    // A sweep's first entry has a lower id than the cell swept, so these never outnumber the slots.
    // Further entries only save sweeping again, and are left out when the spare room is used up.
    if (awaited === NOBODY || agendaLength < SPARE_SCRATCH_WORDS / 2) addToAgenda(other);
    awaited = other;
  }
}

export function sweep(slot: i32, isCommit: bool): void {
  travel = STEP;
  blocker = NOBODY;
  awaited = NOBODY;

  const leaf = leafOf(slot);
  if (leaf.isNearWall)
    shortenTravel(gapToWall(cells.colour[slot], alongOf(slot), cells.radius[slot]), WALL);
  if (leaf.listLength > 0) sweepList(slot, leaf, isCommit);
  else sweepTree(slot, isCommit);
}

function sweepList(slot: i32, leaf: Leaf, isCommit: bool): void {
  const found = findObstacles(leaf, laneOf(slot), cells.colour[slot]);
  for (let i = 0; i < found; i++) {
    const firstSlot = (obstacles[i] >>> LEAF_SIZE) << ctz(LEAF_SIZE);
    for (let lanes = obstacles[i] & ALL_LANES; lanes !== 0; lanes &= lanes - 1) {
      considerObstacle(slot, firstSlot + ctz(lanes), isCommit);
    }
  }
}

/**
 * Fills `obstacles` with the listed cells that are near one's path, and returns how many leaves they
 * are in. The loop has no call and no branch, so that it keeps its vectors in registers.
 */
function findObstacles(leaf: Leaf, lane: i32, colour: i32): i32 {
  let entries = leaf.list.inTouch[lane];
  if (entries === 0) return 0;
  const axis = axisOf(colour);
  const sign = signOf(colour);
  const step = world.stepQuanta;

  // Measured from a step behind the cell, whatever could get in its way is ahead, and within reach.
  const start = i16x8.splat(i16(coarseCoordinates(leaf, axis)[lane] - sign * step));
  const across = spread(coarseCoordinates(leaf, axis ^ 1), lane);
  const reach = i16x8.splat(i16(coarseRadii(leaf)[lane] + 3 * step));
  const forward = i16x8.splat(i16(sign));
  const sideAllowance = i16x8.splat(i16(2 * step));

  const leaves = leaf.list.leaves;
  const results = obstacles;
  let found = 0;
  // If the leaf's own entry is there, it comes first.
  let itself = i32(entries & 1) << lane;
  do {
    const other = leaves[ctz(entries)];
    const otherAlong = coarseCoordinates(other, axis).vectorAt(0);
    const otherAcross = coarseCoordinates(other, axis ^ 1).vectorAt(0);
    const ahead = i16x8.mul(i16x8.sub(otherAlong, start), forward);
    const side = i16x8.add_sat_u(distances(otherAcross, across), sideAllowance);
    const near = i16x8.bitmask(isWithin(i16x8.max_u(ahead, side), other.outerRadius, reach));
    const lanes = near & other.occupied & ~itself;
    results[found] = (other.firstSlot << (LEAF_SIZE - ctz(LEAF_SIZE))) | lanes;
    found += i32(lanes !== 0);
    itself = 0;
    entries &= entries - 1;
  } while (entries !== 0);
  return found;
}

function sweepTree(slot: i32, isCommit: bool): void {
  // The previous blocker is tried first. If it still blocks, a search through a pile is saved.
  const last = blockerOf(slot);
  if (last >= 0 && cells.id[last & ~EARLIER] >= 0)
    considerObstacle(slot, last & ~EARLIER, isCommit);

  const box = squareAround(cells.x[slot], cells.y[slot], cells.radius[slot] + 2 * STEP);
  for (let node = firstLeaf(box); node !== NO_NODE; node = nextLeaf(node, box)) {
    if (travel <= 0 || awaited === SEVERAL) return;
    const leaf = leafAt(node.leaf);
    for (let lanes = lanesWithinTouch(slot, leaf); lanes !== 0; lanes &= lanes - 1) {
      const other = leaf.firstSlot + ctz(lanes);
      if (other !== slot) considerObstacle(slot, other, isCommit);
    }
  }
}

/** The lanes of a leaf that lie beside the cell's path, give or take a step of their own. */
function lanesWithinTouch(slot: i32, leaf: Leaf): i32 {
  const colour = i32(cells.colour[slot]);
  const along = coordinates(axisOf(colour));
  const across = coordinates(axisOf(colour) ^ 1);
  const middle = f64x2.splat(along[slot] + (STEP / 2) * signOf(colour));
  const line = f64x2.splat(across[slot]);
  const reach = f64x2.splat(cells.radius[slot] + STEP + SLACK);
  let lanes = 0;
  for (let lane = 0; lane < LEAF_SIZE; lane += 2) {
    const pair = leaf.firstSlot + lane;
    const fromMiddle = f64x2.abs(f64x2.sub(along.vectorAt(pair), middle));
    const fromLine = f64x2.abs(f64x2.sub(across.vectorAt(pair), line));
    const distance = f64x2.pmax(f64x2.sub(fromMiddle, f64x2.splat(STEP / 2)), fromLine);
    lanes |=
      i64x2.bitmask(f64x2.le(distance, f64x2.add(cells.radius.vectorAt(pair), reach))) << lane;
  }
  return lanes;
}
