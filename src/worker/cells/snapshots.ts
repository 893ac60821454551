import type { CellCommand } from '#shared/cells/commands.ts';
import type { Recipe } from '#shared/cells/patterns/recipe.ts';
import type { Queries } from '#shared/cells/scene.ts';
import type { CellEngine, CellState } from './engine/engine.ts';

export interface CellSnapshot extends CellState {
  /** They name cells by id, and may name removed ones. */
  queries: Queries;
  /** How the world was generated; null for any other, and once its cells have been edited. */
  recipe: Recipe | null;
}

/** The edits that leave every radius and range as it was, as ticks do. */
const KEEP_SIZES = new Set<CellCommand['type']>(['recolour', 'shiftColour', 'move', 'setRule']);

export function arraysOf({ cells, ids, queries }: CellSnapshot): ArrayBufferView[] {
  const { x, y, radius, range, colour } = cells;
  return [x, y, radius, range, colour, queries.seconds, queries.id, ...(ids ? [ids.byRow] : [])];
}

/** Takes snapshots of an engine. Each shares with the one before it all that has not changed. */
export class SnapshotTaker {
  #last: CellSnapshot;
  #recipe: CellSnapshot['recipe'];
  #isLastCurrent = true;
  #areSizesCurrent = true;

  /** The engine must be in this state. */
  constructor(state: CellSnapshot) {
    this.#last = state;
    this.#recipe = state.recipe;
  }

  noteTick(): void {
    this.#isLastCurrent = false;
  }

  noteEdit({ type }: CellCommand): void {
    this.#isLastCurrent = false;
    this.#areSizesCurrent &&= KEEP_SIZES.has(type);
    if (type !== 'setRule') this.#recipe = null;
  }

  take(engine: CellEngine): CellSnapshot {
    if (this.#isLastCurrent) return this.#last;
    const state = engine.snapshot(this.#areSizesCurrent ? this.#last.cells : undefined);
    this.#last = { ...state, queries: this.#last.queries, recipe: this.#recipe };
    this.#isLastCurrent = this.#areSizesCurrent = true;
    return this.#last;
  }
}
