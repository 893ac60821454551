import type { ExplainedTick, Pose } from '#shared/cells/explanation.ts';
import { COLOUR_NAMES } from '#shared/cells/scene.ts';
import { byColour } from './plain-data.ts';
import type { Answer, Explanation } from './types.ts';

const RULE_NUMBERS = { next: 1, previous: 2, same: null } as const;

/** What `world.explain` returns, and `rgby explain --json` prints. */
export function toExplanation(explained: ExplainedTick): Explanation {
  const { id, tick, before, after, stoppedBy, seenIds, outcome } = explained;
  return {
    cell: id,
    tick,
    before: namingColour(before),
    after: namingColour(after),
    stoppedBy,
    seen: byColour(seenIds),
    rule: RULE_NUMBERS[outcome],
  };
}

function namingColour({ x, y, colour }: Pose): Answer {
  return { x, y, colour: COLOUR_NAMES[colour] };
}
