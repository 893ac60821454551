/**
 * Rooms that ask whether a watcher sees one cell. Only a change of colour can tell, so the watcher
 * has just enough others around it for this one cell to decide its next colour.
 */
import { STEP } from '#shared/cells/constants.ts';
import { HEADINGS, type Cell, type Rule } from '#shared/cells/scene.ts';
import type { Random } from '#shared/random.ts';
import { COLOURS, SHORT_RANGE, colourOn, oppositeOf, pointAt, rounded } from '../layout.ts';
import { entriesOf, type ByTest } from '../topics.ts';
import {
  WATCHER_RADIUS,
  cellsAround,
  extentOf,
  totalOf,
  watcherOf,
  type CountRoom,
  type Counts,
} from './counts.ts';
import { predict } from './outcomes.ts';
import { NEAR_MISS, ROUNDING, createRoom, type Room } from './room.ts';

/** With `counts` in view, one more cell of the colour `target` changes the watcher's next colour. */
interface Balance {
  counts: Counts;
  target: number;
}

/** Where the target is after the move, ahead of the watcher and aside, and its radius. */
type Target = [ahead: number, aside: number, radius?: number];

/** The target is as large as the watcher, so that no search misses it for its size. */
const RADIUS = WATCHER_RADIUS;

/** Uses only the count rooms that the program got right, and colours that it moves `straight`. */
export function sightRooms(
  sound: CountRoom[],
  straight: number[],
  rule: Rule,
  random: Random,
): Room[] {
  return COLOURS.flatMap((colour) => {
    const balances = balancesOf(colour, sound, rule);
    const moves = (own: number): boolean => straight.includes(own) && straight.includes(colour);
    const oncoming = oppositeOf(colour);
    const alongside = balances.find(
      ({ target }) => target === colour || (target === oncoming && moves(target)),
    );
    const passing = balances.find(({ target }) => target === oncoming && moves(target));
    return [
      ...rooms(colour, alongside ?? balances.at(0), random, edges),
      ...rooms(colour, alongside, random, touches),
      ...rooms(colour, passing, random, crossings),
    ];
  });
}

/** The balances that two `sound` rooms have shown to work. Those with the fewest cells come first. */
function balancesOf(colour: number, sound: CountRoom[], rule: Rule): Balance[] {
  const own = sound.filter(
    (room) => room.colour === colour && room.ticks === 1 && room.asked.length === 1,
  );
  const outcomes = new Map(own.map((room) => [room.counts.join(), predict(room, rule)[0].colour]));
  const tips = (counts: Counts, on: number): boolean => {
    const after = outcomes.get(counts.with(on, counts[on] + 1).join());
    return after !== undefined && after !== outcomes.get(counts.join());
  };
  const balances = own.flatMap(({ counts }) => {
    const tipping = COLOURS.filter((on) => tips(counts, on));
    return tipping.map((on) => ({ counts, target: colourOn(colour, on) }));
  });
  return balances.sort((a, b) => totalOf(a.counts) - totalOf(b.counts));
}

function rooms(
  colour: number,
  balance: Balance | undefined,
  random: Random,
  targetsFor: (range: number) => ByTest<Target>,
): Room[] {
  if (!balance) return [];
  const { counts, target } = balance;
  const around = cellsAround(colour, counts, random);
  const watcher = watcherOf(colour, extentOf(around) + (5 + random.below(3)) / 4);
  return entriesOf(targetsFor(watcher.range)).flatMap(([test, targets]) =>
    targets.flatMap(([ahead, aside, radius = RADIUS]) => {
      const end = pointAt(colour, ahead, aside);
      const [x, y] = (['x', 'y'] as const).map(
        (axis) => end[axis] + rounded(STEP * (HEADINGS[colour][axis] - HEADINGS[target][axis]), 4),
      );
      const seen = { x, y, radius, range: SHORT_RANGE, colour: target };
      // Under a rule that needs many cells in view, they may reach as far as the target.
      const isOn = (cell: Cell): boolean => {
        const [dx, dy] = [cell.x - x, cell.y - y];
        return Math.sqrt(dx * dx + dy * dy) < cell.radius + radius + 2 * STEP;
      };
      if (around.some(isOn)) return [];
      const sheet = test === 'large-neighbour' ? 'large-neighbours' : 'sights';
      return createRoom(test, [watcher, ...around, seen], [watcher], { shows: 'colour', sheet });
    }),
  );
}

/** The same place at each side or corner of the view. */
function allAround(u: number, v: number, radius?: number): Target[] {
  return [
    [u, v, radius],
    [-v, u, radius],
    [-u, -v, radius],
    [v, -u, radius],
  ];
}

/** In each test, the first targets show its mistake. The rest tell it from a view of another size. */
function edges(range: number): ByTest<Target> {
  const beyond = (radii: number): number => range + radii * RADIUS;
  const [inside, outside] = [beyond(-0.4), beyond(1.4)];
  return {
    sides: [
      ...allAround(beyond(0.8), 0.3),
      [beyond(0.2), 0.2],
      ...allAround(inside, 0.1),
      ...allAround(outside, 0.3),
    ],
    'corner-in': [
      ...allAround(range - 0.05, range - 0.1),
      [0.72 * range, 0.66 * range],
      [inside, 0.1],
    ],
    'corner-out': [
      ...allAround(beyond(0.88), beyond(0.82)),
      ...allAround(beyond(0.55), beyond(0.45)),
      [beyond(1.2), beyond(1.3)],
      [outside, 0.3],
    ],
    'large-neighbour': [
      ...allAround(range + 2.5, 0.3, 3),
      [range + 3.4, 0.3, 3],
      [beyond(0.8), 0.3],
      [beyond(0.6), 0.3, 0.1],
    ],
  };
}

/** Beside the watcher, a touch stays exact as both move. It is repeated in case an index loses one. */
function touches(range: number): ByTest<Target> {
  const beside = (...gaps: number[]): Target[] =>
    gaps.flatMap((gap) => [-1, 1].map((side): Target => [1 / 32, side * (range + RADIUS + gap)]));
  return {
    touch: beside(0, 0, 0, ROUNDING, ROUNDING, -1 / 64, 1 / 64),
    'near-miss': beside(-NEAR_MISS, NEAR_MISS),
  };
}

/** A tiny cell comes into view or leaves it, in this very tick. The controls are about to. */
function crossings(range: number): ByTest<Target> {
  const ends = [-1, 1].flatMap((side) => [-0.035, 0.04].map((gap) => side * (range + gap)));
  return { 'after-the-move': ends.map((ahead) => [ahead, 1 / 32, 1 / 256]) };
}
