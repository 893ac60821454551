import { DEFAULT_RULE, type Rule } from './scene.ts';

export interface NamedRule {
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
}

/** All but the first are from the shortlist of `npm run bench -- rules`. */
export const NAMED_RULES: readonly NamedRule[] = [
  { name: 'Standard', rule: DEFAULT_RULE, effect: 'cells collide, and soon settle into clumps.' },
  {
    name: 'Coral',
    rule: { ownAtLeast: 3, ownOverPercent: 70, previousAtLeast: 8, previousUnderPercent: 75 },
    effect: 'red and blue part from green and yellow, and slowly set into branches.',
  },
  {
    name: 'Swarms',
    rule: { ownAtLeast: 17, ownOverPercent: 65, previousAtLeast: 7, previousUnderPercent: 80 },
    effect: 'flocks roam, and minutes later gather into rippling swarms.',
  },
  {
    name: 'Boil',
    rule: { ownAtLeast: 6, ownOverPercent: 55, previousAtLeast: 9, previousUnderPercent: 85 },
    effect: 'small blobs of colour well up, drift and burst.',
  },
  {
    name: 'Gas',
    rule: { ownAtLeast: 4, ownOverPercent: 65, previousAtLeast: 2, previousUnderPercent: 20 },
    effect: 'cells wander on and on, and the colours stay evenly mixed.',
  },
  {
    name: 'Continents',
    rule: { ownAtLeast: 13, ownOverPercent: 45, previousAtLeast: 5, previousUnderPercent: 90 },
    effect: 'specks slowly merge into a few great patches.',
  },
  {
    name: 'Ice',
    rule: { ownAtLeast: 17, ownOverPercent: 25, previousAtLeast: 4, previousUnderPercent: 25 },
    effect: 'blocks of one colour slowly grow in from the walls.',
  },
];
