import type { CellTable } from '#shared/cells/scene.ts';
import type { TypicalSizes } from '#shared/cells/types.ts';

const FOR_AN_EMPTY_WORLD: TypicalSizes = { radius: 0.5, range: 2, largeRadius: 0.5 };

/** A prime, so that a sample does not keep step with a pattern's rows. */
const SAMPLE_SIZE = 251;

export function typicalSizes({ radius, range, colour }: CellTable): TypicalSizes {
  const sampled = Math.min(SAMPLE_SIZE, colour.length);
  const rows = Array.from({ length: sampled }, (_, at) =>
    Math.floor((at * colour.length) / sampled),
  ).filter((row) => radius[row] > 0);
  if (rows.length === 0) return FOR_AN_EMPTY_WORLD;

  const quantile = (column: Float64Array, share: number): number =>
    Float64Array.from(rows, (row) => column[row]).sort()[Math.floor(rows.length * share)];
  return {
    radius: quantile(radius, 0.5),
    range: quantile(range, 0.5),
    largeRadius: quantile(radius, 0.95),
  };
}
