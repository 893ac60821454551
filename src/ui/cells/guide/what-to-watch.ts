import { sampleWith } from '#shared/cells/patterns/samples.ts';
import { isDefaultRule } from '#shared/cells/rule-numbers.ts';
import type { CellSetup } from '#shared/cells/types.ts';

const TRY_ANOTHER_RULE = 'Once it has settled, wake it with another Rule, in the side panel.';

/** A line about a sample or a new random world. It holds only under the standard rule. */
export function whatToWatch(setup: CellSetup): string | undefined {
  if (setup.from !== 'recipe' || (setup.rule && !isDefaultRule(setup.rule))) return undefined;
  if (setup.recipe.crowding) return TRY_ANOTHER_RULE;
  return sampleWith(setup.recipe)?.description;
}
