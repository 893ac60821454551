/** The recolouring of docs/rules.md, as a student would write it, with a switch for each mistake. */
import { COLOUR_COUNT, EPSILON, STEP } from '#shared/cells/constants.ts';
import type { Miscount } from '#shared/cells/diagnosis.ts';
import type { CellTable } from '#shared/cells/scene.ts';
import type { Quirks } from './quirks.ts';

/** A tick whose moves are done. */
interface MovedCells {
  /** With the new positions and the old colours. */
  cells: CellTable;
  before: CellTable;
  /** These are known for every cell below the one that is being recoloured. */
  newColours: Uint8Array;
}

export function recoloured(
  cells: CellTable,
  before: CellTable,
  visible: number[][],
  quirks: Quirks,
): CellTable {
  const tick = { cells, before, newColours: cells.colour.slice() };
  const counts = [0, 0, 0, 0];
  for (let id = 0; id < cells.colour.length; id++) {
    countSeen(id, tick, visible[id], quirks, counts);
    tick.newColours[id] = newColour(cells.colour[id], counts, quirks);
  }
  return { ...cells, colour: tick.newColours };
}

/** Fills `counts` with how many of each colour one cell sees. */
export function countSeen(
  id: number,
  { cells, before, newColours }: MovedCells,
  others: number[],
  quirks: Quirks,
  counts: number[],
): void {
  const { radius, colour } = cells;
  const { stalePositions: stale } = quirks;
  const own = stale === 'everyone' ? before : cells;
  const lower = stale === 'everyone' || stale === 'others' ? before : cells;
  const higher = stale === 'nobody' ? cells : before;
  const lowerColour = quirks.recoloursInPlace ? newColours : colour;
  const ownX = own.x[id];
  const ownY = own.y[id];
  const range = cells.range[id] + quirks.slack;
  counts[0] = counts[1] = counts[2] = counts[3] = 0;
  if (quirks.countsItself) counts[colour[id]]++;
  for (const other of others) {
    const places = other < id ? lower : higher;
    const apartX = Math.abs(places.x[other] - ownX);
    const apartY = Math.abs(places.y[other] - ownY);
    const furthest = range + radius[id] + radius[other] + STEP;
    if (apartX > furthest || apartY > furthest) continue;
    if (sees(apartX, apartY, range, radius[id], radius[other], quirks)) {
      counts[(other < id ? lowerColour : colour)[other]]++;
    }
  }
}

export function newColour(colour: number, seen: readonly number[], quirks: Quirks): number {
  const counts = quirks.mistally ? mistallied(seen, quirks.mistally) : seen;
  const once = applyRule(colour, counts, quirks);
  const goesAgain =
    quirks.recoloursAgain === 'same-counts' ||
    (quirks.recoloursAgain === 'later-colours' && once > colour);
  if (quirks.misturn?.[0] === colour && quirks.misturn[1] === once) return quirks.misturn[2];
  return goesAgain ? applyRule(once, counts, quirks) : once;
}

function mistallied(counts: readonly number[], { meant, counted }: Miscount): number[] {
  return counts.with(counted, counts[counted] + counts[meant]).with(meant, 0);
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
  const assumedRadius = quirks.sightSearch === 'own-radius' ? ownRadius : otherRadius;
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
      return squared <= (rim + EPSILON) * (rim + EPSILON);
    case '<= radius':
      return squared <= rim * rim;
    case '< radius':
      return squared < rim * rim;
    case '< radius - EPS':
      return Math.sqrt(squared) < rim - EPSILON;
  }
}

function applyRule(colour: number, counts: readonly number[], quirks: Quirks): number {
  const { rule, firesAtShare } = quirks;
  const seen = counts[0] + counts[1] + counts[2] + counts[3];
  const previous = (colour + COLOUR_COUNT - 1) % COLOUR_COUNT;
  const read = (meant: number, condition: 'count' | 'share'): number =>
    countRead(colour, meant, condition, counts, quirks);
  const excess = (meant: number, percent: number): number =>
    firesAtShare === 'by-rounding'
      ? read(meant, 'share') - (percent / 100) * seen
      : 100 * read(meant, 'share') - percent * seen;
  const holds = (margin: number, which: 'rule-1' | 'rule-2'): boolean =>
    margin > 0 || (margin === 0 && (firesAtShare === which || firesAtShare === 'both'));

  const isCommon = holds(excess(colour, rule.ownOverPercent), 'rule-1');
  if (isCommon && read(colour, 'count') >= rule.ownAtLeast) return (colour + 1) % COLOUR_COUNT;
  const isRare = holds(-excess(previous, rule.previousUnderPercent), 'rule-2');
  return isRare && read(previous, 'count') >= rule.previousAtLeast ? previous : colour;
}

/** What a cell takes for its count of the `meant` colour, in one condition of a rule. */
function countRead(
  colour: number,
  meant: number,
  condition: 'count' | 'share',
  counts: readonly number[],
  { miscount, discountsItselfIn }: Quirks,
): number {
  const isMixedUp = miscount?.watcher === colour && miscount.meant === meant;
  if (isMixedUp && (miscount.conditions === 'both' || miscount.conditions === condition)) {
    return counts[miscount.counted];
  }
  const discounts = discountsItselfIn === 'both' || discountsItselfIn === condition;
  return counts[meant] - (discounts && meant === colour ? 1 : 0);
}
