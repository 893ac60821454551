/** Seeded worlds, each shaped to reach a particular path of the engine. */
import { NAMED_RULES } from '#shared/cells/rule.ts';
import { DEFAULT_RULE, createCellTable, setCell } from '#shared/cells/scene.ts';
import { TRAVELLING_WORLDS } from './travelling-worlds.ts';

const [RED, GREEN, BLUE, YELLOW] = [0, 1, 2, 3];

/** `count` cells, one in each square of side `pitch`. Ids carry no spatial order. */
function scattered(random, count, pitch, traits) {
  const columns = Math.ceil(Math.sqrt(count));
  const cells = Array.from({ length: count }, (_, i) => {
    const cell = {
      radius: pitch * random.between(0.2, 0.45),
      colour: random.below(4),
      ...traits(i),
    };
    const place = (square) => square * pitch + random.between(cell.radius, pitch - cell.radius);
    return { x: place(i % columns), y: place(Math.floor(i / columns)), ...cell };
  });
  random.shuffle(cells);
  return { width: columns * pitch, height: columns * pitch, cells };
}

function crowd(random, count = 250) {
  return scattered(random, count, 1.6, () => ({ range: random.between(1, 3) }));
}

/** Touching red cells in one column, with the head free to move. */
export function queue(count, headFirst) {
  const cells = Array.from({ length: count }, (_, i) => {
    return { x: 1, y: 0.5 + i, radius: 0.5, range: 0, colour: RED };
  });
  return { width: 4, height: count + 1, cells: headFirst ? cells.reverse() : cells };
}

