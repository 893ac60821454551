/**
 * Plans each cell's move from where all cells stood as the tick began, and notes the earlier cells
 * that could change it. Each cell that is awake is given a full step, and then meets what is near it.
 *
 * `sweep.ts` does the same for one cell. This is its form for many at once, with few branches.
 */
import { STEP } from '#shared/cells/constants.ts';
import { findEncounters } from './encounters';
import { Leaf } from './leaf';
import { cells, leafAt, listOf, placeAt, world } from './memory-map';
import { listLeaves } from './neighbour-lists';
import { lanesAsVector } from './quantise';
import { destination, gapToWall, nearerOf, signOf } from './rules';
import { Encounter, ENCOUNTERS_IN_BATCH, MOST_PAIRS, Nearby } from './scratch';
import { isBlockedAgain, newlyColouredLanes, staysBlocked } from './sleep';
import {
  EARLIER,
  NOBODY,
  SEVERAL,
  WALL,
  awaited,
  blocker,
  blockerOf,
  couldInterfere,
  destinationAfter,
  gapToUnmoved,
  setBlocker,
  sweep,
  travel,
} from './sweep';
import { colourPairs, headingOf, pairMask } from './tables';

/** Among cells that move, fewer still ones than this are quicker to plan too than to let sleep. */
const FEWEST_SLEEPERS = 3;

/** Encounters are taken many leaves at a time, since a loop over a few ends unpredictably. */
export function planMoves(first: i32, end: i32, nearby: Nearby): void {
  listLeaves(first, end, false, changetype<usize>(nearby));
  const batch = nearby.encounters;
  let next = batch;
  for (let number = first; number < end; number++) {
    if (world.isForeseen[number]) continue;
    next = planLeaf(leafAt(number), nearby, next);
    if (next.isBefore(batch.after(ENCOUNTERS_IN_BATCH))) continue;
    meetAll(nearby, next);
    next = batch;
  }
  meetAll(nearby, next);
}

function planLeaf(leaf: Leaf, nearby: Nearby, next: Encounter): Encounter {
  const unforeseen = leaf.occupied & ~i32(leaf.coasting | leaf.jammed);
  if (unforeseen === 0) return next;

  const still = unforeseen & ~i32(leaf.moved);
  const isRestful = still === unforeseen || popcnt(still) >= FEWEST_SLEEPERS;
  const awake = isRestful ? unforeseen & ~lanesAsleep(leaf, still) : unforeseen;
  planFullSteps(leaf, awake);
  if (awake === 0) return next;
  if (listOf(leaf).length === 0) {
    planFromTree(leaf, awake);
    return next;
  }
  if (leaf.isNearWall) stopAtWalls(leaf, awake);
  return findEncounters(leaf, awake, nearby, next);
}

/** Cells that stood still sleep, if what blocked them in this direction still does. */
function lanesAsleep(leaf: Leaf, still: i32): i32 {
  const newlyColoured = newlyColouredLanes(leaf);
  let asleep = 0;
  for (let lanes = still & ~newlyColoured; lanes !== 0; lanes &= lanes - 1) {
    asleep |= staysBlocked(leaf.firstPlace + ctz(lanes)) << ctz(lanes);
  }
  for (let lanes = still & newlyColoured; lanes !== 0; lanes &= lanes - 1) {
    asleep |= i32(isBlockedAgain(leaf.firstPlace + ctz(lanes))) << ctz(lanes);
  }
  return asleep;
}

/** The leaf's other cells are planned to stay. */
export function planFullSteps(leaf: Leaf, lanes: i32): void {
  const first = leaf.firstPlace;
  const x = cells.x.addressOf(first);
  const y = cells.y.addressOf(first);
  const from = cells.from.addressOf(first);
  const to = cells.to.addressOf(first);
  const awaits = cells.awaits.addressOf(first);
  const pairs = colourPairs(first);
  planPair(x, y, from, to, 0, i32(pairs), lanes);
  planPair(x, y, from, to, 16, i32(pairs >> 16), lanes >> 2);
  planPair(x, y, from, to, 32, i32(pairs >> 32), lanes >> 4);
  planPair(x, y, from, to, 48, i32(pairs >> 48), lanes >> 6);

  // `NOBODY` is all ones.
  const mask = lanesAsVector(lanes);
  v128.store(awaits, v128.or(v128.load(awaits), i32x4.extend_low_i16x8_s(mask)));
  v128.store(awaits, v128.or(v128.load(awaits, 16), i32x4.extend_high_i16x8_s(mask)), 16);
}

