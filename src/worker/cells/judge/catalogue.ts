/**
 * The mistakes that can be named, in the order in which to mend them. To add one, give `Quirks` a
 * field for it, obey that in the plain program, give it a test in `rooms/` that holds both its
 * evidence and its controls, and list it here. Its id is then public, and is kept for good.
 */
import type { MistakeId } from '#shared/cells/diagnosis.ts';
import { COLOUR_NAMES, STEP, TICKS_PER_SECOND, tickAt, type Rule } from '#shared/cells/scene.ts';
import { COLOURS, colourOn } from './layout.ts';
import type { Variant } from './plain/quirks.ts';
import type { TestName, Topic } from './topics.ts';

export interface Mistake {
  id: string;
  does: string;
  mend: string;
  topic: Topic;
  /** The ways in which the plain program can make it. */
  variants: Variant[];
  /** The tests whose rooms can each prove it. The clock and the crowds name those that have none. */
  tests: TestName[];
}

const oneTickLate = (seconds: number, tick: number): boolean => tick > tickAt(seconds);

const othersThan = (colour: number): number[] => COLOURS.filter((other) => other !== colour);

const MISCOUNTS = (['both', 'count', 'share'] as const).flatMap((conditions) =>
  COLOURS.flatMap((watcher) =>
    [watcher, colourOn(watcher, -1)].flatMap((meant) =>
      othersThan(meant).map((counted) => ({ miscount: { watcher, meant, counted, conditions } })),
    ),
  ),
);

const MISTALLIES = COLOURS.flatMap((seen) =>
  othersThan(seen).map((countedAs): Variant => ({ mistally: [seen, countedAs] })),
);

const MISTURNS = COLOURS.flatMap((from) =>
  [colourOn(from, 1), colourOn(from, -1)].flatMap((meant) =>
    othersThan(meant).map((given): Variant => ({ misturn: [from, meant, given] })),
  ),
);

