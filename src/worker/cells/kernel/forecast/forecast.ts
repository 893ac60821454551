/**
 * Looks ahead from a leaf as far as the horizon, a few ticks away, and proves what it can of each
 * cell. Until then, or until `revoke.ts` takes a proof back, a tick skips what the proof rules out.
 * A leaf is "foreseen" if all its moves and colours are proved. A forecast can cost time, but
 * changes no result.
 *
 *   jams.ts              The cell cannot move. Paths need this first, so the refit finds it.
 *   coasting.ts          It takes a full step in every tick.
 *   lasting-colours.ts   It keeps its colour.
 */
import { isRestless } from '../paths';
import { Leaf } from '../leaf';
import { leafAt, listOf, setForeseen, world } from '../memory-map';
import { listLeaves } from '../neighbour-lists';
import { Nearby } from '../scratch';
import { newlyColouredLanes } from '../sleep';
import { ALL_LANES } from '../tree/node';
import { coastingLanes } from './coasting';
import { lanesKeepingColour } from './lasting-colours';

/** Slices take turns at runs of this many leaves, so that every task has its share of each. */
const LEAVES_PER_RUN = 32;

export function forecast(first: i32, end: i32, nearby: Nearby): void {
  for (let run = first / LEAVES_PER_RUN; run * LEAVES_PER_RUN < end; run++) {
    if (run % world.slices !== world.slice) continue;
    const from = max(first, run * LEAVES_PER_RUN);
    const to = min(end, (run + 1) * LEAVES_PER_RUN);
    listLeaves(from, to, true, changetype<usize>(nearby));
    for (let number = from; number < to; number++) {
      const leaf = leafAt(number);
      leaf.coasting = 0;
      leaf.keepingColour = 0;
      prove(leaf, nearby);
      noteIfForeseen(leaf);
    }
  }
}

function prove(leaf: Leaf, nearby: Nearby): void {
  if (leaf.erratic !== 0 || isRestless(newlyColouredLanes(leaf))) return;
  const list = listOf(leaf);
  if (list.length === 0 || list.hasWideLeaf) return;
  leaf.coasting = u8(coastingLanes(leaf, nearby));
  leaf.keepingColour = u8(lanesKeepingColour(leaf, list.watchers & leaf.occupied, nearby));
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
