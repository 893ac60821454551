import { message } from '#messages/message.ts';
import { INDEX_NAMES, type IndexName } from '#shared/cells/scene.ts';
import type { SearchComparison, SearchCounts } from '#shared/cells/search.ts';
import { InputError } from '#shared/input-error.ts';
import type { Steps } from '#shared/steps.ts';
import { CellEngine, type CellState } from './engine/engine.ts';

/**
 * Counts one cell's sight query on the engine's own tree, and on a new tree of each other kind. It
 * reads the engine only in its first step, so the world may go on meanwhile.
 */
export function* compareSearches(
  engine: CellEngine,
  id: number,
  tick: number,
): Steps<SearchComparison> {
  if (!engine.cell(id)) throw new InputError(message('cells.goneAtTick', id));
  const { index: liveIndex, edits } = engine;
  const live = engine.countSearch(id);
  const state = engine.snapshot();

  const counts = { kd: live, quad: live, brute: live };
  for (const index of INDEX_NAMES.filter((name) => name !== liveIndex)) {
    yield;
    counts[index] = countOnNewTree(state, index, id);
  }
  return { tick, edits, counts };
}

/** The twin has no helpers, which stay with the open world. */
function countOnNewTree(state: CellState, index: IndexName, id: number): SearchCounts {
  const twin = new CellEngine(state, { index });
  const counts = twin.countSearch(id);
  twin.dispose();
  return counts;
}
