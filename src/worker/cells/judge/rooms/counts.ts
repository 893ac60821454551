/**
 * Rooms that take each colour through every branch of a rule. In each, one watcher has chosen
 * numbers of each colour so close around it that even a view of the wrong shape holds them all.
 */
import { message } from '#messages/message.ts';
import { ruleText } from '#shared/cells/rule.ts';
import type { Cell, Rule } from '#shared/cells/scene.ts';
import type { Point } from '#shared/cells/shapes.ts';
import { InputError } from '#shared/input-error.ts';
import type { Random } from '#shared/random.ts';
import { COLOURS, SHORT_RANGE, colourOn } from '../layout.ts';
import { entriesOf, type ByTest, type TestName } from '../topics.ts';
import { createRoom, type Room } from './room.ts';

/** How many a cell sees of its own colour, the next, the one after that, and the previous. */
export type Counts = readonly number[];

export interface CountRoom extends Room {
  counts: Counts;
}

export const WATCHER_RADIUS = 0.5;
const [OWN, NEXT, THIRD, PREVIOUS] = COLOURS;
const MOST_SEEN = 250;
/** So many extra cells bring a share within 0.5% of its limit, which shows rounding to 1%. */
const SHARE_SEARCH = 24;
const SPACING = 0.3125;

const USUAL = { shows: 'colour', sheet: 'counts' } as const;
/** In a second tick, a watcher counts afresh, can change again, and goes the way of its new colour. */
const LATER: Partial<Record<TestName, Partial<Room>>> = {
  'second-tick': { ticks: 2, sheet: 'sundries' },
  turning: { ticks: 2, sheet: 'sundries', shows: 'place' },
};

export function countRooms(rule: Rule, random: Random): CountRoom[] {
  const lists = countsByTest(rule);
  const watched = COLOURS.flatMap((colour) =>
    lists.flatMap(([test, list]) => {
      // A share that floating point gets wrong needs dozens of cells, so one colour stands for all.
      if (test === 'large-shares' && colour > 0) return [];
      return list.map((counts) => {
        const others = cellsAround(colour, counts, random);
        const watcher = watcherOf(colour, 3 * extentOf(others));
        const cells = [watcher, ...others];
        random.shuffle(cells);
        return { ...createRoom(test, cells, [watcher], { ...USUAL, ...LATER[test] }), counts };
      });
    }),
  );
  // All these cells see each other, so a colour that is changed too early alters the others' counts.
  const mutual = COLOURS.flatMap((colour) =>
    [1, 3].map((extra) => {
      const counts = countsOf([OWN, Math.max(rule.ownAtLeast, 1) + extra]);
      const around = cellsAround(colour, counts, random);
      const cells = around.map((cell) => ({ ...cell, range: 4 * extentOf(around) }));
      return { ...createRoom('all-at-once', cells, cells, USUAL), counts: [] };
    }),
  );
  return [...watched, ...mutual];
}

export function watcherOf(colour: number, range: number): Cell {
  return { x: 0, y: 0, radius: WATCHER_RADIUS, range, colour };
}

