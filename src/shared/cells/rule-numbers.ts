import { MAX_CELLS } from '#shared/limits.ts';
import { DEFAULT_RULE, type Rule } from './scene.ts';

/** The rule's four numbers, in the order in which the rules and links give them. */
export const RULE_KEYS = [
  'ownAtLeast',
  'ownOverPercent',
  'previousAtLeast',
  'previousUnderPercent',
] as const satisfies (keyof Rule)[];

/** The least of each is 0. */
export const RULE_MAXIMA: Readonly<Rule> = {
  ownAtLeast: MAX_CELLS,
  ownOverPercent: 100,
  previousAtLeast: MAX_CELLS,
  previousUnderPercent: 100,
};

// TRANSITION
export const RULE_ADVICE = 'a count, a percentage, a count and a percentage, like 3-70-1-10';

/** A rule as links and the command line write it. */
export function ruleText(rule: Rule): string {
  return ruleNumbers(rule).join('-');
}

export function parseRule(text: string): Rule | undefined {
  const digits = /^(\d+)-(\d+)-(\d+)-(\d+)$/.exec(text);
  if (!digits) return undefined;
  const rule = { ...DEFAULT_RULE };
  for (const [at, key] of RULE_KEYS.entries()) rule[key] = Number(digits[at + 1]);
  return RULE_KEYS.every((key) => rule[key] <= RULE_MAXIMA[key]) ? rule : undefined;
}

export function ruleNumbers(rule: Rule): number[] {
  return RULE_KEYS.map((key) => rule[key]);
}

export function isSameRule(a: Rule, b: Rule): boolean {
  return RULE_KEYS.every((key) => a[key] === b[key]);
}

export function isDefaultRule(rule: Rule): boolean {
  return isSameRule(rule, DEFAULT_RULE);
}
