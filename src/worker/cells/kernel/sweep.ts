/**
 * Sweeps one cell along its path, to find how far it may go and whom that depends on.
 *
 * Cells move in id order. So a later cell is met where it stood as the tick began, and an earlier one
 * where its own move ends. That is not known while planning, and may not be known yet while
 * committing; the sweep then notes the cell as awaited.
 */
import { COLOUR_COUNT, EPSILON, STEP } from '#shared/cells/constants.ts';
import { Leaf } from './leaf';
import {
  SPARE_SCRATCH_WORDS,
  cells,
  coordinates,
  laneOf,
  leafAt,
  leafOf,
  listOf,
  placeAt,
} from './memory-map';
import { findEncounters } from './encounters';
import { axisOf, destination, gapToContact, gapToWall, positivePart, signOf } from './rules';
import { NEARBY_BYTES, Nearby } from './scratch';
import { headingOf } from './tables';
import { SLACK, squareAround } from './tree/box';
import { Column } from './tree/column';
import { LEAF_SIZE, NO_NODE } from './tree/node';
import { firstLeaf, nextLeaf } from './tree/walk';

/** Besides places, the values of `cells.blockers` and `cells.awaits`. */
export const NOBODY = -1;
export const WALL = -2;
export const SEVERAL = -3;

/** Added to the place of a blocker that moves before the cell that it blocks. */
export const EARLIER = 1 << 30;

/** The results of this thread's last sweep. */
export let travel: f64 = 0;
export let blocker = NOBODY;
export let awaited = NOBODY;

/** While committing, the cells that this thread has to settle, the most urgent last. */
let agenda = changetype<Column<i32>>(0);
let agendaLength = 0;

let nearby = changetype<Nearby>(0);

export function useScratch(address: usize): void {
  nearby = changetype<Nearby>(address);
  agenda = changetype<Column<i32>>(address + NEARBY_BYTES);
  agendaLength = 0;
}

export function addToAgenda(place: i32): void {
  agenda[agendaLength++] = place;
}

/** The most urgent cell that is not yet settled, or `NOBODY`. */
export function nextOnAgenda(): i32 {
  while (agendaLength > 0 && isSettled(agenda[agendaLength - 1])) agendaLength--;
  return agendaLength > 0 ? agenda[agendaLength - 1] : NOBODY;
}

export function waitsFor(place: i32): i32 {
  return atomic.load<i32>(cells.awaits.addressOf(place));
}

export function isSettled(place: i32): bool {
  return waitsFor(place) === NOBODY;
}

/** A coasting cell is not planned. */
export function isCoasting(place: i32): bool {
  return ((i32(leafOf(place).coasting) >> laneOf(place)) & 1) !== 0;
}

export function destinationOf(place: i32): f64 {
  if (isCoasting(place)) return destinationAfter(place, STEP);
  return reinterpret<f64>(atomic.load<i64>(cells.to.addressOf(place)));
}

function blockerAddress(place: i32): usize {
  return cells.blockers.addressOf(COLOUR_COUNT * place + cells.colour[place]);
}

export function blockerOf(place: i32): i32 {
  return load<i32>(blockerAddress(place));
}

export function setBlocker(place: i32, heldBy: i32): void {
  store<i32>(blockerAddress(place), heldBy);
}

export function alongOf(place: i32): f64 {
  return coordinates(axisOf(cells.colour[place]))[place];
}

export function destinationAfter(place: i32, distance: f64): f64 {
  return destination(alongOf(place), signOf(cells.colour[place]), distance);
}

/** How far ahead of a cell another is, before either has moved. */
function aheadOf(place: i32, other: i32): f64 {
  const colour = i32(cells.colour[place]);
  const along = coordinates(axisOf(colour));
  return (along[other] - along[place]) * signOf(colour);
}

/** How far to one side or the other. */
function asideOf(place: i32, other: i32): f64 {
  const across = coordinates(axisOf(cells.colour[place]) ^ 1);
  return across[other] - across[place];
}

function reachOf(place: i32, other: i32): f64 {
  return cells.radius[place] + cells.radius[other];
}

export function gapToUnmoved(place: i32, other: i32): f64 {
  return gapToContact(aheadOf(place, other), abs(asideOf(place, other)), reachOf(place, other));
}

export function gapToSettled(place: i32, other: i32): f64 {
  const colour = i32(cells.colour[place]);
  const axis = axisOf(colour);
  const ahead = (settledOn(axis, other) - coordinates(axis)[place]) * signOf(colour);
  const side = abs(settledOn(axis ^ 1, other) - coordinates(axis ^ 1)[place]);
  return gapToContact(ahead, side, reachOf(place, other));
}

