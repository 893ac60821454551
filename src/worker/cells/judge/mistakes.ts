/**
 * The mistakes that can be named, in the order in which to fix them. CONTRIBUTING.md says how to add
 * one. An id is printed in JSON and taken by `--allow`, so it never changes.
 */
import { STEP, TICKS_PER_SECOND } from '#shared/cells/constants.ts';
import type { MistakeId } from '#shared/cells/diagnosis.ts';
import { tickAt, type Rule } from '#shared/cells/scene.ts';
import { COLOURS, colourOn } from './layout.ts';
import type { Quirks, Variant } from './plain/quirks.ts';
import type { TestName, Topic } from './topics.ts';

export interface Mistake {
  id: MistakeId;
  topic: Topic;
  /** The ways in which the plain program can make it. */
  variants: Variant[];
  /** The tests whose rooms can each prove it. Without any, `clock.ts` or `crowds/` names it. */
  tests: TestName[];
}

/** A variant for each of these values of one quirk. */
function eachOf<Quirk extends keyof Quirks>(quirk: Quirk, ...values: Quirks[Quirk][]): Variant[] {
  return values.map((value) => ({ [quirk]: value }));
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

const MISTALLIES = COLOURS.flatMap((meant) =>
  othersThan(meant).map((counted) => ({ mistally: { meant, counted } })),
);

const MISTURNS = COLOURS.flatMap((from) =>
  [colourOn(from, 1), colourOn(from, -1)].flatMap((meant) =>
    othersThan(meant).map((given): Variant => ({ misturn: [from, meant, given] })),
  ),
);

const BY_ID: Record<MistakeId, Pick<Mistake, 'topic'> & Partial<Mistake>> = {
  'whole-ticks-only': { topic: 'time' },
  'times-without-ids': { topic: 'time', variants: [{ sortsTimesOnly: true }] },
  'query-order': { topic: 'time', variants: eachOf('printsBy', 'time', 'time-and-id', 'tick') },
  'wrong-tick': {
    topic: 'time',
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
  },
  'leaves-the-world': {
    topic: 'movement',
    variants: eachOf('skipsWalls', 'when-alone', 'always'),
    tests: ['lone-cell', 'wall'],
  },
  'wall-ignores-radius': {
    topic: 'movement',
    variants: [{ wallIgnoresRadius: true }],
    tests: ['wall'],
  },
  'stops-short': {
    topic: 'movement',
    variants: eachOf('stopsShortOf', 'anything', 'cell', 'cell-first', 'wall', 'wall-first'),
    tests: ['contact', 'wall'],
  },
  'moves-at-once': {
    topic: 'movement',
    variants: [{ moveOrder: 'all-at-once' }],
    tests: ['queue'],
  },
  'graze-blocks': {
    topic: 'movement',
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
    variants: eachOf('testsOnlyEndOf', 'full-step', 'step-to-wall'),
    tests: ['jump'],
  },
  float32: {
    topic: 'movement',
    variants: eachOf('singlePrecision', 'positions', 'all-lengths', 'each-move', 'each-tick'),
    tests: ['far-journey'],
  },
  'counts-itself': {
    topic: 'sight',
    variants: [
      { countsItself: true },
      { countsItself: true, discountsItselfIn: 'count' },
      { countsItself: true, discountsItselfIn: 'both' },
    ],
    tests: ['itself'],
  },
  'sees-centres-only': { topic: 'sight', variants: [{ seesCentresOnly: true }], tests: ['sides'] },
  'sees-in-circle': { topic: 'sight', variants: [{ seesInCircle: true }], tests: ['corner-in'] },
  'square-corners': {
    topic: 'sight',
    variants: [{ seesDiscsAsSquares: true }],
    tests: ['corner-out'],
  },
  'sees-old-positions': {
    topic: 'sight',
    variants: [
      { stalePositions: 'everyone' },
      { recoloursFirst: true },
      { stalePositions: 'others' },
      { stalePositions: 'higher-ids' },
    ],
    tests: ['after-the-move'],
  },
  'touch-not-seen': {
    topic: 'sight',
    variants: eachOf('inView', '< radius', '< radius - EPS', '<= radius'),
    tests: ['touch'],
  },
  'wrong-colour-counted': {
    topic: 'rule',
    variants: [...MISCOUNTS, ...MISTALLIES],
    tests: ['which-colour'],
  },
  'recolours-in-place': {
    topic: 'rule',
    variants: [{ recoloursInPlace: true }],
    tests: ['all-at-once'],
  },
  'recolours-twice': {
    topic: 'rule',
    variants: eachOf('recoloursAgain', 'same-counts', 'later-colours', 'second-pass'),
    tests: ['one-change', 'which-colour'],
  },
  'inclusive-threshold': {
    topic: 'rule',
    variants: eachOf('firesAtShare', 'both', 'rule-1', 'rule-2', 'by-rounding'),
    tests: ['own-share', 'previous-share', 'large-shares'],
  },
  'search-too-narrow': {
    topic: 'index',
    variants: [
      { sightSearch: 'square' },
      { sightSearch: 'square', obstacleSearch: 'square' },
      { sightSearch: 'square', obstacleSearch: 'lane' },
      { sightSearch: 'own-radius' },
      { obstacleSearch: 'square' },
      { obstacleSearch: 'lane' },
    ],
    tests: ['large-obstacle', 'large-neighbour'],
  },
  'stale-index': { topic: 'index' },
  'index-misses-cells': { topic: 'index' },
};

export const MISTAKES: readonly Mistake[] = Object.keys(BY_ID)
  .filter(isMistakeId)
  .map((id) => ({ id, variants: [], tests: [], ...BY_ID[id] }));

export function isMistakeId(text: string): text is MistakeId {
  return Object.hasOwn(BY_ID, text);
}

/** Whether the plain program cannot make it, so that one file of answers can never show it. */
export function needsExamination(id: MistakeId): boolean {
  return BY_ID[id].variants === undefined;
}

/**
 * Mistakes that have no name, but can give the same answers as one that has. None is named
 * until these are ruled out.
 */
export function unnamedVariants(rule: Rule): Variant[] {
  const { ownAtLeast, ownOverPercent, previousAtLeast, previousUnderPercent } = rule;
  return [
    { printsBy: 'id' },
    { printsBy: 'last-query-first' },
    { moveOrder: 'highest-id-first' },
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
