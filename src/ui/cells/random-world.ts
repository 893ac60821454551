import { USUAL_CROWDING, type Crowding } from '#shared/cells/patterns/recipe.ts';
import type { Rule } from '#shared/cells/scene.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { shortRandomSeed } from '#ui/kit/index.ts';
import type { NewWorld } from '#ui/shell/view.ts';

export const USUAL_RANDOM_CELLS = 5000;

/** A random world with a new seed. */
export function randomWorld({
  cells = USUAL_RANDOM_CELLS,
  crowding = USUAL_CROWDING,
  rule,
}: {
  cells?: number;
  crowding?: Crowding;
  rule?: Rule;
}): NewWorld<CellTypes> {
  const seed = shortRandomSeed();
  const recipe = { pattern: 'random', seed, cells, crowding };
  return { setup: { from: 'recipe', recipe, rule }, title: `random ${seed}`, play: true };
}
