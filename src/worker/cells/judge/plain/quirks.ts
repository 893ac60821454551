import { tickAt, type Rule } from '#shared/cells/scene.ts';

/** Cells of one colour read the count of another colour than the one that the rule means. */
interface RuleMiscount {
  watcher: number;
  meant: number;
  counted: number;
  /** The conditions in which they do. */
  conditions: 'count' | 'share' | 'both';
}

/** Every way in which the plain program can depart from the rules. `RIGHT` departs in none. */
export interface Quirks {
  rule: Rule;
  /** Not a mistake: it lengthens every reach and view, to find out whether a case is a close call. */
  slack: number;

  /** Whether a query is answered once `tick` ticks have run. `clock` is their lengths, summed. */
  isDue: (seconds: number, tick: number, clock: number) => boolean;
  /** The answers for one time may all come from a state up to this many ticks older. */
  ticksOfDoubt: 0 | 2;
  printsBy: 'query' | 'time' | 'time-and-id' | 'tick' | 'id' | 'last-query-first';
  /** The times are sorted, and each row keeps its cell. */
  sortsTimesOnly: boolean;
  /** What is held in single precision from the start, or else when positions are rounded to it. */
  singlePrecision: 'positions' | 'all-lengths' | 'each-move' | 'each-tick' | 'nothing';

  moveOrder: 'lowest-id-first' | 'highest-id-first' | 'all-at-once';
  /** What must lie within a step for a cell not to move at all. */
  stopsShortOf: 'nothing' | 'anything' | 'cell' | 'cell-first' | 'wall' | 'wall-first';
  wallIgnoresRadius: boolean;
  skipsWalls: 'never' | 'when-alone' | 'always';
  /** Another cell is an obstacle only if the mover would overlap it at the end of this. */
  testsOnlyEndOf: 'nothing' | 'full-step' | 'step-to-wall';
  /** How `side` must compare with `reach` for another cell to be in the way. */
  inPath: '< reach - EPS' | '< reach' | '<= reach' | '< reach + EPS';
  /** A cell that is exactly abreast still counts as ahead. */
  abreastBlocks: boolean;
  /** Where the centres of obstacles are looked for, as if all had the mover's own radius. */
  obstacleSearch: 'everywhere' | 'square' | 'lane' | 'nowhere';

  seesCentresOnly: boolean;
  seesInCircle: boolean;
  seesDiscsAsSquares: boolean;
  /** How a disc's distance from the view must compare with its radius for it to be seen. */
  inView: '<= radius + EPS' | '<= radius' | '< radius' | '< radius - EPS';
  /** The looker's own radius bounds the search, or even replaces the other's in the test. */
  sightSearch: 'everywhere' | 'square' | 'own-radius';
  countsItself: boolean;
  /** The conditions of rule 1 in which it takes itself off again. It stays in the total. */
  discountsItselfIn: 'neither' | 'count' | 'both';
  /** Whose positions from before the move are used in recolouring. */
  stalePositions: 'nobody' | 'everyone' | 'others' | 'higher-ids';
  recoloursFirst: boolean;

  recoloursInPlace: boolean;
  /** `later-colours` is a chain of `if`s without `else`, in the order red, green, blue, yellow. */
  recoloursAgain: 'never' | 'same-counts' | 'later-colours' | 'second-pass';
  /** Which rules fire at their exact share. `by-rounding` compares a count with `0.7 * seen`. */
  firesAtShare: 'neither' | 'rule-1' | 'rule-2' | 'both' | 'by-rounding';
  miscount?: RuleMiscount;
  /** Every cell of the first colour is counted as one of the second. */
  mistally?: [seen: number, countedAs: number];
  /** A cell that is meant to turn from one colour to another gets a third. */
  misturn?: [from: number, meant: number, given: number];
}

/** Every field is set, so that all quirks have one shape, which keeps the plain program fast. */
const RIGHT: Omit<Quirks, 'rule'> = {
  slack: 0,
  isDue: (seconds, tick) => tick >= tickAt(seconds),
  ticksOfDoubt: 0,
  printsBy: 'query',
  sortsTimesOnly: false,
  singlePrecision: 'nothing',
  moveOrder: 'lowest-id-first',
  stopsShortOf: 'nothing',
  wallIgnoresRadius: false,
  skipsWalls: 'never',
  testsOnlyEndOf: 'nothing',
  inPath: '< reach - EPS',
  abreastBlocks: false,
  obstacleSearch: 'everywhere',
  seesCentresOnly: false,
  seesInCircle: false,
  seesDiscsAsSquares: false,
  inView: '<= radius + EPS',
  sightSearch: 'everywhere',
  countsItself: false,
  discountsItselfIn: 'neither',
  stalePositions: 'nobody',
  recoloursFirst: false,
  recoloursInPlace: false,
  recoloursAgain: 'never',
  firesAtShare: 'neither',
  miscount: undefined,
  mistally: undefined,
  misturn: undefined,
};

/** One way of making a mistake. Variants of different mistakes set different fields. */
export type Variant = Partial<Quirks>;

export function quirksOf(rule: Rule, variants: Iterable<Variant> = []): Quirks {
  const quirks = { ...RIGHT, rule };
  for (const variant of variants) Object.assign(quirks, variant);
  return quirks;
}
