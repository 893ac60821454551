/** Scenes like the course's two large ones, at any number of cells. */
import type { Cell } from '#shared/cells/scene.ts';
import type { Random } from '#shared/random.ts';
import { roundedCell, type Layout } from '#worker/cells/judge/layout.ts';

export interface LargePlan {
  name: string;
  /** The number of cells in the course's scene of this kind. */
  courseCells: number;
  /** Each cell starts somewhere in a square of its own, with this side. */
  plotSide: number;
  /** A dense crowd of several colours soon freezes. One of a single colour turns in every tick. */
  colourCount: number;
  radius: [least: number, most: number];
  range: [least: number, most: number];
}

export const LARGE_PLANS: readonly LargePlan[] = [
  {
    name: 'dense',
    courseCells: 2000,
    plotSide: 2,
    colourCount: 1,
    radius: [0.85, 0.99],
    range: [2.5, 3.5],
  },
  {
    name: 'sparse',
    courseCells: 4000,
    plotSide: 54,
    colourCount: 4,
    radius: [10, 20],
    range: [0.5, 1.5],
  },
];

const ASPECT = 1.25;

export function largeScene(plan: LargePlan, cellCount: number, random: Random): Layout {
  const columns = Math.ceil(Math.sqrt(cellCount * ASPECT));
  const { plotSide } = plan;
  const cells = Array.from({ length: cellCount }, (_, plot): Cell => {
    const place = [plot % columns, Math.floor(plot / columns)];
    const radius = random.between(...plan.radius);
    const margin = radius + 0.001;
    const [x, y] = place.map((at) => at * plotSide + random.between(margin, plotSide - margin));
    const colour = random.below(plan.colourCount);
    return roundedCell({ x, y, radius, range: random.between(...plan.range), colour }, 8);
  });
  random.shuffle(cells);
  const height = plotSide * Math.ceil(cellCount / columns);
  return { width: plotSide * columns, height, cells };
}
