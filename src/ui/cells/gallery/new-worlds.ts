/** The worlds that the page makes from a link, a sample or a seed. */
import { message, type Message } from '#messages/message.ts';
import { readCellLink } from '#shared/cells/link.ts';
import { USUAL_CROWDING, type Crowding } from '#shared/cells/patterns/recipe.ts';
import { sampleWith, type Sample } from '#shared/cells/patterns/samples.ts';
import { isSameRule } from '#shared/cells/rule.ts';
import { DEFAULT_RULE, type Rule } from '#shared/cells/scene.ts';
import type { CellSetup, CellTypes } from '#shared/cells/types.ts';
import { shortRandomSeed } from '#ui/kit/browser.ts';
import type { NewWorld } from '#ui/shell/view.ts';

export const USUAL_RANDOM_CELLS = 5000;

export function linkedWorld(
  parameters: URLSearchParams,
  content?: Uint8Array<ArrayBuffer>,
): NewWorld<CellTypes> {
  const { title, setup } = readCellLink(parameters, content);
  const isGenerated = setup.from === 'recipe';
  const sample = sampleOf(setup);
  const usual = sample && sampleWorld(sample);
  return {
    ...usual,
    setup,
    title,
    // If the address says whether to play, the shell does as it says.
    play: (usual?.play ?? isGenerated) && !parameters.has('play'),
    tool: parameters.get('tool') ?? usual?.tool,
    isDefault: isGenerated && !parameters.has('sample') && !parameters.has('pattern'),
  };
}

/** A sample opens with Inspect, whose card has the legend and the sample's advice. */
export function sampleWorld({ name, recipe, rule, opensPaused }: Sample): NewWorld<CellTypes> {
  const title = message(`sample.${name}`);
  return {
    setup: { from: 'recipe', recipe, rule },
    title,
    play: !opensPaused,
    tool: 'inspect',
    isSample: true,
  };
}

/** A random world with a new seed. */
export function randomWorld(
  rule: Rule,
  crowding: Crowding = USUAL_CROWDING,
  cells = USUAL_RANDOM_CELLS,
): NewWorld<CellTypes> {
  const seed = shortRandomSeed();
  const recipe = { pattern: 'random', seed, cells, crowding };
  const title = message('gallery.randomTitle', seed);
  return { setup: { from: 'recipe', recipe, rule }, title, play: true };
}

export function sampleOf(setup: CellSetup | undefined): Sample | undefined {
  return setup?.from === 'recipe' ? sampleWith(setup.recipe) : undefined;
}

/** A line about a sample or a new random world. It holds only under the rule that it was written for. */
export function whatToWatch(setup: CellSetup | undefined): Message | undefined {
  if (setup?.from !== 'recipe') return undefined;
  const sample = sampleOf(setup);
  if (!isSameRule(setup.rule ?? DEFAULT_RULE, sample?.rule ?? DEFAULT_RULE)) return undefined;
  if (setup.recipe.crowding) return message('gallery.tryAnotherRule');
  return sample && message(`sample.${sample.name}.watch`);
}
