/**
 * Settles the moves that wait for earlier cells, each after those it waits for, which gives the
 * same result as id order.
 *
 * A thread that needs another's cell settles it too and does not wait. That is safe because both
 * compute the same destination, and store it before they mark the cell settled. Chains run on an
 * explicit agenda, so a queue of a million cells needs no recursion.
 */
import { Leaf } from './leaf';
import { cells } from './memory-map';
import { signOf } from './rules';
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

export function commitMoves(leaf: Leaf): void {
  for (let lanes = i32(leaf.waiting); lanes !== 0; lanes &= lanes - 1) {
    const slot = leaf.firstSlot + ctz(lanes);
    if (!settleIfAsleep(slot, waitsFor(slot))) addToAgenda(slot);
  }
  for (let slot = nextOnAgenda(); slot !== NOBODY; slot = nextOnAgenda()) tryToSettle(slot);
}

/** Settles a cell that sleeps behind a blocker which is known to stay. */
function settleIfAsleep(slot: i32, awaits: i32): bool {
  if (awaits < EARLIER) return false;
  const other = awaits - EARLIER;
  if (!isSettled(other) || destinationOf(other) !== cells.from[other]) return false;
  // There is no new destination to publish, so a plain store will do.
  cells.awaits[slot] = NOBODY;
  return true;
}

/** Either settles the cell, or puts a cell that it waits for on the agenda. */
function tryToSettle(slot: i32): void {
  const awaits = waitsFor(slot);
  if (awaits === NOBODY) return;
  if (awaits === SEVERAL) {
    sweepAgain(slot);
    return;
  }

  const other = awaits & ~EARLIER;
  if (!isSettled(other)) {
    addToAgenda(other);
  } else if (awaits === other) {
    shortenPlan(slot, other);
  } else if (!settleIfAsleep(slot, awaits)) {
    sweepAgain(slot);
  }
}

function shortenPlan(slot: i32, other: i32): void {
  const planned = destinationOf(slot);
  const allowed = destinationAfter(slot, gapToSettled(slot, other));
  const isShorter = (planned - allowed) * signOf(cells.colour[slot]) > 0;
  settle(slot, isShorter ? allowed : planned, other + EARLIER);
}

function sweepAgain(slot: i32): void {
  sweep(slot, true);
  if (awaited === NOBODY || travel <= 0) settle(slot, destinationAfter(slot, travel), blocker);
}

/** `heldBy` matters only if the cell does not move. */
function settle(slot: i32, to: f64, heldBy: i32): void {
  setBlocker(slot, heldBy);
  if (to !== destinationOf(slot)) atomic.store<i64>(cells.to.addressOf(slot), reinterpret<i64>(to));
  atomic.store<i32>(cells.awaits.addressOf(slot), NOBODY);
}
