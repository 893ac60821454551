/**
 * Scenes that take every colour through every branch of recolouring. Each is a grid of plots, and in
 * each plot one cell looks at a few others that see nobody.
 */
import { HEADINGS, STEP, type Cell } from '#shared/cells/scene.ts';
import type { Random } from '#shared/random.ts';
import {
  HAIR,
  SHORT_RANGE,
  askingAll,
  colourOn,
  oppositeOf,
  pointFrom,
  roundedCell,
  type Draft,
} from './draft.ts';

/** Cells around (0, 0), where they stand after the first move. */
type Plot = Cell[];

const PLOT_SIDE = 10;
const PLOTS_IN_ROW = 6;
const RADIUS = 0.25;
const ORIGIN = { x: 0, y: 0 };

/** How many a cell sees of its own colour, the next, the one after that, and the previous. */
const COUNTS = [
  // Rule 1 at and around its 3 and its 70%.
  [2, 0, 0, 0],
  [3, 0, 0, 0],
  [3, 1, 0, 0],
  [3, 0, 1, 1],
  [5, 1, 1, 0],
  [6, 1, 2, 0],
  [7, 0, 3, 0],
  [12, 3, 2, 0],
  // Rule 2 at and around its 1 and its 10%.
  [0, 1, 10, 0],
  [0, 4, 4, 1],
  [0, 5, 4, 1],
  [2, 4, 4, 1],
  [3, 8, 8, 2],
  // Both rules hold; and rule 2 would hold again for the new colour.
  [10, 0, 0, 1],
  [0, 9, 1, 1],
  // A majority of another colour means nothing.
  [0, 3, 0, 0],
  [0, 0, 3, 0],
  [0, 0, 0, 3],
];

export function ruleCounts(colour: number, random: Random): Draft {
  const plots = COUNTS.map((counts) => {
    const places = squareOfPlaces(2);
    random.shuffle(places);
    const colours = counts.flatMap((count, on) => Array<number>(count).fill(colourOn(colour, on)));
    const others = colours.map((other, at) => witness(places[at].x, places[at].y, other));
    return [looker(colour, 3), ...others];
  });
  return inPlots(plots, [1, 2], random);
}

/** One cell just in or just out of view, at each side and corner, decides whether rule 1 fires. */
export function viewEdges(colours: readonly number[], random: Random): Draft {
  const plots: Plot[] = [];
  for (const colour of colours) {
    const range = (14 + random.below(5)) / 8;
    const own = [looker(colour, range), witness(-1, 0, colour), witness(1, 0, colour)];
    for (const { x, y } of edgePlaces(colour, range, random)) {
      plots.push([...own, witness(x, y, colour)]);
    }

    // Where a stranger decides, the outcome is the same even for a cell that counts itself.
    const stranger = oppositeOf(colour);
    const others = [...own, witness(0, 1, colour), witness(0, -1, stranger)];
    const corner = range + (colour % 2 === 0 ? 0.85 : -0.5) * RADIUS;
    plots.push([...others, witness(corner, corner, stranger)]);
    plots.push([...others, witness(range + RADIUS / 2, 0, stranger)]);
    plots.push([...others, { ...witness(-range - 0.75, 0, stranger), radius: 1 }]);
  }
  return inPlots(plots, [1], random);
}

function edgePlaces(colour: number, range: number, random: Random): { x: number; y: number }[] {
  const places = [];
  for (const { x, y } of HEADINGS) {
    for (const radii of [random.between(0.6, 0.9), random.between(1.1, 1.4)]) {
      places.push({ x: x * (range + radii * RADIUS), y: y * (range + radii * RADIUS) });
    }
    // A disc meets a corner if it is under 0.71 radii beyond it on both axes.
    for (const radii of [random.between(0.4, 0.65), random.between(0.76, 0.95)]) {
      const far = range + radii * RADIUS;
      places.push({ x: (x - y) * far, y: (x + y) * far });
    }
  }
  // Only across the direction of travel does a touch stay exact.
  const touches = [-1, 1].flatMap((side) =>
    [0, HAIR].map((gap) => pointFrom(ORIGIN, colour, 0, side * (range + RADIUS + gap))),
  );
  return [...places, ...touches];
}

function looker(colour: number, range: number): Cell {
  // It is larger than the others, so that a search by its own radius is never a close call.
  return { ...ORIGIN, radius: 1.5 * RADIUS, range, colour };
}

function witness(x: number, y: number, colour: number): Cell {
  return { x, y, radius: RADIUS, range: SHORT_RANGE, colour };
}

/** The whole-numbered points around (0, 0), out to `reach` on each axis. */
function squareOfPlaces(reach: number): { x: number; y: number }[] {
  const places = [];
  for (let x = -reach; x <= reach; x++) {
    for (let y = -reach; y <= reach; y++) if (x !== 0 || y !== 0) places.push({ x, y });
  }
  return places;
}

function inPlots(plots: Plot[], ticks: number[], random: Random): Draft {
  random.shuffle(plots);
  const cells = plots.flatMap((plot, at) => {
    const x = PLOT_SIDE * ((at % PLOTS_IN_ROW) + 0.5);
    const y = PLOT_SIDE * (Math.floor(at / PLOTS_IN_ROW) + 0.5);
    return plot.map((cell) => {
      const start = pointFrom({ x: x + cell.x, y: y + cell.y }, cell.colour, -STEP, 0);
      return roundedCell({ ...cell, ...start }, 4);
    });
  });
  const height = PLOT_SIDE * Math.ceil(plots.length / PLOTS_IN_ROW);
  return {
    width: PLOT_SIDE * PLOTS_IN_ROW,
    height,
    cells,
    queries: askingAll(cells.length, ticks),
  };
}
