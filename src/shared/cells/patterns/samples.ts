import type { Code } from '#messages/message.ts';
import { BOIL, CORAL, SWARMS } from '../rule.ts';
import type { Rule } from '../scene.ts';
import type { Recipe } from './recipe.ts';

type SampleName = { [Key in Code]: Key extends `sample.${infer Name}.watch` ? Name : never }[Code];

/**
 * One world in the page's gallery. Links hold its name, so names, recipes and rules never change.
 * After adding one, list it in scripts/make-thumbnails.js and run `npm run thumbnails`.
 */
export interface Sample {
  /** Its title, and what to watch for in it, are in the catalogue under `sample`. */
  name: SampleName;
  /** It is meant to be stepped through, so it does not play by itself. */
  opensPaused?: true;
  /** A share of real time, for one that would be over too soon, or that the flash guard would blur. */
  pace?: number;
  /** Any part of it shows what it does, so it may fill a phone's screen. */
  canBeCropped?: true;
  recipe: Recipe & { cells: number };
  /** The standard one unless given. */
  rule?: Rule;
}

export const DEFAULT_SAMPLE: Sample = {
  name: 'loom',
  recipe: { pattern: 'loom', seed: 1, cells: 20_000 },
};

export const SAMPLES: readonly Sample[] = [
  DEFAULT_SAMPLE,
  {
    name: 'swarms',
    canBeCropped: true,
    recipe: { pattern: 'flocks', seed: 1, cells: 30_000 },
    rule: SWARMS,
  },
  {
    name: 'coral',
    canBeCropped: true,
    recipe: { pattern: 'reef', seed: 1, cells: 40_000 },
    rule: CORAL,
  },
  {
    name: 'boil',
    pace: 1 / 4,
    canBeCropped: true,
    recipe: { pattern: 'bubbles', seed: 1, cells: 40_000 },
    rule: BOIL,
  },
  {
    name: 'four',
    opensPaused: true,
    recipe: { pattern: 'random', seed: 2699, cells: 4 },
  },
  {
    name: 'crowd',
    recipe: { pattern: 'random', seed: 3, cells: 2500 },
  },
  {
    name: 'stripes',
    pace: 1 / 4,
    recipe: { pattern: 'stripes', seed: 3, cells: 16_000 },
  },
  {
    name: 'word',
    recipe: { pattern: 'word', seed: 1, cells: 16_000 },
  },
  {
    name: 'frost',
    pace: 1 / 2,
    recipe: { pattern: 'frost', seed: 2, cells: 36_000 },
  },
  {
    name: 'whirlpools',
    recipe: { pattern: 'whirlpools', seed: 1, cells: 100_000 },
  },
  {
    name: 'million',
    recipe: { pattern: 'loom', seed: 2, cells: 1_000_000 },
  },
  {
    name: 'galaxy',
    canBeCropped: true,
    recipe: { pattern: 'galaxy', seed: 2, cells: 1_000_000 },
    rule: SWARMS,
  },
];

/** The sample that a recipe makes, if any. A link to a sample may spell out its recipe. */
export function sampleWith({
  pattern,
  seed,
  cells,
  version = 1,
  crowding,
}: Recipe): Sample | undefined {
  if (version !== 1 || crowding) return undefined;
  return SAMPLES.find(
    ({ recipe }) => recipe.pattern === pattern && recipe.seed === seed && recipe.cells === cells,
  );
}
