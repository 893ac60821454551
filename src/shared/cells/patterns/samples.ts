import type { Recipe } from './recipe.ts';

/** One world in the page's gallery. Links hold its name, so names and recipes never change. */
export interface Sample {
  name: string;
  title: string;
  /** What to watch for, in a line. */
  description: string;
  /** Its advice is to step, so it does not play by itself. */
  opensPaused?: true;
  /** A share of real time, for one that would be over before its advice had been read. */
  pace?: number;
  recipe: Recipe & { cells: number };
}

export const DEFAULT_SAMPLE: Sample = {
  name: 'loom',
  title: 'Loom',
  description: 'Watch four streams cross and never touch. Recolour a cell to start a jam.',
  recipe: { pattern: 'loom', seed: 1, cells: 20_000 },
};

export const SAMPLES: readonly Sample[] = [
  DEFAULT_SAMPLE,
  {
    name: 'four',
    title: 'Four cells',
    description: 'Watch one cell at a time: choose it, and step.',
    opensPaused: true,
    recipe: { pattern: 'random', seed: 2699, cells: 4 },
  },
  {
    name: 'crowd',
    title: 'Crowd',
    description: 'Watch cells of every size drift, collide and settle into clumps.',
    recipe: { pattern: 'random', seed: 3, cells: 2500 },
  },
  {
    name: 'stripes',
    title: 'Stripes',
    description: 'Watch stripes grow in from the walls of an all-red lattice.',
    pace: 1 / 4,
    recipe: { pattern: 'stripes', seed: 3, cells: 16_000 },
  },
  {
    name: 'word',
    title: 'Word',
    description: 'Watch four letters come apart into their colours, and slowly fray.',
    recipe: { pattern: 'word', seed: 1, cells: 16_000 },
  },
  {
    name: 'frost',
    title: 'Frost',
    description: 'Watch two odd cells in a chequer grow into branching crystals.',
    pace: 1 / 2,
    recipe: { pattern: 'frost', seed: 2, cells: 36_000 },
  },
  {
    name: 'whirlpools',
    title: 'Whirlpools',
    description: 'Watch inner rings lap outer ones, and wind their rays into spirals.',
    recipe: { pattern: 'whirlpools', seed: 1, cells: 100_000 },
  },
  {
    name: 'million',
    title: 'A million',
    description: 'Watch a loom as fine as silk, then zoom in to its single cells.',
    recipe: { pattern: 'loom', seed: 2, cells: 1_000_000 },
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
