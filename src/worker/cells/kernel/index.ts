/** What the engine calls. `KernelExports` in ../engine/kernel.ts describes it to TypeScript. */
import { tree } from './tree/tree';
import { tally } from './far-sight';
import { quantise } from './quantise';
import { frozenColour } from './recolour';
import { refit } from './refit';
import { STEP } from './rules';
import { cells, laneOf, leafOf, rows, scratchOf, world } from './state';

export { beginTree, fillSlot, numberLeaves, vacateSlot } from './arrange';
export { drawBlock } from './draw';
export { layOutRows, layOutSlots } from './layout';
export { runTask } from './passes';
export { leafExtent } from './refit';
export { colourAfter, gapToContact, gapToWall, overlaps, sees, signOf } from './rules';
export { countColour, listOutside, listOverlapping, listRegions, listSlotsNear } from './survey';

export function setWalls(width: f64, height: f64): void {
  world.width = width;
  world.height = height;
}

export function setRule(own: i32, ownPercent: i32, previous: i32, previousPercent: i32): void {
  world.ownAtLeast = own;
  world.ownOverPercent = ownPercent;
  world.previousAtLeast = previous;
  world.previousUnderPercent = previousPercent;
}

export function setScale(skin: f64, nearRange: f64, quantaPerUnit: f64): void {
  world.skin = skin;
  world.nearRange = nearRange;
  world.quantaPerUnit = quantaPerUnit;
  world.stepQuanta = quantise(STEP) + 2;
}

export function setLeavesPerTask(leaves: i32): void {
  world.leavesPerTask = leaves;
}

export function setTaskDepth(depth: i32): void {
  world.taskDepth = depth;
}

export function setEveryoneAwake(isAwake: bool): void {
  world.everyoneAwake = isAwake;
}

export function beginTick(): void {
  world.somethingChanged = false;
}

/** Finishes the Refit pass above its tasks, ready for ListNeighbours. */
export function refitTop(): void {
  refit(tree.root, world.taskDepth);
  world.someoneEscaped = false;
  world.someoneLooksFar = false;
}

/** Finishes the Tally pass above its tasks. */
export function tallyTop(): void {
  tally(tree.root, world.taskDepth);
}

export function somethingChanged(): bool {
  return world.somethingChanged;
}

export function someoneEscaped(): bool {
  return world.someoneEscaped;
}

export function someoneLooksFar(): bool {
  return world.someoneLooksFar;
}

export function leafCount(): i32 {
  return world.leafCount;
}

/** The colour that a cell had during the last tick's move. */
export function colourBefore(slot: i32): i32 {
  return frozenColour(leafOf(slot), laneOf(slot));
}

/** The addresses of two lists of column addresses, in the order of their classes' fields. */
export function rowColumns(): usize {
  return changetype<usize>(rows);
}

export function slotColumns(): usize {
  return changetype<usize>(cells);
}

export function resultsAddress(): usize {
  return scratchOf(0);
}
