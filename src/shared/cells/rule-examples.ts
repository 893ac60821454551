/** The smallest sights that make each half of a rule fire, for pictures of it. */
import type { Rule } from './scene.ts';

/** A cell sees `seen` others, of which `counted` have the colour that the rule counts. */
export interface RuleExample {
  counted: number;
  seen: number;
}

/** No picture is made busier than this just to show that other colours may be in sight. */
const MOST_STRANGERS = 4;

/** The fewest of its own colour, among a few others if the share allows. None if it never fires. */
export function exampleOfRule1({ ownAtLeast, ownOverPercent }: Rule): RuleExample | undefined {
  if (ownOverPercent === 100) return undefined;
  const counted = Math.max(ownAtLeast, 1);
  const mostSeen = Math.ceil((100 * counted) / ownOverPercent) - 1;
  return { counted, seen: Math.min(mostSeen, counted + MOST_STRANGERS) };
}

/** The fewest of the previous colour, among just enough others. None if it never fires. */
export function exampleOfRule2(rule: Rule): RuleExample | undefined {
  const { previousAtLeast: counted, previousUnderPercent } = rule;
  if (previousUnderPercent === 0) return undefined;
  return { counted, seen: Math.floor((100 * counted) / previousUnderPercent) + 1 };
}
