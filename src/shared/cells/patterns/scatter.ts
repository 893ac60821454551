/** The `random` pattern. */
import type { Random } from '#shared/random.ts';
import type { Arena } from '../scene.ts';
import { ASPECT, Layout, THOUSANDTHS, drawRipple } from './layout.ts';
import type { Crowding } from './recipe.ts';

/** The share of cells that ignore the colour of their region. */
const STRAYS = 0.15;

/** The side of a plot in a world of a chosen density, unless the world is too sparse for it. */
const USUAL_PLOT_SIDE = 3 * THOUSANDTHS;

/** A grid of square plots, and their cells' traits: each is drawn once a cell, in the order of ids. */
interface Plots {
  columns: number;
  rows: number;
  side: number;
  radius(id: number): number;
  range(): number;
  colour(column: number, row: number): number;
}

export function scatter(count: number, random: Random): Arena {
  const side = 2000 + random.below(3000);
  const plotCount = Math.max(1, count * random.between(1.2, 2));
  const rows = Math.ceil(Math.sqrt(plotCount / random.between(1.2, 1.8)));
  const columns = Math.ceil(plotCount / rows);
  const farthestRange = side * random.between(1.5, 3);
  const regionColour = drawRegions(random);
  return fillPlots(count, random, {
    columns,
    rows,
    side,
    radius: () => Math.round(side * drawRadiusInPlots(random)),
    range: () => Math.round(farthestRange * random.fraction()),
    colour: (column, row) =>
      random.chance(STRAYS) ? random.below(4) : regionColour(column / rows, row / rows),
  });
}

/**
 * A sparse world has larger plots. In a dense one, the cells swell toward filling theirs. Colours are
 * evenly mixed, because a band of one colour, in which every cell saw far, would flash as a whole.
 */
export function scatterToDensity(count: number, random: Random, crowding: Crowding): Arena {
  const rows = Math.max(1, Math.round(Math.sqrt(count / ASPECT)));
  const columns = Math.max(1, Math.ceil(count / rows));
  const radii = new Float64Array(count).map(() => drawRadiusInPlots(random));
  const wantedSquares = ((crowding.density / 100) * columns * rows) / Math.PI;
  const squares = radii.reduce((sum, radius) => sum + radius * radius, 0);
  const side = Math.round(USUAL_PLOT_SIDE * Math.sqrt(Math.max(squares / wantedSquares, 1)));
  const swelling = squares < wantedSquares ? swellingBy(radii, wantedSquares - squares) : 0;
  return fillPlots(count, random, {
    columns,
    rows,
    side,
    radius: (id) => Math.round(USUAL_PLOT_SIDE * (radii[id] + swelling * (0.5 - radii[id]))),
    range: () => Math.round(crowding.sight * THOUSANDTHS),
    colour: () => random.below(4),
  });
}

/** Most cells are small. */
function drawRadiusInPlots(random: Random): number {
  const size = random.fraction();
  return 0.08 + 0.37 * size * size * size;
}

/** The share of the way to 0.5 that every radius must go, for the sum of their squares to gain this. */
function swellingBy(radii: Float64Array, gain: number): number {
  const a = radii.reduce((sum, radius) => sum + (0.5 - radius) * (0.5 - radius), 0);
  const b = radii.reduce((sum, radius) => sum + radius * (0.5 - radius), 0);
  return (Math.sqrt(b * b + a * gain) - b) / a;
}

/** Each cell lies somewhere in a square plot of its own, so none overlap and nothing is retried. */
function fillPlots(
  count: number,
  random: Random,
  { columns, rows, side, ...traits }: Plots,
): Arena {
  // Ids follow no spatial order, as in the files that people write.
  const plots = new Uint32Array(columns * rows).map((_, plot) => plot);
  random.shuffle(plots);

  const layout = new Layout(count, THOUSANDTHS);
  for (let id = 0; id < count; id++) {
    const [column, row] = [plots[id] % columns, Math.floor(plots[id] / columns)];
    const radius = traits.radius(id);
    const room = side - 2 * radius + 1;
    const x = column * side + radius + random.below(room);
    const y = row * side + radius + random.below(room);
    const range = traits.range();
    layout.add(x, y, radius, range, traits.colour(column, row));
  }
  return layout.enclose(columns * side, rows * side);
}

/** Winding bands of the four colours. The rule only wakes up where one colour has a majority. */
function drawRegions(random: Random): (x: number, y: number) => number {
  const [a, b, c] = Array.from({ length: 3 }, () => drawRipple(random, 1.2));
  return (x, y) => Math.floor(3 * (a(x, y) + b(x, y) + c(x, y))) % 4;
}
