/**
 * Settles the moves that wait for earlier cells, each after those it waits for, which gives the
 * same result as id order. A move is settled once its destination is final.
 *
 * A thread that needs another's cell settles it too and does not wait. That is safe because both
 * compute the same destination, and store it before they mark the cell settled. Chains run on an
 * explicit agenda, so a queue of a million cells needs no recursion.
 */
import { cells, leafAt, placeAt, world } from './memory-map';
import { appendLanes } from './nearby';
import { nearerOf, signOf } from './rules';
import { MOST_CELLS, Nearby } from './scratch';
import {
  EARLIER,
  NOBODY,
  SEVERAL,
  addToAgenda,
  awaited,
  blocker,
  destinationAfter,
  destinationOf,
  gapToSettled,
  isSettled,
  nextOnAgenda,
  setBlocker,
  sweep,
  travel,
  waitsFor,
} from './sweep';
import { Column } from './tree/column';
import { ALL_LANES, LEAF_SIZE } from './tree/node';

export function commitMoves(first: i32, end: i32, nearby: Nearby): void {
  for (let number = first; number < end;) {
    // Many leaves at a time, since a loop over one leaf's few cells ends unpredictably.
    let listed = nearby.cells.addressOf(0);
    for (; number < end && listed < nearby.cells.addressOf(MOST_CELLS - LEAF_SIZE); number++) {
      if (world.isForeseen[number]) continue;
      listed = appendLanes(listed, changetype<usize>(leafAt(number)), waitingLanes(number));
    }
    settleAtOnce(nearby, nearby.countBefore(listed));
    for (let place = nextOnAgenda(); place !== NOBODY; place = nextOnAgenda()) tryToSettle(place);
  }
}

/** Another thread may be settling some of them, so it can only err towards too many. */
function waitingLanes(number: i32): i32 {
  const awaits = cells.awaits.addressOf(number * LEAF_SIZE);
  const both = i16x8.narrow_i32x4_s(v128.load(awaits), v128.load(awaits, 16));
  return i16x8.bitmask(i16x8.eq(both, i16x8.splat(i16(NOBODY)))) ^ ALL_LANES;
}

/**
 * Settles those of the listed cells that wait for one settled cell, and puts the rest on the agenda.
 * Publishing a move stalls the processor, so all are worked out first.
 */
function settleAtOnce(nearby: Nearby, count: i32): void {
  const destinations = changetype<Column<f64>>(nearby.pairs);
  let ready = 0;
  for (let i = 0; i < count; i++) {
    const place = placeAt(nearby.cells[i]);
    const awaits = waitsFor(place);
    if (u32(awaits) < u32(EARLIER) && isSettled(awaits)) {
      destinations[ready] = shortenedPlan(place, awaits);
      nearby.cells[ready++] = place;
    } else if (!settleIfAsleep(place, awaits)) {
      addToAgenda(place);
    }
  }
  for (let i = 0; i < ready; i++) settle(i32(nearby.cells[i]), destinations[i]);
}

/** Settles a cell that sleeps behind a blocker which is known to stay. */
function settleIfAsleep(place: i32, awaits: i32): bool {
  if (awaits < EARLIER) return false;
  const other = awaits - EARLIER;
  if (!isSettled(other) || destinationOf(other) !== cells.from[other]) return false;
  // There is no new destination to publish, so a plain store will do.
  cells.awaits[place] = NOBODY;
  return true;
}

/** Either settles the cell, or puts a cell that it waits for on the agenda. */
function tryToSettle(place: i32): void {
  const awaits = waitsFor(place);
  if (awaits === NOBODY) return;
  if (awaits === SEVERAL) {
    sweepAgain(place);
    return;
  }

  const other = awaits & ~EARLIER;
  if (!isSettled(other)) {
    addToAgenda(other);
  } else if (awaits === other) {
    settle(place, shortenedPlan(place, other));
  } else if (!settleIfAsleep(place, awaits)) {
    sweepAgain(place);
  }
}

function shortenedPlan(place: i32, other: i32): f64 {
  const allowed = destinationAfter(place, gapToSettled(place, other));
  return nearerOf(destinationOf(place), allowed, signOf(cells.colour[place]));
}

function sweepAgain(place: i32): void {
  sweep(place, true);
  if (awaited !== NOBODY && travel > 0) return;
  setBlocker(place, blocker);
  settle(place, destinationAfter(place, travel));
}

function settle(place: i32, to: f64): void {
  atomic.store<i64>(cells.to.addressOf(place), reinterpret<i64>(to));
  atomic.store<i32>(cells.awaits.addressOf(place), NOBODY);
}
