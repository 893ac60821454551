/** Rooms that take each colour through every branch of the move. Their cells see nobody. */
import { HEADINGS, type Cell } from '#shared/cells/scene.ts';
import type { Random } from '#shared/random.ts';
import { LONG_TICKS } from '../clock.ts';
import { COLOURS, SHORT_RANGE, oppositeOf, pointAt, rounded, shifted } from '../layout.ts';
import type { TestName } from '../topics.ts';
import { NEAR_MISS, ROUNDING, createRoom, type Room } from './room.ts';

/** Lengths are exact in binary wherever a touch must be. */
const RADIUS = 0.375;
const OTHER_RADIUS = 0.25;
const REACH = RADIUS + OTHER_RADIUS;
const TINY = 1 / 128;
const OFF_CENTRE = 1 / 32;
const WALLED = { width: 15, height: 12 };

export function moveRooms(random: Random): Room[] {
  return [
    ...COLOURS.flatMap((colour) => meetings(colour, rounded(random.between(0.02, 0.04), 3))),
    ...COLOURS.flatMap((colour) => walls(colour, rounded(random.between(0.03, 0.045), 3))),
    ...COLOURS.flatMap((colour) => farJourneys(colour, random)),
    loneCell(random),
  ];
}

function cellAt(colour: number, ahead: number, aside: number, radius: number): Cell {
  return { ...pointAt(colour, ahead, aside), radius, range: SHORT_RANGE, colour };
}

/** How far ahead a cell's centre is when it touches, from `aside` of the line of travel. */
function depthAt(aside: number, reach: number): number {
  return Math.sqrt(reach * reach - aside * aside);
}

/** `gap` is less than a step. */
function meetings(colour: number, gap: number): Room[] {
  const cell = (ahead: number, aside: number, radius = RADIUS, own = colour): Cell => {
    return { ...cellAt(colour, ahead, aside, radius), colour: own };
  };
  /** The colour that crosses the mover's path towards that side. */
  const crossing = (side: number): number => {
    const { x, y } = pointAt(colour, 0, side);
    return HEADINGS.findIndex((heading) => heading.x === x && heading.y === y);
  };
  /** An obstacle that never moves: it and a second cell, further aside, block each other head on. */
  const held = (ahead: number, aside: number, radius = OTHER_RADIUS): Cell[] => {
    const side = Math.sign(aside);
    const beyond = aside + side * (radius + OTHER_RADIUS);
    return [
      cell(ahead, aside, radius, crossing(side)),
      cell(ahead + 1 / 1024, beyond, OTHER_RADIUS, crossing(-side)),
    ];
  };
  const obstacle = (distance: number, aside: number, own = RADIUS, radius = OTHER_RADIUS): Cell[] =>
    held(rounded(depthAt(aside, own + radius) + distance, 4), aside, radius);

  const mover = cell(0, 0);
  const room = (test: TestName, cells: Cell[], asked = [mover], sheet = 'moves'): Room =>
    createRoom(test, cells, asked, { shows: 'place', sheet });
  const meets = (test: TestName, others: Cell[]): Room => room(test, [mover, ...others]);
  const inBothOrders = (test: TestName, other: Cell): Room[] =>
    [
      [mover, other],
      [other, mover],
    ].map((cells) => room(test, cells, [mover, other]));
  const bothSides = (make: (side: number) => Room[]): Room[] => [-1, 1].flatMap(make);
  const [tiny, small] = [cell(0, 0, TINY), cell(0, 0, 0.125)];

  return [
    meets('free', []),
    meets('free', obstacle(0.08, OFF_CENTRE)),
    meets('free', held(-rounded(depthAt(OFF_CENTRE, REACH) + 1e-4, 4), OFF_CENTRE)),

    ...[0.0001, gap, 0.05, 0.08].map((each) => meets('contact', obstacle(each, TINY))),
    room('contact', [...obstacle(gap, -TINY), mover]),
    ...bothSides((side) =>
      [0.3, 0.5, REACH - NEAR_MISS].map((aside) => meets('glancing', obstacle(gap, side * aside))),
    ),
    meets('glancing', held(gap, REACH + NEAR_MISS)),

    // The controls are just clear of a graze, and just in the way.
    ...bothSides((side) =>
      [REACH, REACH - ROUNDING].map((aside) => meets('graze', held(gap, side * aside))),
    ),
    meets('graze', held(gap, REACH + 1 / 64)),
    meets('graze', obstacle(gap, REACH - 1 / 64)),
    // These are so nearly level with the mover that it stays put if it takes them to be in its way.
    ...[0, 1 / 4096].flatMap((ahead) =>
      [-REACH, REACH, REACH + 1 / 64].map((aside) => meets('abreast', held(ahead, aside))),
    ),

    // A step ends beyond a tiny cell, or beyond the rim of a large one. The controls end inside.
    ...[0.01, 0.06].flatMap((each) => [
      room('jump', [tiny, ...obstacle(each, TINY / 2, TINY, TINY)], [tiny]),
      meets('jump', obstacle(each, REACH - NEAR_MISS)),
    ]),

    // Only moving all at once blocks the follower in both orders, and lets oncoming cells overlap.
    ...inBothOrders('queue', cell(2 * RADIUS + gap, OFF_CENTRE)),
    ...inBothOrders('queue', cell(2 * RADIUS + 0.1, OFF_CENTRE, RADIUS, oppositeOf(colour))),
    ...bothSides((side) =>
      inBothOrders('crossing', cell(0.7, -side * 0.35, RADIUS, crossing(side))),
    ),

    ...bothSides((side) => {
      const [near, far] = [obstacle(0.015, side * 0.3), obstacle(0.05, -side * 0.55)];
      const [nearCentre, farCentre] = [obstacle(0.05, side * 0.55), obstacle(0.015, -side * 0.3)];
      return [
        meets('two-obstacles', [...near, ...far]),
        meets('two-obstacles', [...nearCentre, ...farCentre]),
      ];
    }),

    // The control is an obstacle of the mover's own size.
    ...[
      obstacle(gap, 0.5, 0.125, 3),
      obstacle(gap, -2, 0.125, 3),
      obstacle(gap, 0.1, 0.125, 0.125),
    ].map((others) => room('large-obstacle', [small, ...others], [small], 'sundries')),
  ];
}

