import type { Cell, IndexName } from '#shared/cells/scene.ts';
import type { SearchStep, SearchSummary } from '#shared/cells/search.ts';
import type { Size } from '../camera.ts';

/** The search in the frame on screen. */
export interface ShownSearch extends SearchSummary {
  steps: SearchStep[];
  id: number;
  cell: Cell;
  index: IndexName;
  tick: number;
  epoch: number;
  world: Size & { count: number };
}

/** The same for the searches of one cell on one index, from tick to tick. */
export function subjectOf({ epoch, id, index }: ShownSearch): string {
  return [epoch, id, index].join();
}

/** The same only for frames that hold the very same search, as after a pan. */
export function momentOf(search: ShownSearch): string {
  return [subjectOf(search), search.tick, search.edits].join();
}
