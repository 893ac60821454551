import { isSameRule } from './rule-numbers.ts';
import { DEFAULT_RULE, type Rule } from './scene.ts';

export interface NamedRule {
  /** Its name and its effect are in the catalogue, under `namedRule`. */
  id: 'standard' | 'coral' | 'swarms' | 'boil' | 'gas' | 'continents' | 'ice';
  // TRANSITION: name and effect
  name: string;
  rule: Rule;
  /** What it does to a random world of the usual crowding: the end of a sentence. */
  effect: string;
}

/** What a search for a lively rule found, after trying so many on a copy of so many cells. */
export interface Surprise {
  rule: Rule | null;
  tried: number;
  cells: number;
  /** How many others a cell of the copy saw, on average. */
  seen: number;
}

export const CORAL: Rule = {
  ownAtLeast: 3,
  ownOverPercent: 70,
  previousAtLeast: 8,
  previousUnderPercent: 75,
};
export const SWARMS: Rule = {
  ownAtLeast: 17,
  ownOverPercent: 65,
  previousAtLeast: 7,
  previousUnderPercent: 80,
};
export const BOIL: Rule = {
  ownAtLeast: 6,
  ownOverPercent: 55,
  previousAtLeast: 9,
  previousUnderPercent: 85,
};

/** Where cells see fewer others than this on average, only the standard rule has its `effect`. */
export const NAMED_RULES_NEED_SEEN = 18;

/** All but the first are from the shortlist of `npm run bench -- rules`. */
export const NAMED_RULES: readonly NamedRule[] = [
  {
    id: 'standard',
    name: 'Standard',
    rule: DEFAULT_RULE,
    effect: 'cells collide, and soon settle into clumps.',
  },
  {
    id: 'coral',
    name: 'Coral',
    rule: CORAL,
    effect: 'red and blue part from green and yellow, and slowly set into branches.',
  },
  {
    id: 'swarms',
    name: 'Swarms',
    rule: SWARMS,
    effect: 'flocks roam, and minutes later gather into rippling swarms.',
  },
  {
    id: 'boil',
    name: 'Boil',
    rule: BOIL,
    effect: 'small blobs of colour well up, drift and burst.',
  },
  {
    id: 'gas',
    name: 'Gas',
    rule: { ownAtLeast: 4, ownOverPercent: 65, previousAtLeast: 2, previousUnderPercent: 20 },
    effect: 'cells wander on and on, and the colours stay evenly mixed.',
  },
  {
    id: 'continents',
    name: 'Continents',
    rule: { ownAtLeast: 13, ownOverPercent: 45, previousAtLeast: 5, previousUnderPercent: 90 },
    effect: 'specks slowly merge into a few great patches.',
  },
  {
    id: 'ice',
    name: 'Ice',
    rule: { ownAtLeast: 17, ownOverPercent: 25, previousAtLeast: 4, previousUnderPercent: 25 },
    effect: 'blocks of one colour slowly grow in from the walls.',
  },
];

export function namedRule(rule: Rule): NamedRule | undefined {
  return NAMED_RULES.find((each) => isSameRule(each.rule, rule));
}
