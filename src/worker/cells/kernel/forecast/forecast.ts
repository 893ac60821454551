/**
 * Looks ahead from a leaf as far as the horizon, a few ticks away, and proves what it can of each cell.
 * Until then, or until `revoke.ts` takes a proof back, a tick does not look for what it rules out.
 *
 *   jams.ts              The cell cannot move. Courses need this first, so the refit finds it.
 *   coasting.ts          It takes a full step in every tick.
 *   lasting-colours.ts   It keeps its colour.
 */
import { Leaf } from '../leaf';
import { setForeseen } from '../memory-map';
import { Nearby, findLeavesNear } from '../nearby';
import { nearSightedLanes, viewFrom } from '../neighbour-lists';
import { coastingLanes } from './coasting';
import { lanesKeepingColour } from './lasting-colours';

export function forecast(leaf: Leaf, nearby: Nearby): void {
  if (leaf.occupied === 0 || leaf.erratic !== 0) return;
  const watchers = nearSightedLanes(leaf);
  const view = viewFrom(leaf, watchers);
  if (!findLeavesNear(leaf, view, nearby) || nearby.hasWideLeaf) return;

  leaf.coasting = u8(coastingLanes(leaf, nearby));
  // Nothing is known of an erratic cell's colour.
  if (!nearby.hasErraticCell) {
    leaf.keepingColour = u8(lanesKeepingColour(leaf, watchers, view, nearby));
  }
  setForeseen(leaf, ((leaf.coasting | leaf.jammed) & leaf.keepingColour) === leaf.occupied);
}
