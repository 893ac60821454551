import type { Rule } from '#shared/cells/scene.ts';
import type { Random } from '#shared/random.ts';

/** A rule in round percentages, with counts that suit cells which see about `seen` others. */
export function drawRule(random: Random, seen: number): Rule {
  // Low counts are likelier, since a high one seldom lets its half of the rule fire.
  const count = (most: number): number => Math.floor(most * random.fraction() * random.fraction());
  return {
    ownAtLeast: 1 + count(seen + 1),
    ownOverPercent: 5 * random.below(21),
    previousAtLeast: count(0.75 * seen + 2),
    previousUnderPercent: 5 * random.below(21),
  };
}
