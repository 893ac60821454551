/**
 * What the engine may use. The build turns these functions, constants and enums into the typed
 * module `#build/cells-kernel.ts`; see scripts/kernels.
 */
import { STEP } from '#shared/cells/constants.ts';
import { tally } from './far-sight';
import { cells, laneOf, leafOf, scratchOf, tree, world } from './memory-map';
import { quantise } from './quantise';
import { refit } from './refit';

export { adoptDraft, draftFromRows, numberLeaves } from './arrange';
export { draftFromPlaces } from './carry-over';
export * from './draw';
export { alertLeavesAround, hasSpareLeaf, insertCell, removeCell, repaintCell } from './edit';
export { isTallyWorthwhile } from './far-sight';
export { FieldOffset, TableAt, layOutPlaces, layOutRows } from './memory-map';
export { Pass, runTask } from './passes';
export { MAX_PART_DEPTH } from './picture/canvas';
export { lastMove } from './picture/pack-cells';
export { leafExtent } from './refit';
export {
  UNDECIDED,
  axisOf,
  certainColour,
  colourAfter,
  gapToContact,
  gapToWall,
  overlaps,
  previousOf,
  sees,
  signOf,
} from './rules';
export { Lanes, sampledLeaf, shareOfLanes } from './sample';
export * from './search';
export {
  MOST_REGIONS,
  countChanged,
  countColour,
  listOutside,
  listOverlapping,
  listRegions,
  listPlacesNear,
} from './survey';
export { fillTables } from './tables';
export { SLACK } from './tree/box';
export { Index, LEAF_SIZE } from './tree/node';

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

export function setScale(leafExtent: f64, skin: f64, nearRange: f64, quantaPerUnit: f64): void {
  world.leafExtent = leafExtent;
  world.skin = skin;
  world.nearRange = nearRange;
  world.quantaPerUnit = quantaPerUnit;
  world.stepQuanta = quantise(STEP) + 2;
}

export function setHorizon(ticks: i32, keepsProofs: bool): void {
  world.horizon = ticks;
  world.ticksLeft = ticks;
  world.keepsProofs = keepsProofs;
}

export function setSlice(slice: i32, slices: i32): void {
  world.slice = slice;
  world.slices = slices;
}

export function setTicksLeft(ticks: i32): void {
  world.ticksLeft = ticks;
}

export function setLeavesPerTask(leaves: i32): void {
  world.leavesPerTask = leaves;
}

export function setSubtrees(depth: i32, first: i32): void {
  world.firstSubtree = first;
  world.taskDepth = depth;
}

export function setEveryoneAwake(isAwake: bool): void {
  world.everyoneAwake = isAwake;
  world.everyoneRecounts = isAwake;
}

export function makeEveryoneRecount(): void {
  world.everyoneRecounts = true;
}

export function beginTick(isMirrored: bool): void {
  world.isMirrored = isMirrored;
  world.somethingChanged = false;
  // Where a cell's last move ended is where its next begins, unless it has turned.
  const from = cells.to;
  cells.to = cells.from;
  cells.from = from;
}

/** Finishes the refit pass above its tasks. */
export function refitTop(): void {
  refit(tree.root, world.taskDepth);
  world.anyCellLeftSkin = false;
  world.farLeaves = 0;
}

/** Finishes the tally pass above its tasks. */
export function tallyTop(): void {
  tally(tree.root, world.taskDepth);
}

export function somethingChanged(): bool {
  return world.somethingChanged;
}

export function anyCellLeftSkin(): bool {
  return world.anyCellLeftSkin;
}

export function leafCapacity(): i32 {
  return world.leafCapacity;
}

export function leafCount(): i32 {
  return world.leafCount;
}

/** The colour that a cell had during the last tick's move. */
export function colourBefore(place: i32): i32 {
  return leafOf(place).frozenColour(laneOf(place));
}

/** Its coordinate on that colour's axis, before the move. */
export function alongBefore(place: i32): f64 {
  return cells.from[place];
}

export function resultsAddress(): usize {
  return scratchOf(0);
}
