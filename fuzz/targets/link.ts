import { readCellLink } from '#shared/cells/link.ts';
import { PATTERN_NAMES } from '#shared/cells/patterns/recipe.ts';
import { MAX_CELLS } from '#shared/limits.ts';
import {
  checkedAddress,
  packLinkContent,
  requireWhole,
  splitAddress,
  unpackLinkContent,
} from '#shared/link.ts';
import { decode, encode, mutateBytes, mutateText } from '../mutate.ts';
import type { Target } from '../target.ts';
import { smallSceneText } from './cell-files.ts';
import { openAndRun } from './host.ts';

/** A link may rightly ask for a large world, which is not made here. */
const MAX_MADE_CELLS = 1000;

/** The input is the part of an address after its question mark. */
export const link: Target = {
  makeInput(random) {
    const recipe = `pattern=${random.pick(PATTERN_NAMES)}&seed=7&cells=40&version=1`;
    const rule = 'rule=3-70-1-10';
    if (random.chance(0.4)) return encode(mutateText(random, `${recipe}&${rule}`));
    const scene = smallSceneText(random);
    if (random.chance(0.3)) {
      return encode(`${rule}#${packLinkContent(encode(mutateText(random, scene).slice(0, 9999)))}`);
    }
    const packed = packLinkContent(encode(scene));
    const whole = random.chance(0.5)
      ? `${rule}#${packed}`
      : checkedAddress({ title: 'A & B', rule: '3-70-1-10' }, packed).slice(1);
    return random.chance(0.5)
      ? encode(mutateText(random, whole))
      : mutateBytes(random, encode(whole));
  },
  read(input) {
    const address = splitAddress(`?${decode(input)}`);
    requireWhole(address);
    const { parameters, fragment } = address;
    const { setup } = readCellLink(parameters, fragment ? unpackLinkContent(fragment) : undefined);
    const cells = setup.from === 'recipe' ? (setup.recipe.cells ?? MAX_CELLS) : 0;
    if (cells <= MAX_MADE_CELLS || cells > MAX_CELLS) openAndRun({ world: 'cells', setup });
  },
};
