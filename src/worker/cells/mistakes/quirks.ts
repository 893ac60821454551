import { EPSILON, tickAt } from '#shared/cells/scene.ts';

/** Every way in which the plain program can depart from the rules. `RIGHT` departs in none. */
export interface Quirks {
  /** Another value is no mistake. It shows whether a scene turns on the one that the rules give. */
  epsilon: number;
  /** Whether a query is answered once `tick` ticks have run. `clock` is their lengths, summed. */
  isDue: (seconds: number, tick: number, clock: number) => boolean;
  /** The answers for one time may all come from a state up to this many ticks older. */
  ticksOfDoubt: 0 | 2;
  printsBy: 'query' | 'time' | 'time and id' | 'tick';
  /** What is held in single precision from the start, or else when positions are rounded to it. */
  singlePrecision: 'positions' | 'all lengths' | 'each move' | 'each tick' | 'nothing';

  movesAtOnce: boolean;
  /** What must lie within a step for a cell not to move at all. */
  stopsShortOf: 'nothing' | 'anything' | 'a cell' | 'a cell first' | 'a wall' | 'a wall first';
  wallIgnoresRadius: boolean;
  /** Another cell is an obstacle only if the mover would overlap it at the end of this. */
  testsOnlyEndOf: 'nothing' | 'the full step' | 'the step to the wall';
  /** How `side` must compare with `reach` for another cell to be in the way. */
  inPath: '< reach - EPS' | '< reach' | '<= reach' | '< reach + EPS';
  /** A cell that is exactly abreast still counts as ahead. */
  abreastBlocks: boolean;
  /** Where the centres of obstacles are looked for, as if all had the mover's own radius. */
  obstacleSearch: 'everywhere' | 'square' | 'lane';

  seesCentresOnly: boolean;
  seesInCircle: boolean;
  seesDiscsAsSquares: boolean;
  /** How a disc's distance from the view must compare with its radius for it to be seen. */
  inView: '<= radius + EPS' | '<= radius' | '< radius' | '< radius - EPS';
  /** The looker's own radius bounds the search, or even replaces the other's in the test. */
  sightSearch: 'everywhere' | 'square' | 'own radius';
  countsItself: boolean;
  /** Whose positions from before the move are used in recolouring. */
  stalePositions: 'nobody' | 'everyone' | 'the others' | 'higher ids';
  recoloursFirst: boolean;

  recoloursInPlace: boolean;
  /** `later colours` is a chain of `if`s without `else`, in the order red, green, blue, yellow. */
  recoloursAgain: 'never' | 'same counts' | 'later colours' | 'second pass';
  firesAt70: boolean;
  firesAt10: boolean;
}

const RIGHT: Readonly<Quirks> = {
  epsilon: EPSILON,
  isDue: (seconds, tick) => tick >= tickAt(seconds),
  ticksOfDoubt: 0,
  printsBy: 'query',
  singlePrecision: 'nothing',
  movesAtOnce: false,
  stopsShortOf: 'nothing',
  wallIgnoresRadius: false,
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
  stalePositions: 'nobody',
  recoloursFirst: false,
  recoloursInPlace: false,
  recoloursAgain: 'never',
  firesAt70: false,
  firesAt10: false,
};

/** One way of making a mistake. Variants of different mistakes set different fields. */
export type Variant = Partial<Quirks>;

export function quirksOf(variants: readonly Variant[]): Quirks {
  return variants.reduce<Quirks>((quirks, variant) => ({ ...quirks, ...variant }), { ...RIGHT });
}