function planPair(
  x: usize,
  y: usize,
  from: usize,
  to: usize,
  offset: usize,
  colours: i32,
  lanes: i32,
): void {
  const heading = headingOf(colours);
  const along = v128.bitselect(v128.load(y + offset), v128.load(x + offset), heading.isVertical);
  v128.store(from + offset, along);
  v128.store(to + offset, v128.bitselect(f64x2.add(along, heading.step), along, pairMask(lanes)));
}

function stopAtWalls(leaf: Leaf, lanes: i32): void {
  for (; lanes !== 0; lanes &= lanes - 1) {
    const place = leaf.firstPlace + ctz(lanes);
    const gap = gapToWall(cells.colour[place], cells.from[place], cells.radius[place]);
    if (gap >= STEP) continue;
    cells.to[place] = destinationAfter(place, gap);
    setBlocker(place, WALL);
  }
}

function planFromTree(leaf: Leaf, lanes: i32): void {
  for (; lanes !== 0; lanes &= lanes - 1) {
    const place = leaf.firstPlace + ctz(lanes);
    // The sweep leaves its results in `travel`, `blocker` and `awaited`.
    sweep(place, false);
    cells.to[place] = destinationAfter(place, travel);
    const waits = cells.to[place] !== cells.from[place] && awaited !== NOBODY;
    setBlocker(place, waits && awaited !== SEVERAL ? awaited + EARLIER : blocker);
    if (waits) cells.awaits[place] = awaited;
  }
}

/** Which of two cells moves first cannot be predicted, so pairs are sorted by that with no branch. */
function meetAll(nearby: Nearby, end: Encounter): void {
  const pairs = nearby.pairs;
  let later = 0;
  let earlier = MOST_PAIRS;
  for (let encounter = nearby.encounters; encounter !== end;) {
    const lanes = encounter.lanes;
    const place = encounter.firstPlace + ctz(lanes);
    const other = placeAt(encounter.other);
    const isEarlier = i32(cells.id[other] < cells.id[place]);
    const pair = (u64(other) << 32) | u64(place);
    pairs[later] = pair;
    pairs[earlier - 1] = pair;
    later += isEarlier ^ 1;
    earlier -= isEarlier;
    encounter.lanes = lanes & (lanes - 1);
    encounter = encounter.after(i32((lanes & (lanes - 1)) === 0));
  }
  for (let i = 0; i < later; i++) meetLater(i32(pairs[i]), i32(pairs[i] >> 32));
  for (let i = earlier; i < MOST_PAIRS; i++) meetEarlier(i32(pairs[i]), i32(pairs[i] >> 32));
}

/** A later cell is met where it stands. */
function meetLater(place: i32, other: i32): void {
  const sign = signOf(cells.colour[place]);
  const from = cells.from[place];
  const allowed = destination(from, sign, gapToUnmoved(place, other));
  cells.to[place] = nearerOf(cells.to[place], allowed, sign);
  setBlocker(place, select<i32>(other, blockerOf(place), isSame(allowed, from)));
}

/** An earlier cell can only shorten a move, so one that is already nothing waits for no one. */
function meetEarlier(place: i32, other: i32): void {
  const mustWait = i32(couldInterfere(place, other)) & ~isSame(cells.to[place], cells.from[place]);
  const awaits = cells.awaits[place];
  const withOther = select<i32>(other, SEVERAL, awaits === NOBODY);
  cells.awaits[place] = select<i32>(withOther, awaits, mustWait);
  setBlocker(place, select<i32>(other + EARLIER, blockerOf(place), mustWait));
}

/** 1 or 0, without the branch that `===` has for NaN. */
function isSame(a: f64, b: f64): i32 {
  return i32(a <= b) & i32(a >= b);
}