/** How far from the watcher they lie, on either axis, rounded up to a quarter. */
export function extentOf(cells: readonly Point[]): number {
  const furthest = Math.max(1, ...cells.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
  return Math.ceil(4 * furthest) / 4;
}

/** Small blind cells around a watcher, which meet nobody within two ticks. */
export function cellsAround(colour: number, counts: Counts, random: Random): Cell[] {
  const colours = counts.flatMap((count, on) => Array<number>(count).fill(colourOn(colour, on)));
  const places: Point[] = [];
  for (let ring = 3; places.length < colours.length; ring++) {
    for (let at = -ring; at < ring; at += 2) {
      places.push(
        { x: at, y: ring },
        { x: ring, y: -at },
        { x: -at, y: -ring },
        { x: -ring, y: at },
      );
    }
  }
  random.shuffle(places);
  // No two share a coordinate: that would test the index, and these rooms are about the rule.
  const near = (place: number, at: number): number => place * SPACING + ((at % 31) + 1) / 1000;
  return colours.map((own, at) => {
    const [x, y] = [near(places[at].x, at), near(places[at].y, at)];
    return { x, y, radius: 0.02, range: SHORT_RANGE, colour: own };
  });
}

function countsOf(...parts: [on: number, count: number][]): Counts {
  return COLOURS.map((on) => parts.reduce((sum, part) => sum + (part[0] === on ? part[1] : 0), 0));
}

export function totalOf(counts: Counts): number {
  return counts.reduce((sum, count) => sum + count, 0);
}

/** How many cells in view have the colour that a rule counts, and how many have not. */
type Share = [part: number, others: number];

/** The shares that lie nearest to a percentage, with a part of at least `least`. */
function sharesNear(least: number, percent: number): Record<string, Share> {
  const parts = Array.from({ length: 100 }, (_, more) => least + more);
  const under = parts.map((part): Share => [part, Math.floor((100 * part) / percent) + 1 - part]);
  const over = parts.map((part): Share => [part, Math.ceil((100 * part) / percent) - 1 - part]);
  const exact = under
    .map(([part, others]): Share => [part, others - 1])
    .filter(([part, others]) => 100 * part === percent * (part + others));
  const distance = ([part, others]: Share): number =>
    Math.abs(part / (part + others) - percent / 100);
  const closest = (shares: Share[], more = SHARE_SEARCH): Share =>
    shares
      .filter((share) => totalOf(share) <= totalOf(shares[0]) + more)
      .reduce((best, share) => (distance(share) < distance(best) ? share : best), shares[0]);
  const misrounded = exact.find((share) => (percent / 100) * totalOf(share) !== share[0]);
  const none: Share = [Infinity, 0];
  return {
    smallUnder: under[0],
    smallOver: over[0],
    fairlyClose: closest(under, SHARE_SEARCH / 2),
    under: closest(under),
    over: closest(over),
    exact: exact.at(0) ?? none,
    misrounded: misrounded ?? none,
  };
}

/** Each test has counts that show its mistake, and controls that tell that from a wrong threshold. */
function countsByTest(rule: Rule): [TestName, Counts[]][] {
  const [own, previous] = [Math.max(rule.ownAtLeast, 1), Math.max(rule.previousAtLeast, 1)];
  const first = sharesNear(own, rule.ownOverPercent);
  const second = sharesNear(previous, rule.previousUnderPercent);
  const ofOwn = ([part, others]: Share, stranger = NEXT): Counts =>
    countsOf([OWN, part], [stranger, others]);
  const ofPrevious = ([part, others]: Share, rest = NEXT): Counts =>
    countsOf([PREVIOUS, part], [rest, others]);
  const alone = (...counts: number[]): Counts[] => counts.map((count) => countsOf([OWN, count]));
  /** The fewest of one colour that are over rule 1's share, beside `own` cells of other colours. */
  const many = Math.floor((own * rule.ownOverPercent) / (100 - rule.ownOverPercent)) + 1;
  const [, rest] = second.smallUnder;
  const needs = [rule.ownOverPercent < 100 ? own + many : 0, rest < Infinity ? previous + rest : 0];
  const mostSeen = Math.max(...needs);
  if (mostSeen === 0) throw new InputError(message('judge.ruleNeverFires', ruleText(rule)));
  if (mostSeen > MOST_SEEN) {
    throw new InputError(message('judge.ruleTooLarge', ruleText(rule), MOST_SEEN));
  }
  const pairs = COLOURS.flatMap((few) =>
    COLOURS.filter((other) => other !== few).map((other) => [few, other]),
  );

  const lists: ByTest<Counts> = {
    itself: [
      ...alone(own - 2, own - 1),
      ...[first.fairlyClose, first.smallUnder, first.smallOver].map((share) => ofOwn(share)),
    ],
    'own-count': [
      ...alone(0, own - 2, own - 1, own, own + 1),
      ...[NEXT, THIRD, PREVIOUS].flatMap((stranger) =>
        [0, 1].map((more) => ofOwn([own, first.smallOver[1] + more], stranger)),
      ),
    ],
    // Each is also asked with one cell fewer, which gives that share in a program that counts itself.
    'own-share': [first.under, first.exact, first.over].flatMap(([part, others]) =>
      [0, 1].map((fewer) => ofOwn([part - fewer, others])),
    ),
    'previous-count': [NEXT, THIRD].flatMap((on) =>
      [-1, 0].map((fewer) => ofPrevious([previous + fewer, rest + 1], on)),
    ),
    'previous-share': [
      ...[second.smallUnder, second.under, second.exact, second.over].flatMap(([part, others]) =>
        [0, 1].map((fewer) => ofPrevious([part, others - fewer])),
      ),
      countsOf([PREVIOUS, previous], [OWN, 1], [THIRD, rest - 1]),
    ],
    // Each is asked twice, since a program that drops some of so many cells may be right by chance.
    'large-shares': [0, 1].flatMap((more) =>
      [NEXT, THIRD].flatMap((on) => [
        ofOwn([first.misrounded[0], first.misrounded[1] + more], on),
        ofPrevious([second.misrounded[0], second.misrounded[1] - more], on),
      ]),
    ),
    'which-colour': [
      ...COLOURS.map((on) => countsOf([on, own + 1])),
      ...pairs.map(([few, other]) => countsOf([few, own], [other, Math.max(many, own) + 1])),
      ...pairs
        .filter(([, other]) => other !== OWN)
        .map(([few, other]) => countsOf([few, previous], [other, rest + 1])),
    ],
    'second-tick': [
      ...alone(own - 1),
      countsOf([NEXT, rest + 1], [PREVIOUS, previous], [THIRD, previous]),
    ],
    turning: [...alone(own + 1), ofPrevious([previous, rest + 1])],
    'both-rules': [countsOf([PREVIOUS, previous], [OWN, Math.max(rest, own + many) + 1])],
    'one-change': [
      countsOf([NEXT, rest + 1], [PREVIOUS, previous], [THIRD, previous]),
      countsOf([NEXT, rest + 1], [PREVIOUS, previous]),
      countsOf([NEXT, rest + 1], [THIRD, previous]),
    ],
  };
  // Under a rule that can never fire, some of these counts are infinite.
  const isPossible = (counts: Counts): boolean =>
    Math.min(...counts) >= 0 && totalOf(counts) <= 2 * MOST_SEEN;
  return entriesOf(lists).map(([test, list]) => [
    test,
    [...new Map(list.filter(isPossible).map((each) => [each.join(), each])).values()],
  ]);
}
