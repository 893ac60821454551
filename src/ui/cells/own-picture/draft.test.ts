import { expect, test } from 'vitest';
import { sayMessage } from '#messages/say.ts';
import { BLACK, WHITE, paint, ring } from '#shared/cells/patterns/picture/testing/paint.ts';
import { packLinkContent } from '#shared/link.ts';
import { Random } from '#shared/random.ts';
import { complete } from '#shared/steps.ts';
import { describeDraft, makeDraft } from './draft.ts';

const random = Random.fromSeed(1);
const PICTURES = {
  noise: paint(130, 130, () => [random.below(256), random.below(256), random.below(256)]),
  'a ring': ring(WHITE, BLACK),
};

test.each([
  ['noise', 12_000, false, true],
  ['noise', 18_000, false, false],
  ['a ring', 18_000, true, true],
])(
  '%s in %i cells is said to be too large only if no link packs it',
  async (name, cells, isWords, fits) => {
    const source = { title: name, pixels: () => PICTURES[name], isInverted: false, isWords };
    const draft = complete(makeDraft(source, { cells, keepsMoving: true }));
    const bytes = new Uint8Array(await draft.file.arrayBuffer());
    const packing = expect(() => packLinkContent(bytes));
    (fits ? packing.not : packing).toThrow();
    expect(sayMessage(describeDraft(draft, cells)).includes('too many for a link')).toBe(!fits);
  },
);
