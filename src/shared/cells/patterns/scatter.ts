/** The `random` pattern. Its lengths are whole thousandths, which keeps its files easy to read. */
import type { Random } from '#shared/random.ts';
import type { Arena } from '../scene.ts';
import { Layout } from './layout.ts';
import { wave } from './waves.ts';

const THOUSANDTHS = 1000;

/** The share of cells that ignore the colour of their region. */
const STRAYS = 0.15;

/** Each cell lies somewhere in a square plot of its own, so none overlap and nothing is retried. */
export function scatter(count: number, random: Random): Arena {
  const plotSide = 2000 + random.below(3000);
  const plotCount = Math.max(1, count * random.between(1.2, 2));
  const rows = Math.ceil(Math.sqrt(plotCount / random.between(1.2, 1.8)));
  const columns = Math.ceil(plotCount / rows);
  const farthestRange = plotSide * random.between(1.5, 3);
  const regionColour = drawRegions(random);

  // Ids follow no spatial order, as in the files that people write.
  const plots = new Uint32Array(columns * rows).map((_, plot) => plot);
  random.shuffle(plots);

  const layout = new Layout(count, THOUSANDTHS);
  for (const plot of plots.subarray(0, count)) {
    const [column, row] = [plot % columns, Math.floor(plot / columns)];
    const size = random.fraction();
    const radius = Math.round(plotSide * (0.08 + 0.37 * size * size * size));
    const room = plotSide - 2 * radius + 1;
    const x = column * plotSide + radius + random.below(room);
    const y = row * plotSide + radius + random.below(room);
    const range = Math.round(farthestRange * random.fraction());
    const colour = random.chance(STRAYS)
      ? random.below(4)
      : regionColour(column / rows, row / rows);
    layout.add(x, y, radius, range, colour);
  }
  return layout.enclose(columns * plotSide, rows * plotSide);
}

/** Winding bands of the four colours. The rule only wakes up where one colour has a majority. */
function drawRegions(random: Random): (x: number, y: number) => number {
  const ripples = Array.from({ length: 3 }, () => ({
    perX: random.between(-1.2, 1.2),
    perY: random.between(-1.2, 1.2),
    phase: random.fraction(),
  }));
  return (x, y) => {
    let level = 0;
    for (const { perX, perY, phase } of ripples) level += wave(perX * x + perY * y + phase);
    return Math.floor(3 * level) % 4;
  };
}