const CATALOGUE = {
  'whole-ticks-only': {
    topic: 'time',
    does: 'Your program answers a query only if its time is that of a tick.',
    mend: 'Answer every query, at 0 too, from the state after floor(15 * time + 1e-9) ticks.',
    variants: [],
    tests: [],
  },
  'times-without-ids': {
    topic: 'time',
    does: 'Your program sorts the times of the queries, and leaves their cells where they were.',
    mend: "Keep each query's time, cell and place in the input together in one object, and sort those.",
    variants: [{ sortsTimesOnly: true }],
    tests: [],
  },
  'query-order': {
    topic: 'time',
    does: 'Your answers are printed in order of time, and not in the order of the queries.',
    mend: 'Sort the queries to run them, but store each answer under its place in the input, and print at the end.',
    variants: [{ printsBy: 'time' }, { printsBy: 'time and id' }, { printsBy: 'tick' }],
    tests: [],
  },
  'wrong-tick': {
    topic: 'time',
    does: 'Your answers come from a neighbouring tick, always or at some times.',
    mend: 'Count whole ticks, not a sum of 1/15, and answer after floor(15 * time + 1e-9) of them.',
    variants: [
      { isDue: (seconds, tick) => tick >= Math.floor(TICKS_PER_SECOND * seconds) },
      { isDue: (seconds, tick) => tick >= Math.round(TICKS_PER_SECOND * seconds) },
      { isDue: (seconds, _, clock) => clock + STEP > seconds },
      { isDue: (seconds, _, clock) => clock >= seconds },
      { isDue: (seconds, tick) => tick >= tickAt(seconds) - 1 },
      { isDue: oneTickLate },
      // Any other way of being one tick out, at any times.
      { isDue: oneTickLate, ticksOfDoubt: 2 },
    ],
    tests: [],
  },
  'leaves-the-world': {
    topic: 'movement',
    does: 'Your cells can go through a wall.',
    mend: 'Limit every move by the wall ahead, even when no other cell is near.',
    variants: [{ skipsWalls: 'when alone' }, { skipsWalls: 'always' }],
    tests: ['lone-cell', 'wall'],
  },
  'wall-ignores-radius': {
    topic: 'movement',
    does: 'Your cells go on until their centre reaches the wall.',
    mend: 'Stop a cell when its centre is one radius from the wall.',
    variants: [{ wallIgnoresRadius: true }],
    tests: ['wall'],
  },
  'stops-short': {
    topic: 'movement',
    does: 'Your cells do not move at all when a full step would touch something.',
    mend: 'Move a blocked cell as far as it can go, until it touches the other cell or the wall.',
    variants: [
      { stopsShortOf: 'anything' },
      { stopsShortOf: 'a cell' },
      { stopsShortOf: 'a cell first' },
      { stopsShortOf: 'a wall' },
      { stopsShortOf: 'a wall first' },
    ],
    tests: ['contact', 'wall'],
  },
  'moves-at-once': {
    topic: 'movement',
    does: 'Your cells all move from where the others were.',
    mend: 'Move them one at a time, in increasing id, so that each meets the lower ids where they have just moved to.',
    variants: [{ moveOrder: 'all at once' }],
    tests: ['queue'],
  },
  'graze-blocks': {
    topic: 'movement',
    does: 'Your cells stop at a cell that they only graze.',
    mend: 'Count another cell as in the way only if side < reach - 1e-9.',
    variants: [
      { inPath: '<= reach' },
      { inPath: '< reach + EPS' },
      { inPath: '< reach + EPS', abreastBlocks: true },
      { inPath: '< reach' },
    ],
    tests: ['graze', 'abreast'],
  },
  'end-of-step-only': {
    topic: 'movement',
    does: 'Your cells test for overlap only at the end of a step, and so can jump through another.',
    mend: 'For each cell in the way, limit the move to ahead - sqrt(reach * reach - side * side).',
    variants: [{ testsOnlyEndOf: 'the full step' }, { testsOnlyEndOf: 'the step to the wall' }],
    tests: ['jump'],
  },
  float32: {
    topic: 'movement',
    does: 'Your positions are kept in single precision, which has only seven digits.',
    mend: 'Use 64-bit floats (double) for every position, radius and range.',
    variants: [
      { singlePrecision: 'positions' },
      { singlePrecision: 'all lengths' },
      { singlePrecision: 'each move' },
      { singlePrecision: 'each tick' },
    ],
    tests: ['far-journey'],
  },
  'counts-itself': {
    topic: 'sight',
    does: 'Your cells count themselves among the cells that they see.',
    mend: 'Leave the cell itself out of every count, and out of the total.',
    variants: [
      { countsItself: true },
      { countsItself: true, discountsItselfIn: 'count' },
      { countsItself: true, discountsItselfIn: 'both' },
    ],
    tests: ['itself'],
  },
  'sees-centres-only': {
    topic: 'sight',
    does: 'Your cells see only those whose centres are in their square.',
    mend: 'Count every cell whose disc meets the square, even if its centre is outside.',
    variants: [{ seesCentresOnly: true }],
    tests: ['sides'],
  },
  'sees-in-circle': {
    topic: 'sight',
    does: 'Your cells look in a circle.',
    mend: 'Look in the square of half-side p around the centre, corners included.',
    variants: [{ seesInCircle: true }],
    tests: ['corner-in'],
  },
  'square-corners': {
    topic: 'sight',
    does: 'Your cells treat the other disc as a square, and so see some that are just beyond a corner.',
    mend: 'With dx and dy the distances from the square to the other centre, test dx * dx + dy * dy against its radius squared.',
    variants: [{ seesDiscsAsSquares: true }],
    tests: ['corner-out'],
  },
  'sees-old-positions': {
    topic: 'sight',
    does: 'Your cells are recoloured from where cells were before the move.',
    mend: 'Move every cell first, bring your index up to date, and only then count what each one sees.',
    variants: [
      { stalePositions: 'everyone' },
      { recoloursFirst: true },
      { stalePositions: 'the others' },
      { stalePositions: 'higher ids' },
    ],
    tests: ['after-the-move'],
  },
  'touch-not-seen': {
    topic: 'sight',
    does: 'Your cells miss a disc that exactly touches their square.',
    mend: 'Compare with <=, and add 1e-9 to the other radius, so that rounding cannot hide a touch.',
    variants: [{ inView: '< radius' }, { inView: '< radius - EPS' }, { inView: '<= radius' }],
    tests: ['touch'],
  },
  'wrong-colour-counted': {
    topic: 'rule',
    does: 'Your rule counts the wrong colour.',
    mend: "Rule 1 counts the cell's own colour, and rule 2 the one before it in red, green, blue, yellow, red.",
    variants: [...MISCOUNTS, ...MISTALLIES],
    tests: ['which-colour'],
  },
  'recolours-in-place': {
    topic: 'rule',
    does: 'Your cells see colours that have already changed in this tick.',
    mend: 'Work out all the new colours from the old ones, and assign them afterwards.',
    variants: [{ recoloursInPlace: true }],
    tests: ['all-at-once'],
  },
  'recolours-twice': {
    topic: 'rule',
    does: 'Your cells apply the rule again to their new colour, in the same tick.',
    mend: 'Decide once, from the colour that the cell had: use else if, or return as soon as a rule fires.',
    variants: [
      { recoloursAgain: 'same counts' },
      { recoloursAgain: 'later colours' },
      { recoloursAgain: 'second pass' },
    ],
    tests: ['one-change', 'which-colour'],
  },
  'inclusive-threshold': {
    topic: 'rule',
    does: 'Your rule fires at exactly a share that it must be over, or under.',
    mend: 'Compare strictly, in whole numbers: 100 * own > percent * seen, and 100 * prev < percent * seen.',
    variants: [
      { firesAtShare: 'both' },
      { firesAtShare: 'rule 1' },
      { firesAtShare: 'rule 2' },
      { firesAtShare: 'by rounding' },
    ],
    tests: ['own-share', 'previous-share', 'large-shares'],
  },
  'search-too-narrow': {
    topic: 'index',
    does: "Your cells do not allow for the other cell's radius, and so miss a larger neighbour.",
    mend: "Widen every search by the largest radius in the scene, and then test each cell found with that cell's radius.",
    variants: [
      { sightSearch: 'square' },
      { sightSearch: 'square', obstacleSearch: 'square' },
      { sightSearch: 'square', obstacleSearch: 'lane' },
      { sightSearch: 'own radius' },
      { obstacleSearch: 'square' },
      { obstacleSearch: 'lane' },
    ],
    tests: ['large-obstacle', 'large-neighbour'],
  },
  'stale-index': {
    topic: 'index',
    does: 'Your index holds cells where they once were, and so misses some that have moved.',
    mend: 'Rebuild or update the index in every tick, and widen each search by as far as a cell can have moved since.',
    variants: [],
    tests: [],
  },
  'index-misses-cells': {
    topic: 'index',
    does: 'Your search misses cells, depending on where they are or on which others are there.',
    mend: "Check each search against a loop over all cells. Look at the axis of each split, at cells on a split line, at the root's box and at the size of bins.",
    variants: [],
    tests: [],
  },
} satisfies Record<MistakeId, Omit<Mistake, 'id'>>;