/** A settled cell's coordinate on an axis. Whoever writes it again writes the same bits. */
function settledOn(axis: i32, place: i32): f64 {
  const movesOnAxis = axisOf(cells.colour[place]) === axis;
  if (isCoasting(place) && movesOnAxis) return destinationAfter(place, STEP);
  return select<Column<f64>>(cells.to, coordinates(axis), movesOnAxis)[place];
}

/** Whether an earlier cell could shorten a cell's move, wherever in its own step it stops. */
export function couldInterfere(place: i32, other: i32): bool {
  const own = i32(cells.colour[place]);
  const theirs = i32(cells.colour[other]);
  const heading = headingOf(own | (theirs << 2));
  const reach = reachOf(place, other);
  const aside = asideOf(place, other);
  const ahead = positivePart(aheadOf(place, other) - heading.closing);
  const side = positivePart(abs(aside + heading.halfCrossing) - abs(heading.halfCrossing));
  const passesBy = i32(axisOf(own) === axisOf(theirs)) & i32(side >= reach - EPSILON);
  return (i32(ahead * ahead + side * side <= (reach + SLACK) * (reach + SLACK)) & ~passesBy) !== 0;
}

function shortenTravel(gap: f64, by: i32): void {
  if (gap < travel) {
    travel = gap;
    blocker = by;
  }
}

function considerObstacle(place: i32, other: i32, isCommit: bool): void {
  if (cells.id[other] > cells.id[place]) {
    shortenTravel(gapToUnmoved(place, other), other);
  } else if (!couldInterfere(place, other)) {
    return;
  } else if (!isCommit) {
    awaited = awaited === NOBODY || awaited === other ? other : SEVERAL;
  } else if (isSettled(other)) {
    shortenTravel(gapToSettled(place, other), other + EARLIER);
  } else {
    // A sweep's first entry has a lower id than the cell swept, so these never outnumber the places.
    // Further entries only save sweeping again, and are left out when the spare room is used up.
    if (awaited === NOBODY || agendaLength < SPARE_SCRATCH_WORDS / 2) addToAgenda(other);
    awaited = other;
  }
}

export function sweep(place: i32, isCommit: bool): void {
  travel = STEP;
  blocker = NOBODY;
  awaited = NOBODY;

  const leaf = leafOf(place);
  if (leaf.isNearWall)
    shortenTravel(gapToWall(cells.colour[place], alongOf(place), cells.radius[place]), WALL);
  if (listOf(leaf).length > 0) sweepList(place, leaf);
  else sweepTree(place, isCommit);
}

/** Only the commit comes here: a leaf with a list is planned all at once, in `plan-moves.ts`. */
function sweepList(place: i32, leaf: Leaf): void {
  const end = findEncounters(leaf, 1 << laneOf(place), nearby, nearby.encounters);
  for (let encounter = nearby.encounters; encounter !== end; encounter = encounter.after(1)) {
    considerObstacle(place, placeAt(encounter.other), true);
  }
}

function sweepTree(place: i32, isCommit: bool): void {
  // The previous blocker is tried first. If it still blocks, a search through a pile is saved.
  const last = blockerOf(place);
  if (last >= 0 && cells.id[last & ~EARLIER] >= 0)
    considerObstacle(place, last & ~EARLIER, isCommit);

  const box = squareAround(cells.x[place], cells.y[place], cells.radius[place] + 2 * STEP);
  for (let node = firstLeaf(box); node !== NO_NODE; node = nextLeaf(node, box)) {
    if (travel <= 0 || awaited === SEVERAL) return;
    const leaf = leafAt(node.leaf);
    for (let lanes = lanesWithinTouch(place, leaf); lanes !== 0; lanes &= lanes - 1) {
      const other = leaf.firstPlace + ctz(lanes);
      if (other !== place) considerObstacle(place, other, isCommit);
    }
  }
}

/** The lanes of a leaf that lie beside the cell's path, give or take a step of their own. */
function lanesWithinTouch(place: i32, leaf: Leaf): i32 {
  const colour = i32(cells.colour[place]);
  const along = coordinates(axisOf(colour));
  const across = coordinates(axisOf(colour) ^ 1);
  const middle = f64x2.splat(along[place] + (STEP / 2) * signOf(colour));
  const line = f64x2.splat(across[place]);
  const reach = f64x2.splat(cells.radius[place] + STEP + SLACK);
  let lanes = 0;
  for (let lane = 0; lane < LEAF_SIZE; lane += 2) {
    const pair = leaf.firstPlace + lane;
    const fromMiddle = f64x2.abs(f64x2.sub(along.vectorAt(pair), middle));
    const fromLine = f64x2.abs(f64x2.sub(across.vectorAt(pair), line));
    const distance = f64x2.pmax(f64x2.sub(fromMiddle, f64x2.splat(STEP / 2)), fromLine);
    lanes |=
      i64x2.bitmask(f64x2.le(distance, f64x2.add(cells.radius.vectorAt(pair), reach))) << lane;
  }
  return lanes;
}
