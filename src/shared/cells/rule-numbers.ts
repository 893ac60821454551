import { DEFAULT_RULE, type Rule } from './scene.ts';

/** The rule's four numbers, in the order in which the rules and links give them. */
export const RULE_KEYS = [
  'ownAtLeast',
  'ownOverPercent',
  'previousAtLeast',
  'previousUnderPercent',
] as const satisfies (keyof Rule)[];

export function ruleNumbers(rule: Rule): number[] {
  return RULE_KEYS.map((key) => rule[key]);
}

export function isSameRule(a: Rule, b: Rule): boolean {
  return RULE_KEYS.every((key) => a[key] === b[key]);
}

export function isDefaultRule(rule: Rule): boolean {
  return isSameRule(rule, DEFAULT_RULE);
}
