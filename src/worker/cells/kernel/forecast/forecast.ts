/**
 * Looks ahead from a leaf as far as the horizon, a few ticks away, and proves what it can of each cell.
 * Until then, or until `revoke.ts` takes a proof back, a tick does not look for what it rules out.
 *
 *   jams.ts              The cell cannot move. Courses need this first, so the refit finds it.
 *   coasting.ts          It takes a full step in every tick.
 *   lasting-colours.ts   It keeps its colour.
 */
import { isRestless } from '../courses';
import { Leaf } from '../leaf';
import { setForeseen, world } from '../memory-map';
import { Nearby, findLeavesNear } from '../nearby';
import { nearSightedLanes, viewFrom } from '../neighbour-lists';
import { newlyColouredLanes } from '../sleep';
import { ALL_LANES, LEAF_SIZE } from '../tree/node';
import { coastingLanes } from './coasting';
import { lanesKeepingColour } from './lasting-colours';

/** Slices take turns at runs of this many leaves, so that every task has its share of each. */
const LEAVES_PER_RUN = 8;

export function forecast(leaf: Leaf, nearby: Nearby): void {
  if ((leaf.firstSlot / (LEAVES_PER_RUN * LEAF_SIZE)) % world.slices !== world.slice) return;
  const wasKeepingColour = i32(leaf.keepingColour);
  leaf.coasting = 0;
  leaf.keepingColour = 0;
  prove(leaf, nearby);
  // A list covers the views of those alone that might change colour.
  if ((wasKeepingColour & ~i32(leaf.keepingColour)) !== 0) leaf.isListed = false;
  noteIfForeseen(leaf);
}

function prove(leaf: Leaf, nearby: Nearby): void {
  if (leaf.occupied === 0 || leaf.erratic !== 0 || isRestless(newlyColouredLanes(leaf))) return;
  const watchers = nearSightedLanes(leaf);
  const view = viewFrom(leaf, watchers);
  if (!findLeavesNear(leaf, view, nearby) || nearby.hasWideLeaf) return;

  leaf.coasting = u8(coastingLanes(leaf, nearby));
  // Nothing is known of an erratic cell's colour.
  if (nearby.hasErraticCell) return;
  leaf.keepingColour = u8(lanesKeepingColour(leaf, watchers, view, nearby));
}

export function noteIfForeseen(leaf: Leaf): void {
  const proven = (leaf.coasting | leaf.jammed) & leaf.keepingColour;
  setForeseen(leaf, proven === leaf.occupied && newlyColouredLanes(leaf) === 0);
}

/** Assumes nothing of the leaf's cells, and so proves nothing. */
export function forgetForecast(leaf: Leaf): void {
  leaf.erratic = u8(ALL_LANES);
  leaf.steady = 0;
  leaf.jammed = 0;
  leaf.coasting = 0;
  leaf.keepingColour = 0;
}
