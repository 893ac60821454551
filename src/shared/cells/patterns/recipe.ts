export const PATTERN_NAMES = [
  'random',
  'loom',
  'whirlpools',
  'stripes',
  'frost',
  'word',
  'flocks',
  'reef',
  'bubbles',
  'galaxy',
] as const;
export type PatternName = (typeof PATTERN_NAMES)[number];

/**
 * Links hold recipes, so a released pattern must give the same cells for good. To change one, raise
 * this number and keep the old code for recipes that name the old number.
 */
export const PATTERNS_VERSION = 1;

/** All that it takes to make a world again. It may come from a link, so generating checks it. */
export interface Recipe {
  pattern: string;
  seed: number;
  /** Without a count, the pattern chooses one. */
  cells?: number;
  /** 1 when absent. */
  version?: number;
  /** For `random` alone. Without one, the seed decides how full the world is, and who sees how far. */
  crowding?: Crowding;
}

export interface Crowding {
  /** The percentage of the floor that cells cover. */
  density: number;
  /** The range of every cell. */
  sight: number;
}

export const USUAL_CROWDING: Readonly<Crowding> = { density: 35, sight: 7 };

export const CROWDING_BOUNDS: Record<keyof Crowding, { min: number; max: number }> = {
  density: { min: 1, max: 60 },
  sight: { min: 0, max: 1000 },
};

/** Either number may be left out, and is then the usual one. With neither, there is no crowding. */
export function crowdingOf({ density, sight }: Partial<Crowding>): Crowding | undefined {
  if (density === undefined && sight === undefined) return undefined;
  return { density: density ?? USUAL_CROWDING.density, sight: sight ?? USUAL_CROWDING.sight };
}
