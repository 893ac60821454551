import type { Recipe } from './recipe.ts';

/** One world in the page's gallery. Links hold its name, so names and recipes never change. */
export interface Sample {
  name: string;
  title: string;
  description: string;
  recipe: Recipe & { cells: number };
}

export const DEFAULT_SAMPLE: Sample = {
  name: 'loom',
  title: 'Loom',
  description: 'Four streams cross for ever. Recolour one cell to start a jam.',
  recipe: { pattern: 'loom', seed: 1, cells: 20_000 },
};

export const SAMPLES: readonly Sample[] = [
  DEFAULT_SAMPLE,
  {
    name: 'four',
    title: 'Four cells',
    description: 'Few enough to follow by hand. Click one, and step.',
    recipe: { pattern: 'random', seed: 2699, cells: 4 },
  },
  {
    name: 'crowd',
    title: 'Crowd',
    description: 'Cells of every size drift, collide and settle into clumps.',
    recipe: { pattern: 'random', seed: 3, cells: 2500 },
  },
  {
    name: 'stripes',
    title: 'Stripes',
    description: 'Stripes grow in from the walls of an all-red lattice. It flashes.',
    recipe: { pattern: 'stripes', seed: 3, cells: 16_000 },
  },
  {
    name: 'word',
    title: 'Word',
    description: 'Four letters come apart into their colours, and slowly fray.',
    recipe: { pattern: 'word', seed: 1, cells: 16_000 },
  },
  {
    name: 'frost',
    title: 'Frost',
    description: 'Two odd cells in a chequer grow into branching crystals.',
    recipe: { pattern: 'frost', seed: 2, cells: 36_000 },
  },
  {
    name: 'whirlpools',
    title: 'Whirlpools',
    description: 'Inner rings lap outer ones, and wind their rays into spirals.',
    recipe: { pattern: 'whirlpools', seed: 1, cells: 100_000 },
  },
  {
    name: 'million',
    title: 'A million',
    description: 'A loom so large that it looks like silk, and it never settles. Zoom in.',
    recipe: { pattern: 'loom', seed: 2, cells: 1_000_000 },
  },
];
