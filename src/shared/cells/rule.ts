/** The colour rule as data: its text form, the rules that have names, and examples of it firing. */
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

/** A rule as links and the command line write it. */
export function ruleText(rule: Rule): string {
  return ruleNumbers(rule).join('-');
}

export function parseRule(text: string): Rule | undefined {
  const digits = /^(\d+)-(\d+)-(\d+)-(\d+)$/.exec(text);
  if (!digits) return undefined;
  const rule = ruleOf(digits.slice(1).map(Number));
  return RULE_KEYS.every((key) => rule[key] <= RULE_MAXIMA[key]) ? rule : undefined;
}

export function ruleNumbers(rule: Rule): number[] {
  return RULE_KEYS.map((key) => rule[key]);
}

/** The reverse of `ruleNumbers`. */
function ruleOf(numbers: number[]): Rule {
  const [ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent] = numbers;
  return { ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent };
}

export function isSameRule(a: Rule, b: Rule): boolean {
  return RULE_KEYS.every((key) => a[key] === b[key]);
}

export function isDefaultRule(rule: Rule): boolean {
  return isSameRule(rule, DEFAULT_RULE);
}

export interface NamedRule {
  /** Its name and its effect are in the catalogue, under `namedRule`. */
  id: 'standard' | 'coral' | 'swarms' | 'boil' | 'gas' | 'continents' | 'ice';
  rule: Rule;
}

/** What a search for a lively rule found, after trying `tried` rules on a copy of `cells` cells. */
export interface Surprise {
  rule: Rule | null;
  tried: number;
  cells: number;
  /** How many others a cell of the copy saw, on average. */
  seen: number;
}

export const CORAL = ruleOf([3, 70, 8, 75]);
export const SWARMS = ruleOf([17, 65, 7, 80]);
export const BOIL = ruleOf([6, 55, 9, 85]);

/**
 * Where cells see fewer others than this on average, no named rule but the standard one looks as
 * described.
 */
export const NAMED_RULES_NEED_SEEN = 18;

/** All but the first are from the shortlist of `npm run bench -- rules`. */
export const NAMED_RULES: readonly NamedRule[] = [
  { id: 'standard', rule: DEFAULT_RULE },
  { id: 'coral', rule: CORAL },
  { id: 'swarms', rule: SWARMS },
  { id: 'boil', rule: BOIL },
  { id: 'gas', rule: ruleOf([4, 65, 2, 20]) },
  { id: 'continents', rule: ruleOf([13, 45, 5, 90]) },
  { id: 'ice', rule: ruleOf([17, 25, 4, 25]) },
];

export function namedRule(rule: Rule): NamedRule | undefined {
  return NAMED_RULES.find((each) => isSameRule(each.rule, rule));
}

/**
 * For a picture of the rule: a cell sees `seen` others, of which `counted` have the colour that the
 * rule counts.
 */
export interface RuleExample {
  counted: number;
  seen: number;
}

/** No picture is made busier than this just to show that other colours may be in sight. */
const MOST_STRANGERS = 4;

/** The fewest cells of its own colour that fire rule 1, and a few others. Undefined if none can. */
export function exampleOfRule1({ ownAtLeast, ownOverPercent }: Rule): RuleExample | undefined {
  if (ownOverPercent === 100) return undefined;
  const counted = Math.max(ownAtLeast, 1);
  const mostSeen = Math.ceil((100 * counted) / ownOverPercent) - 1;
  return { counted, seen: Math.min(mostSeen, counted + MOST_STRANGERS) };
}

/** The smallest crowd that fires rule 2. Undefined if none can. */
export function exampleOfRule2(rule: Rule): RuleExample | undefined {
  const { previousAtLeast: counted, previousUnderPercent } = rule;
  if (previousUnderPercent === 0) return undefined;
  return { counted, seen: Math.floor((100 * counted) / previousUnderPercent) + 1 };
}
