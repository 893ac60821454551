/** Plans each cell's move from where all cells stood as the tick began, and notes the earlier cells that could change it. */
import { STEP } from '#shared/cells/constants.ts';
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
  const unforeseen = leaf.occupied & ~i32(leaf.coasting | leaf.jammed);
  leaf.waiting = 0;
  if (unforeseen !== 0) planLanes(leaf, unforeseen);
}

function planLanes(leaf: Leaf, unforeseen: i32): void {
  // Cells with nothing in reach take a full step.
  for (let lanes = unforeseen & leaf.alone; lanes !== 0; lanes &= lanes - 1) {
    planFullStep(leaf.firstSlot + ctz(lanes));
  }

  const others = unforeseen & ~i32(leaf.alone);
  const still = others & ~i32(leaf.moved);
  const newlyColoured = newlyColouredLanes(leaf);
  let held = 0;
  // Cells that stood still sleep, if what blocked them in this direction still does.
  for (let lanes = still & ~newlyColoured; lanes !== 0; lanes &= lanes - 1) {
    held |= staysBlocked(leaf.firstSlot + ctz(lanes)) << ctz(lanes);
  }
  for (let lanes = still & newlyColoured; lanes !== 0; lanes &= lanes - 1) {
    held |= i32(isBlockedAgain(leaf.firstSlot + ctz(lanes))) << ctz(lanes);
  }
  // The rest sweep their path.
  for (let lanes = others & ~held; lanes !== 0; lanes &= lanes - 1)
    planMove(leaf.firstSlot + ctz(lanes));

  leaf.waiting = u8(waitingLanes(leaf) & others);
}

function planFullStep(slot: i32): void {
  const from = alongOf(slot);
  cells.from[slot] = from;
  cells.to[slot] = from + STEP * signOf(cells.colour[slot]);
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
