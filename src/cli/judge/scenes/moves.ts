/** Scenes that take every colour through every branch of the move. */
import { BLUE, GREEN, RED, YELLOW } from '#shared/cells/patterns/layout.ts';
import { HEADINGS, type Cell } from '#shared/cells/scene.ts';
import type { Point } from '#shared/cells/shapes.ts';
import type { Random } from '#shared/random.ts';
import {
  COLOURS,
  HAIR,
  SHORT_RANGE,
  askingAll,
  oppositeOf,
  pointFrom,
  rounded,
  roundedCell,
  timeIn,
  type Draft,
} from './draft.ts';

const LANE_WIDTH = 4;
/** Room for the lanes of `contacts`. */
const LANES_SIDE = 160;

export function loneCell(random: Random): Draft {
  const [x, y] = [random.between(0.6, 0.9), random.between(0.6, 1.4)];
  const cell = { x, y, radius: random.between(0.3, 0.5), range: 2, colour: YELLOW };
  const queries = [{ seconds: 0, id: 0 }, ...askingAll(1, [1, 2, 12, 40])];
  return { width: 3, height: 2, cells: [roundedCell(cell, 3)], queries };
}

/** Each colour runs into its wall. Another of that colour starts in a corner, and slides along one. */
export function walls(random: Random): Draft {
  const [width, height] = [6, 4];
  const near = (x: number, y: number, colour: number): Cell => ({
    x: x + random.between(-0.1, 0.1),
    y: y + random.between(-0.1, 0.1),
    radius: random.between(0.35, 0.45),
    range: SHORT_RANGE,
    colour,
  });
  const inCorner = (isRight: boolean, isTop: boolean, colour: number): Cell => {
    const radius = rounded(random.between(0.1, 0.2), 4);
    const [x, y] = [isRight ? width - radius : radius, isTop ? height - radius : radius];
    return { x, y, radius, range: SHORT_RANGE, colour };
  };
  const cells = [
    ...[near(2.5, 2.9, RED), near(3.5, 1.1, GREEN), near(1.1, 2.5, BLUE), near(4.9, 1.5, YELLOW)],
    ...[inCorner(false, false, RED), inCorner(true, true, GREEN)],
    ...[inCorner(true, false, BLUE), inCorner(false, true, YELLOW)],
  ].map((cell) => roundedCell(cell, 4));
  return { width, height, cells, queries: askingAll(cells.length, [1, 6, 16]) };
}

/** A row that fills its world, so that nothing ever moves, while the colours go on changing. */
export function jam(random: Random): Draft {
  const [count, radius, colour] = [4 + random.below(2), 1 + random.below(20), random.pick(COLOURS)];
  const cells = Array.from({ length: count }, (_, id) => {
    return { x: (2 * id + 1) * radius, y: radius, radius, range: 2 * count * radius, colour };
  });
  const queries = askingAll(count, [1, 2, 3, 4, 7, 10]);
  return { width: 2 * count * radius, height: 2 * radius, cells, queries };
}

/** A long way, far from the origin, where any loss of precision adds up. */
export function longRun(random: Random): Draft {
  const cells = COLOURS.map((colour) => {
    const [x, y] = [colour % 2, colour >> 1].map((at) => 550 + 60 * at + random.between(0, 9));
    return roundedCell({ x, y, radius: 10, range: 1, colour }, 3);
  });
  return { width: 700, height: 650, cells, queries: askingAll(cells.length, [60, 120]) };
}

/** A second cell, as the first meets it. */
interface Meeting {
  colour: number;
  ahead: number;
  aside: number;
  radius: number;
}

/** Gives out parallel lanes, in which groups of cells move along their axis without meeting others. */
class Lanes {
  readonly #cells: Cell[] = [];
  readonly #used = { vertical: 0, horizontal: 0 };

