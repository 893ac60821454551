/** Plans each cell's move from where all cells stood as the tick began, and notes the earlier cells that could change it. */
import { STEP } from '#shared/cells/constants.ts';
import { lanesWithClearStep } from './clear-steps';
import { Leaf } from './leaf';
import { cells } from './memory-map';
import { Nearby } from './nearby';
import { listIfNeeded } from './neighbour-lists';
import { signOf } from './rules';
import { isBlockedAgain, newlyColouredLanes, staysBlocked } from './sleep';
import {
  NOBODY,
  alongOf,
  awaited,
  blocker,
  destinationAfter,
  setBlocker,
  sweep,
  travel,
} from './sweep';

export function planMoves(leaf: Leaf, nearby: Nearby): void {
  listIfNeeded(leaf, nearby);
  leaf.waiting = 0;
  const unforeseen = leaf.occupied & ~i32(leaf.coasting | leaf.jammed);
  if (unforeseen === 0) return;

  const asleep = lanesAsleep(leaf, unforeseen & ~i32(leaf.alone | leaf.moved));
  const unsure = unforeseen & ~(leaf.alone | asleep);
  const free = (unforeseen & leaf.alone) | lanesWithClearStep(leaf, unsure, nearby);
  for (let lanes = free; lanes !== 0; lanes &= lanes - 1) planFullStep(leaf.firstSlot + ctz(lanes));
  for (let lanes = unsure & ~free; lanes !== 0; lanes &= lanes - 1) {
    planMove(leaf.firstSlot + ctz(lanes));
  }
  leaf.waiting = u8(waitingLanes(leaf) & unforeseen);
}

/** Cells that stood still sleep, if what blocked them in this direction still does. */
function lanesAsleep(leaf: Leaf, still: i32): i32 {
  const newlyColoured = newlyColouredLanes(leaf);
  let asleep = 0;
  for (let lanes = still & ~newlyColoured; lanes !== 0; lanes &= lanes - 1) {
    asleep |= staysBlocked(leaf.firstSlot + ctz(lanes)) << ctz(lanes);
  }
  for (let lanes = still & newlyColoured; lanes !== 0; lanes &= lanes - 1) {
    asleep |= i32(isBlockedAgain(leaf.firstSlot + ctz(lanes))) << ctz(lanes);
  }
  return asleep;
}

function planFullStep(slot: i32): void {
  const from = alongOf(slot);
  cells.from[slot] = from;
  cells.to[slot] = from + STEP * signOf(cells.colour[slot]);
  cells.awaits[slot] = NOBODY;
}

function waitingLanes(leaf: Leaf): i32 {
  const nobody = i32x4.splat(NOBODY);
  const low = i32x4.ne(cells.awaits.vectorAt(leaf.firstSlot), nobody);
  const high = i32x4.ne(cells.awaits.vectorAt(leaf.firstSlot + 4), nobody);
  return i32x4.bitmask(low) | (i32x4.bitmask(high) << 4);
}

function planMove(slot: i32): void {
  // The sweep leaves its results in `travel`, `blocker` and `awaited`.
  sweep(slot, false);
  const from = alongOf(slot);
  const to = destinationAfter(slot, travel);
  cells.from[slot] = from;
  cells.to[slot] = to;
  setBlocker(slot, blocker);
  // Earlier cells can only shorten a move, so one that is already nothing waits for no one.
  cells.awaits[slot] = to === from ? NOBODY : awaited;
}
