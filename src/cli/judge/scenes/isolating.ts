import { readScene } from '#shared/cells/files/read-scene.ts';
import type { Random } from '#shared/random.ts';
import type { Mistake } from '#worker/cells/mistakes/catalogue.ts';
import { rounded, toDraft, type Draft } from './draft.ts';

/**
 * Quarters are exact in binary, and a slide of less than this leaves the coordinates whose rounding
 * matters, from 32 to 64 and from 2048 to 4096, with the same exponent and so the same error.
 */
const SLIDE_QUARTERS = 80;
const MOST_EXTRA_HEIGHT = 5;

export function isolatingScene({ scene }: Mistake): Draft {
  return toDraft(readScene(scene).scene);
}

/** The same cells further right, under a higher ceiling. */
export function slidSideways({ width, height, cells, queries }: Draft, random: Random): Draft {
  const slide = (1 + random.below(SLIDE_QUARTERS)) / 4;
  return {
    width: width + Math.ceil(slide),
    height: height + random.below(MOST_EXTRA_HEIGHT + 1),
    cells: cells.map((cell) => ({ ...cell, x: rounded(cell.x + slide, 5) })),
    queries,
  };
}
