/** How many others cells must see for a rule to work, and the worlds in which they do. */
import { NAMED_RULES_NEED_SEEN, namedRule } from '#shared/cells/named-rules.ts';
import { USUAL_CROWDING, type Crowding } from '#shared/cells/patterns/recipe.ts';
import { isDefaultRule } from '#shared/cells/rule-numbers.ts';
import type { Rule } from '#shared/cells/scene.ts';
import { countedInFigures, figure } from '#shared/counted.ts';

/** Cells see a little more than this many others in the usual random world. */
const SEEN_AT_USUAL_SIGHT = 20;
/** However far they see, a world of that size has too few cells for much more. */
const MOST_SEEN = 2000;

/** Undefined if cells that see `seen` others on average see enough. Every world suits the standard rule. */
export function describeShortfall(rule: Rule, seen: number): string | undefined {
  if (isDefaultRule(rule)) return undefined;
  const named = namedRule(rule);
  const [first, second] = fewestSeen(rule);
  const needed = named ? NAMED_RULES_NEED_SEEN : Math.max(first, second);
  if (Math.round(seen) >= needed) return undefined;
  const tooFew = `Cells here ${describeSight(seen)}: too few for`;
  if (named) return `${tooFew} ${named.name}, which needs about ${SEEN_AT_USUAL_SIGHT}.`;
  return `${tooFew} rule ${first < second ? 2 : 1}, which needs at least ${figure(needed)}.`;
}

/** What follows "cells". */
export function describeSight(seen: number): string {
  if (seen < 0.5) return 'see hardly any others';
  return `see about ${countedInFigures(Math.round(seen), 'other')} on average`;
}

/** That of a random world whose cells see enough for a rule, unless it asks for thousands. */
export function crowdingFor(rule: Rule): Crowding | undefined {
  const needed = Math.max(...fewestSeen(rule));
  if (needed <= SEEN_AT_USUAL_SIGHT) return USUAL_CROWDING;
  if (needed > MOST_SEEN) return undefined;
  // Cells stand 3 m apart, so this square holds nearly twice as many, which allows for the walls.
  return { ...USUAL_CROWDING, sight: Math.ceil(2 * Math.sqrt(needed)) };
}

/** For each half of a rule, the fewest others that a cell can see when it applies. 0 if it never does. */
function fewestSeen(rule: Rule): [first: number, second: number] {
  const { ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent } = rule;
  return [
    ownOverPercent === 100 ? 0 : Math.max(ownAtLeast, 1),
    previousUnderPercent === 0 ? 0 : Math.floor((100 * previousAtLeast) / previousUnderPercent) + 1,
  ];
}
