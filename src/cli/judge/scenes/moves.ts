/** Scenes that take every colour through every branch of the move. */
import { HEADINGS, type Cell } from '#shared/cells/scene.ts';
import type { Random } from '#shared/random.ts';
import {
  COLOURS,
  SHORT_RANGE,
  askingAll,
  oppositeOf,
  pointFrom,
  rounded,
  roundedCell,
  timeIn,
  type Draft,
} from './draft.ts';

const [RED, GREEN, BLUE, YELLOW] = COLOURS;
const LANE_WIDTH = 4;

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

/** A second cell, as the first meets it. */
interface Meeting {
  colour: number;
  ahead: number;
  aside: number;
  radius: number;
}

/** Every way in which two cells meet, each in a lane of its own, and in both orders of id. */
export function contacts(random: Random): Draft {
  const cells: Cell[] = [];
  const lanesUsed = { vertical: 0, horizontal: 0 };
  for (const colour of COLOURS) {
    const axis = HEADINGS[colour].x === 0 ? 'vertical' : 'horizontal';
    for (const isLowerId of [true, false]) {
      const radius = (6 + random.below(4)) / 32;
      for (const { ahead, aside, ...other } of meetings(colour, radius, random)) {
        // Along its lane a cell is near 0, where a small error is a large share of the coordinate.
        const across = LANE_WIDTH * (2 + lanesUsed[axis]++);
        const isOutward = colour === RED || colour === YELLOW;
        const along = (isOutward ? 0.41 : 1.6) + random.between(0, 0.1);
        const start = axis === 'vertical' ? { x: across, y: along } : { x: along, y: across };
        const first = { ...start, radius, range: SHORT_RANGE, colour };
        const second = { ...first, ...other, ...pointFrom(start, colour, ahead, aside) };
        cells.push(...(isLowerId ? [first, second] : [second, first]));
      }
    }
  }
  const side = LANE_WIDTH * (lanesUsed.vertical + 3);
  return {
    width: side,
    height: side + 1,
    cells: cells.map((cell) => roundedCell(cell)),
    queries: askingAll(cells.length, [1, 4, 12]),
  };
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
    // A graze, a queue, and a parting.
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
