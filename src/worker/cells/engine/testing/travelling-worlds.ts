/** Seeded worlds in which forecasts are made, each shaped to break one of their assumptions. */
import { RUNNER_RANGE, addSignposts, lapTicks, runnerAt } from '#shared/cells/patterns/circuit.ts';

const [RED, GREEN, BLUE, YELLOW] = [0, 1, 2, 3];
const STEP = 1 / 15;

/** Lengths are given in steps. Ids carry no spatial order, unless `inOrder`. */
function inSteps(random, width, height, cells, inOrder = false) {
  if (!inOrder) random.shuffle(cells);
  return {
    width: width * STEP,
    height: height * STEP,
    cells: cells.map(({ x, y, radius, range, colour }) => {
      return { x: x * STEP, y: y * STEP, radius: radius * STEP, range: range * STEP, colour };
    }),
  };
}

function grid(columns, rows, cellAt) {
  return Array.from({ length: columns * rows }, (_, i) =>
    cellAt(i % columns, Math.floor(i / columns)),
  );
}

export const TRAVELLING_WORLDS = {
  'four streams that cross by a hair, and a few cells that do not clear it': (random) => {
    // On a chessboard of this square, crossing cells pass at 12 / √2 steps.
    const widest = 6 / Math.SQRT2;
    const hair = () => random.pick([0.02, 0.001, 1e-6, -0.001, -0.01, -0.05, -0.4]);
    const cells = grid(16, 16, (column, row) => ({
      x: 90 + 13 * column,
      y: 90 + 13 * row,
      radius: random.chance(0.15) ? widest + hair() : random.between(1, widest),
      range: 5,
      colour: (column + row) % 2 === 0 ? [RED, GREEN][column % 2] : [BLUE, YELLOW][row % 2],
    }));
    return inSteps(random, 380, 380, cells);
  },

  'lanes of followers, less than a step from touching, that run into a wall': (random) => {
    const cells = grid(16, 15, (lane, place) => ({
      x: 5 + 8.1 * lane + random.pick([0, 0, 0, 0.09, -0.12]),
      y: 5 + 10 * place + random.between(-0.95, 0.95),
      radius: 4,
      range: 0,
      colour: RED,
    }));
    return inSteps(random, 135, 150 + random.between(15, 50), cells);
  },

  'wanderers that meet, stop, and change colour by what comes into view': (random) => {
    const cells = grid(17, 17, (column, row) => ({
      x: 40 * column + random.between(12, 28),
      y: 40 * row + random.between(12, 28),
      radius: random.between(1, 11),
      range: random.between(0, 85),
      colour: random.chance(0.45) ? (column >> 3) + 2 * (row % 2) : random.below(4),
    })).map((cell) => ({ ...cell, colour: cell.colour % 4 }));
    return inSteps(random, 680, 680, cells);
  },

  'runners that turn at clumps of jammed specks': (random) => {
    const cells = [];
    const layout = {
      add: (x, y, radius, range, colour) => cells.push({ x, y, radius, range, colour }),
    };
    for (const inset of [10, 20, 30]) {
      const circuit = {
        left: inset,
        bottom: inset,
        width: 220 - 2 * inset,
        height: 220 - 2 * inset,
      };
      for (let tick = random.below(15); tick < lapTicks(circuit) - 15; tick += 15) {
        cells.push({
          ...runnerAt(circuit, tick),
          radius: random.between(1, 4.2),
          range: RUNNER_RANGE,
        });
      }
      addSignposts(layout, circuit);
    }
    return inSteps(random, 220, 220, cells);
  },

  'jams whose heads turn away when they see a runner': (random) => {
    const cells = Array.from({ length: 14 }, (_, queue) => {
      const x = 30 + 60 * queue;
      const length = 3 + random.below(28);
      // The head sees the queue behind it, and is on the wall or against a cell that faces it.
      const top = random.pick([400, 380]);
      const reds = Array.from({ length }, (_, place) => {
        return { x, y: top - 4 - 8 * place, radius: 4, range: place === 0 ? 13 : 0, colour: RED };
      });
      const facing = { x, y: top + 4, radius: 4, range: 0, colour: GREEN };
      const runner = {
        x: x + 12,
        y: top - random.between(30, 70),
        radius: 2,
        range: 0,
        colour: RED,
      };
      const second = { ...runner, x: x - 12 };
      return [...reds, ...(top < 400 ? [facing] : []), runner, second];
    }).flat();
    return inSteps(random, 860, 400, cells, random.chance(0.5));
  },

  'a flock that begins to churn, beside one that goes on': (random) => {
    const flock = (left, colour, range) =>
      grid(10, 10, (column, row) => ({
        x: left + 20 * column + random.between(-4, 4),
        y: 60 + 20 * row + random.between(-4, 4),
        radius: random.between(1, 5),
        range,
        colour,
      }));
    // With a third of strangers in view nobody is crowded, until those have gone past.
    const strangers = grid(10, 10, (column, row) => {
      return { x: 70 + 20 * column, y: 70 + 20 * row, radius: 0.5, range: 0, colour: GREEN };
    });
    return inSteps(random, 620, 400, [...flock(60, RED, 32), ...strangers, ...flock(330, BLUE, 3)]);
  },

  'islands with long gaps between, and one cell that sees across': (random) => {
    const cells = Array.from({ length: 12 }, (_, island) =>
      grid(3 + random.below(4), 5, (column, row) => ({
        x: 80 + 330 * (island % 4) + 20 * column + random.between(-4, 4),
        y: 80 + 330 * (island >> 2) + 20 * row + random.between(-4, 4),
        radius: random.between(1, 4),
        range: random.between(0, 30),
        colour: random.below(4),
      })),
    ).flat();
    random.pick(cells).range = 110;
    return inSteps(random, 1300, 950, cells);
  },
};
