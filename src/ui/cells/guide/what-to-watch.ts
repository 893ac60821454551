import { sampleWith } from '#shared/cells/patterns/samples.ts';
import { isSameRule } from '#shared/cells/rule-numbers.ts';
import { DEFAULT_RULE } from '#shared/cells/scene.ts';
import type { CellSetup } from '#shared/cells/types.ts';

const TRY_ANOTHER_RULE = 'Once it has settled, wake it with another Rule, in the side panel.';

/** A line about a sample or a new random world. It holds only under the rule that it was written for. */
export function whatToWatch(setup: CellSetup): string | undefined {
  if (setup.from !== 'recipe') return undefined;
  const sample = sampleWith(setup.recipe);
  if (!isSameRule(setup.rule ?? DEFAULT_RULE, sample?.rule ?? DEFAULT_RULE)) return undefined;
  return setup.recipe.crowding ? TRY_ANOTHER_RULE : sample?.description;
}