  /** The point in a new lane that is `along` from the bottom, or from the left. */
  next(colour: number, along: number): Point {
    const axis = HEADINGS[colour].x === 0 ? 'vertical' : 'horizontal';
    const across = LANE_WIDTH * (2 + this.#used[axis]++);
    return axis === 'vertical' ? { x: across, y: along } : { x: along, y: across };
  }

  /** A cell at the start of a new lane. It is near 0, where a small error is a large share. */
  mover(colour: number, radius: number, random: Random): Cell {
    const along = (isOutward(colour) ? 0.41 : 1.6) + random.between(0, 0.1);
    return { ...this.next(colour, along), radius, range: SHORT_RANGE, colour };
  }

  add(...cells: Cell[]): void {
    this.#cells.push(...cells.map((cell) => roundedCell(cell)));
  }

  draft(ticks: number[]): Draft {
    const cells = this.#cells;
    return {
      width: LANES_SIDE,
      height: LANES_SIDE,
      cells,
      queries: askingAll(cells.length, ticks),
    };
  }
}

function isOutward(colour: number): boolean {
  return colour === RED || colour === YELLOW;
}

function met(mover: Cell, { ahead, aside, ...other }: Meeting): Cell {
  return { ...mover, ...other, ...pointFrom(mover, mover.colour, ahead, aside) };
}

/** Every way in which two cells meet, in both orders of id. */
export function contacts(random: Random): Draft {
  const lanes = new Lanes();
  for (const colour of COLOURS) {
    for (const isLowerId of [true, false]) {
      const radius = (6 + random.below(4)) / 32;
      for (const meeting of meetings(colour, radius, random)) {
        const mover = lanes.mover(colour, radius, random);
        const other = met(mover, meeting);
        lanes.add(...(isLowerId ? [mover, other] : [other, mover]));
      }
    }
  }
  return lanes.draft([1, 4, 12]);
}

/** Two obstacles within one step, of which the nearer must win: two cells, or a wall and a cell. */
export function twoObstacles(random: Random): Draft {
  const lanes = new Lanes();
  const [radius, small] = [0.2, 0.05];
  const obstacle = (mover: Cell, colour: number, aside: number, gap: number): Cell => {
    const depth = Math.sqrt((radius + small) ** 2 - aside ** 2);
    return met(mover, { colour, radius: small, aside, ahead: depth + gap });
  };
  for (const colour of COLOURS) {
    const [near, far] = [random.between(0.003, 0.008), random.between(0.05, 0.06)];
    // The obstacle that is met first has the nearer centre in one lane, and not in the other.
    for (const [first, second] of [
      [near, far],
      [far, near],
    ]) {
      const mover = lanes.mover(colour, radius, random);
      const oncoming = oppositeOf(colour);
      lanes.add(
        mover,
        obstacle(mover, oncoming, 0, first),
        obstacle(mover, oncoming, 0.21, second),
      );
    }
    const start = lanes.next(
      colour,
      isOutward(colour) ? LANES_SIDE - radius - near : radius + near,
    );
    const mover = { ...start, radius, range: SHORT_RANGE, colour };
    lanes.add(mover, obstacle(mover, colour, 0.235, far));
  }
  return lanes.draft([1, 2]);
}

function meetings(colour: number, ownRadius: number, random: Random): Meeting[] {
  const radius = (4 + random.below(8)) / 32;
  const reach = ownRadius + radius;
  const gap = (): number => random.between(0.08, 0.3);
  const oncoming = { colour: oppositeOf(colour), radius };
  const side = random.pick([-1, 1]);
  return [
    // Head on, and off centre on either side.
    { ...oncoming, ahead: reach + gap(), aside: 0 },
    { ...oncoming, ahead: reach + gap(), aside: reach * random.between(0.3, 0.8) },
    { ...oncoming, ahead: reach + gap(), aside: -reach * random.between(0.3, 0.8) },
    // Barely in the way, a graze, a queue, and a parting.
    { ...oncoming, ahead: gap(), aside: -side * (reach - HAIR) },
    { ...oncoming, ahead: random.between(0.002, 0.01), aside: side * reach },
    { colour, radius, ahead: reach + random.between(0.002, 0.02), aside: 0 },
    { ...oncoming, radius: 0.0625, ahead: -ownRadius - 0.0625, aside: 0 },
    // Across its path, from either side.
    ...COLOURS.filter((other) => other !== colour && other !== oncoming.colour).map((other) => ({
      colour: other,
      radius,
      ahead: reach + gap() / 4,
      aside: -(HEADINGS[other].x + HEADINGS[other].y) * reach * random.between(0.1, 0.5),
    })),
  ];
}

/** Queries out of order, repeated, at one time and in one tick. */
export function tangledQueries(random: Random): Draft {
  const cells = [RED, GREEN].map((colour) => ({
    x: 1 + colour + random.between(0, 0.3),
    y: (colour === RED ? 0.3 : 1.5) + random.between(0, 0.1),
    radius: 0.2,
    range: SHORT_RANGE,
    colour,
  }));
  const asked = [
    { seconds: timeIn(15), id: 1 },
    { seconds: timeIn(3), id: 0 },
    { seconds: timeIn(3), id: 1 },
    { seconds: 0, id: 0 },
    { seconds: timeIn(9), id: 0 },
    { seconds: timeIn(15), id: 1 },
    { seconds: timeIn(9) + 0.01, id: 1 },
    { seconds: timeIn(1), id: 0 },
  ];
  const queries = asked.map(({ seconds, id }) => ({ seconds: rounded(seconds, 2), id }));
  return { width: 4, height: 3, cells: cells.map((cell) => roundedCell(cell, 3)), queries };
}
