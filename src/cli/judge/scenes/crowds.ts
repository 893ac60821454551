/** Random scenes, for whatever the designed ones do not think of. */
import { COLOUR_COUNT, type Cell } from '#shared/cells/scene.ts';
import type { Random } from '#shared/random.ts';
import { askingAll, roundedCell, type Draft } from './draft.ts';

export interface CrowdPlan {
  cellCount: number;
  width: number;
  height: number;
  /** The radius of the first few cells. The others are smaller than half a unit. */
  largest: number;
  ticks: number[];
}

const LARGE_CELLS = 3;
const LEAST_GAP = 0.001;
/** The share of cells that ignore their quarter's colour. Rule 1 needs a majority to wake it. */
const STRAYS = 0.25;

export function crowd(plan: CrowdPlan, random: Random): Draft {
  const { cellCount, width, height, largest, ticks } = plan;
  const quarters = [0, 1, 2, 3];
  random.shuffle(quarters);
  const cells: Cell[] = [];
  while (cells.length < cellCount) {
    const radius =
      cells.length < LARGE_CELLS ? largest * random.between(0.7, 1) : random.between(0.12, 0.45);
    const margin = radius + LEAST_GAP;
    const [x, y] = [width, height].map((size) => random.between(margin, size - margin));
    const isClear = (other: Cell): boolean =>
      Math.hypot(other.x - x, other.y - y) > other.radius + margin;
    if (!cells.every(isClear)) continue;
    const quarter = quarters[Number(x > width / 2) + 2 * Number(y > height / 2)];
    const colour = random.chance(STRAYS) ? random.below(COLOUR_COUNT) : quarter;
    cells.push(roundedCell({ x, y, radius, range: random.between(0.2, 3), colour }, 4));
  }
  random.shuffle(cells);
  return { width, height, cells, queries: askingAll(cellCount, ticks) };
}