export type { MistakeId };

export const MISTAKES: readonly Mistake[] = Object.entries(CATALOGUE).map(([id, entry]) => {
  return { id, ...entry };
});

export function mistakeOf(id: MistakeId): Mistake {
  const [mistake] = MISTAKES.filter((each) => each.id === id);
  return mistake;
}

/** The plain program cannot make such a mistake, so no file of answers alone can be put down to it. */
export function needsExamination(id: string): boolean {
  return MISTAKES.some((mistake) => mistake.id === id && mistake.variants.length === 0);
}

/** What a variant says beyond its mistake's sentence. */
export function detailOf({ miscount, mistally }: Variant): string | undefined {
  if (mistally) {
    const [seen, countedAs] = mistally.map((colour) => COLOUR_NAMES[colour]);
    return `It counts ${seen} cells as ${countedAs}.`;
  }
  if (!miscount) return undefined;
  const { watcher, meant, counted } = miscount;
  const rule = `rule ${meant === watcher ? 1 : 2}`;
  return `For a ${COLOUR_NAMES[watcher]} cell, ${rule} counts ${COLOUR_NAMES[counted]} in place of ${COLOUR_NAMES[meant]}.`;
}

/**
 * Mistakes that have no name, but can give the same answers as one that has. None is named
 * until these are ruled out.
 */
export function unnamedVariants(rule: Rule): Variant[] {
  const { ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent } = rule;
  return [
    { printsBy: 'id' },
    { printsBy: 'last query first' },
    { moveOrder: 'highest id first' },
    { obstacleSearch: 'nowhere' },
    ...MISTURNS,
    { rule: { ...rule, ownOverPercent: 100 } },
    { rule: { ...rule, previousUnderPercent: 0 } },
    ...[-1, 1].flatMap((by) => [
      { rule: { ...rule, ownAtLeast: ownAtLeast + by } },
      { rule: { ...rule, ownOverPercent: ownOverPercent + 5 * by } },
      { rule: { ...rule, previousAtLeast: previousAtLeast + by } },
      { rule: { ...rule, previousUnderPercent: previousUnderPercent + 5 * by } },
    ]),
  ];
}