export const WORLDS = {
  ...TRAVELLING_WORLDS,

  'a crowd that jams and falls asleep': crowd,

  'one colour, which changes on every tick': (random) =>
    scattered(random, 250, 1.6, () => ({ range: random.between(1.5, 4), colour: RED })),

  'a lively rule, among cells that see thirty others': (random) => ({
    ...scattered(random, 300, 3, () => ({ range: 7 })),
    rule: random.pick(NAMED_RULES.slice(1)).rule,
  }),

  'sight about as long as a neighbour list reaches': (random) => ({
    ...scattered(random, 500, 3, () => ({ range: random.between(15, 27) })),
    rule: { ownAtLeast: 30, ownOverPercent: 27, previousAtLeast: 25, previousUnderPercent: 23 },
  }),

  'a lattice of ties and grazes': (random) => {
    const cells = Array.from({ length: 225 }, (_, i) => ({
      x: 1 + 2 * (i % 15),
      y: 1 + 2 * Math.floor(i / 15),
      radius: 1,
      range: random.pick([1, 3, 3, 3, 5]),
      colour: random.chance(0.8) ? RED : random.below(4),
    }));
    random.shuffle(cells);
    return { width: 30, height: 30, cells: cells.slice(random.below(40)) };
  },

  'near misses, a hair either side of each threshold': (random) => {
    const hair = () => random.pick([0, 0, 1e-9, -1e-9, 5e-10, -2e-9, 1e-4, -1e-4, 1 / 15]);
    const cells = Array.from({ length: 150 }, (_, i) => ({
      x: 1 + (i % 12) + hair(),
      y: 1 + Math.floor(i / 12) + hair(),
      radius: 0.5,
      range: random.pick([0.5, 1.5, 2.5]) + hair(),
      colour: random.below(4),
    }));
    random.shuffle(cells);
    return { width: 14, height: 15, cells };
  },

  'a queue in id order': () => queue(200, true),
  'a queue against id order': () => queue(200, false),

  'a sleeping queue that is let go all at once': (random) => {
    const { width, height, cells } = queue(120, random.chance(0.7));
    const gate = { x: 1, y: 120.5, radius: 0.5, range: 0, colour: YELLOW };
    // The gate has to wait for a slow cell to pass, by when the queue is asleep.
    const passer = { x: 2, y: 120.2, radius: 0.5, range: 0, colour: RED };
    return { width, height: height + 4, cells: [gate, ...cells, passer] };
  },

  'blind and all-seeing cells': (random, count = 250) =>
    scattered(random, count, 1.6, () => ({
      range: random.pick([0, 0, 2, 1e6, 1e300, random.between(0, 30)]),
      colour: random.chance(0.62) ? GREEN : random.pick([RED, BLUE, BLUE, YELLOW]),
    })),

  'far sight over a mix that is close to both thresholds': (random) =>
    scattered(random, 400, 1.6, () => ({
      range: random.between(5, 25),
      colour: random.chance(0.7) ? BLUE : random.pick([RED, GREEN, YELLOW]),
    })),

  'far-sighted sleepers, and runners that come into the edge of their view': (random) => {
    const packed = Array.from({ length: 64 }, (_, i) => {
      const range = random.between(19, 26);
      return { x: 40.5 + (i % 8), y: 0.5 + (i >> 3), radius: 0.5, range, colour: RED };
    });
    const runners = Array.from({ length: 8 }, (_, i) => {
      return { x: 15 + random.fraction(), y: 0.5 + i, radius: 0.4, range: 0, colour: YELLOW };
    });
    const rule = { ...DEFAULT_RULE, ownOverPercent: 100 };
    return { width: 48, height: 8, cells: [...packed, ...runners], rule };
  },

  'giants too large for the coarse tests, on every side': (random) => {
    const { width: side, cells } = scattered(random, 500, 0.4, () => ({
      range: random.fraction(),
    }));
    const [corner, middle] = [5000, 5000 + side / 2];
    const giants = [RED, GREEN, BLUE, YELLOW].map((colour) => {
      const radius = random.between(100, 2000);
      const away = side / 2 + radius + 0.2;
      const [x, y] = [middle + away * [0, 0, 1, -1][colour], middle + away * [-1, 1, 0, 0][colour]];
      return { x, y, radius, range: 0, colour };
    });
    const dwarfs = cells.map((cell) => ({ ...cell, x: corner + cell.x, y: corner + cell.y }));
    return { width: 1e4, height: 1e4, cells: [...dwarfs, ...giants] };
  },

  'one giant among dwarfs': (random) => {
    const world = scattered(random, 300, 0.4, () => ({ range: random.between(0, 1) }));
    const radius = random.pick([3, 40, 3000]);
    const giant = { x: world.width + radius + 0.3, y: 3, radius, range: 2, colour: BLUE };
    world.cells.splice(random.below(300), 0, giant);
    return { ...world, width: world.width + 2 * radius + 1 };
  },

  'points with no radius': (random) =>
    scattered(random, 200, 0.5, () => ({
      radius: random.pick([0, 0, 0.2]),
      range: random.fraction(),
    })),

  'specks much smaller than a step': (random) => {
    const world = scattered(random, 250, 0.01, () => ({ range: random.between(0, 0.03) }));
    return { ...world, width: 1, height: 1 };
  },

  'streams that cross and stretch the tree': (random) =>
    scattered(random, 250, 0.6, () => ({ radius: 0.02, range: random.between(0, 0.4) })),

  'clumps at very different scales, far from the origin': (random) => {
    const clumps = [0.05, 1, 1, 1, 60].flatMap((pitch, clump) => {
      const { cells } = scattered(random, 60, pitch, () => ({
        range: pitch * random.between(0, 3),
      }));
      return cells.map((cell) => ({ ...cell, x: cell.x + 249_000 * clump, y: cell.y + 999_000 }));
    });
    random.shuffle(clumps);
    return { width: 1e6, height: 1e6, cells: clumps };
  },

  'piles, overlaps and cells beyond the walls': (random) => {
    const cells = Array.from({ length: 340 }, (_, i) => ({
      x: i % 8 ? 5 : random.between(-2, 12),
      y: i % 8 ? 5 : random.between(-2, 12),
      radius: random.pick([0.5, random.fraction()]),
      range: random.between(0, 2),
      colour: random.below(4),
    }));
    return { width: 10, height: 10, cells };
  },

  'a handful of cells, or none': (random) => ({
    ...crowd(random, random.below(12)),
    width: 7,
    height: 7,
  }),
};

export function randomRule(random) {
  return {
    ownAtLeast: random.below(5),
    ownOverPercent: random.pick([0, 30, 50, 70, 100]),
    previousAtLeast: random.below(3),
    previousUnderPercent: random.pick([0, 10, 25, 100]),
  };
}

export function withRule(world) {
  return { rule: DEFAULT_RULE, ...world };
}

/** A world of cell objects, as the columns that the engine takes. */
export function toState({ width, height, cells, rule = DEFAULT_RULE }) {
  const living = [...cells.keys()].filter((id) => cells[id]);
  const table = createCellTable(living.length);
  living.forEach((id, row) => setCell(table, row, cells[id]));
  const hasGaps = living.length < cells.length;
  const ids = hasGaps ? { byRow: new Float64Array(living), next: cells.length } : undefined;
  return { width, height, rule, cells: table, ids };
}