function fixedRoom(test: TestName, cells: Cell[], more: Partial<Room> = {}): Room {
  const [{ colour }] = cells;
  const common = { shows: 'place', ticks: 12, sheet: 'walls', isFixed: true } as const;
  return { ...WALLED, ...common, asked: [0], test, colour, cells, ...more };
}

/** `distance` short of touching the wall that it heads for, and `along` that wall. */
function nearWall(colour: number, distance: number, along: number, radius: number): Cell {
  const { x, y } = HEADINGS[colour];
  const wall = { x: Math.max(x, 0) * WALLED.width, y: Math.max(y, 0) * WALLED.height };
  return shifted(cellAt(colour, -radius - distance, along, radius), wall);
}

function walls(colour: number, gap: number): Room[] {
  // Some programs look for the wall only among a cell's neighbours, so each mover has one.
  const inCompany = (distance: number, along: number, radius: number): Room =>
    fixedRoom('wall', [
      nearWall(colour, distance, along, radius),
      nearWall(colour, distance + 0.01, along + 2 * radius + 0.02, radius),
    ]);
  const withObstacle = (test: TestName, toWall: number, toCell: number, along: number): Room => {
    const small = 0.0625;
    const aside = rounded(depthAt(RADIUS + toWall - small - toCell, RADIUS + small), 4);
    const cells = [
      nearWall(colour, toWall, along, RADIUS),
      nearWall(colour, 0, along + aside, small),
    ];
    return fixedRoom(test, cells, { ticks: 1 });
  };
  const [length, breadth] =
    colour < 2 ? [WALLED.height, WALLED.width] : [WALLED.width, WALLED.height];
  const inCorner = nearWall(colour, length - 0.5, colour % 2 ? breadth - 0.25 : 0.25, 0.25);
  return [
    inCompany(0.2 + gap, 2.1, 0.25),
    inCompany(0.12, 3.7, 0.125),
    inCompany(0, 5.1, 0.3125),
    fixedRoom('free', [inCorner]),
    withObstacle('two-obstacles', 0.02, 0.05, 7.3),
    withObstacle('near-wall', 0.05, 0.02, 8.9),
  ];
}

function loneCell(random: Random): Room {
  const cell = nearWall(random.pick(COLOURS), rounded(random.between(0.22, 0.25), 3), 5.3, 0.25);
  return fixedRoom('lone-cell', [cell], { sheet: 'lone-cell' });
}

/** Single precision drifts far from the origin and not near it. A wrong step does in both. */
function farJourneys(colour: number, random: Random): Room[] {
  return [70, 580].map((along, isFar) => {
    const across = 150 + 80 * colour + 40 * isFar;
    const [x, y] = (colour < 2 ? [across, along] : [along, across]).map((whole) =>
      rounded(whole + random.fraction(), 2),
    );
    const cells = [{ x, y, radius: 10, range: 1, colour }];
    const size = { width: 660, height: 660 };
    return fixedRoom('far-journey', cells, { ...size, ticks: LONG_TICKS, sheet: 'far-journey' });
  });
}
