/** The recolouring of docs/rules.md, as a student would write it, with room for each mistake. */
import { COLOUR_COUNT, DEFAULT_RULE, EPSILON, STEP, type CellTable } from '#shared/cells/scene.ts';
import type { Lists } from './nearby-cells.ts';
import type { Quirks } from './quirks.ts';

const { ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent } = DEFAULT_RULE;

/** `before` has the positions from before the move. */
export function recoloured(
  cells: CellTable,
  before: CellTable,
  { starts, ids }: Lists,
  quirks: Quirks,
): CellTable {
  const { x, y, radius, range } = cells;
  const colour = cells.colour.slice();
  const seenColour = quirks.recoloursInPlace ? colour : cells.colour;
  const { stalePositions: stale } = quirks;
  const own = stale === 'everyone' ? before : cells;
  const lower = stale === 'everyone' || stale === 'the others' ? before : cells;
  const higher = stale === 'nobody' ? cells : before;

  const after = { x, y, radius, range, colour };
  const counts = [0, 0, 0, 0];
  for (let id = 0; id < colour.length; id++) {
    const ownX = own.x[id];
    const ownY = own.y[id];
    counts[0] = counts[1] = counts[2] = counts[3] = 0;
    if (quirks.countsItself) counts[colour[id]]++;
    for (let at = starts[id]; at < starts[id + 1]; at++) {
      const other = ids[at];
      const others = other < id ? lower : higher;
      const apartX = Math.abs(others.x[other] - ownX);
      const apartY = Math.abs(others.y[other] - ownY);
      const furthest = range[id] + radius[id] + radius[other] + STEP;
      if (apartX > furthest || apartY > furthest) continue;
      if (sees(apartX, apartY, range[id], radius[id], radius[other], quirks)) {
        counts[seenColour[other]]++;
      }
    }
    const once = colourAfter(colour[id], counts, quirks);
    const goesAgain =
      quirks.recoloursAgain === 'same counts' ||
      (quirks.recoloursAgain === 'later colours' && once > colour[id]);
    colour[id] = goesAgain ? colourAfter(once, counts, quirks) : once;
  }
  return after;
}

function sees(
  apartX: number,
  apartY: number,
  range: number,
  ownRadius: number,
  otherRadius: number,
  quirks: Quirks,
): boolean {
  const apart = Math.max(apartX, apartY);
  if (quirks.sightSearch === 'square' && apart > range + ownRadius + EPSILON) return false;
  const assumedRadius = quirks.sightSearch === 'own radius' ? ownRadius : otherRadius;
  const radius = quirks.seesCentresOnly ? 0 : assumedRadius;

  // The centres that are seen fill a square with a rounded rim. The view and the other cell each
  // add their size to the one or to the other, as they are taken to be square or round.
  const halfSide = (quirks.seesInCircle ? 0 : range) + (quirks.seesDiscsAsSquares ? radius : 0);
  const rim = (quirks.seesInCircle ? range : 0) + (quirks.seesDiscsAsSquares ? 0 : radius);
  if (apart < halfSide) return true;
  const dx = Math.max(apartX - halfSide, 0);
  const dy = Math.max(apartY - halfSide, 0);
  return isWithin(dx * dx + dy * dy, rim, quirks);
}

function isWithin(squared: number, rim: number, quirks: Quirks): boolean {
  switch (quirks.inView) {
    case '<= radius + EPS':
      return squared <= (rim + quirks.epsilon) * (rim + quirks.epsilon);
    case '<= radius':
      return squared <= rim * rim;
    case '< radius':
      return squared < rim * rim;
    case '< radius - EPS':
      return Math.sqrt(squared) < rim - EPSILON;
  }
}

function colourAfter(colour: number, counts: number[], quirks: Quirks): number {
  const seen = counts[0] + counts[1] + counts[2] + counts[3];
  const previous = (colour + COLOUR_COUNT - 1) % COLOUR_COUNT;
  const over = 100 * counts[colour] - ownOverPercent * seen;
  const under = previousUnderPercent * seen - 100 * counts[previous];
  if (counts[colour] >= ownAtLeast && (over > 0 || (over === 0 && quirks.firesAt70))) {
    return (colour + 1) % COLOUR_COUNT;
  }
  const isRare = under > 0 || (under === 0 && quirks.firesAt10);
  return counts[previous] >= previousAtLeast && isRare ? previous : colour;
}
