import type { Miscount } from '#shared/cells/diagnosis.ts';
import { tickAt, type Rule } from '#shared/cells/scene.ts';

/** One way of making a mistake. Variants of different mistakes set different quirks. */
export type Variant = Partial<Quirks>;

/** The switches by which the plain program can depart from the rules. Each default follows them. */
export class Quirks {
  rule: Rule;
  /** Not a mistake: it lengthens every reach and view, to find out whether a case is a close call. */
  slack = 0;

  /** Whether a query is answered once `tick` ticks have run. `clock` is their lengths, summed. */
  isDue: (seconds: number, tick: number, clock: number) => boolean = (seconds, tick) =>
    tick >= tickAt(seconds);
  /** The answers for one time may all come from a state up to this many ticks older. */
  ticksOfDoubt: 0 | 2 = 0;
  printsBy: 'query' | 'time' | 'time-and-id' | 'tick' | 'id' | 'last-query-first' = 'query';
  /** It sorts the queries' times, and leaves their ids in the order of the input. */
  sortsTimesOnly = false;
  /** What is held in single precision from the start, or else when positions are rounded to it. */
  singlePrecision: 'positions' | 'all-lengths' | 'each-move' | 'each-tick' | 'nothing' = 'nothing';

  moveOrder: 'lowest-id-first' | 'highest-id-first' | 'all-at-once' = 'lowest-id-first';
  /** What must lie within a step for a cell not to move at all. */
  stopsShortOf: 'nothing' | 'anything' | 'cell' | 'cell-first' | 'wall' | 'wall-first' = 'nothing';
  wallIgnoresRadius = false;
  skipsWalls: 'never' | 'when-alone' | 'always' = 'never';
  /** Another cell is an obstacle only if the mover would overlap it at the end of this. */
  testsOnlyEndOf: 'nothing' | 'full-step' | 'step-to-wall' = 'nothing';
  /** How `side` must compare with `reach` for another cell to be in the way. */
  inPath: '< reach - EPS' | '< reach' | '<= reach' | '< reach + EPS' = '< reach - EPS';
  /** A cell that is exactly abreast still counts as ahead. */
  abreastBlocks = false;
  /** Where the centres of obstacles are looked for, as if all had the mover's own radius. */
  obstacleSearch: 'everywhere' | 'square' | 'lane' | 'nowhere' = 'everywhere';

  seesCentresOnly = false;
  seesInCircle = false;
  seesDiscsAsSquares = false;
  /** How a disc's distance from the view must compare with its radius for it to be seen. */
  inView: '<= radius + EPS' | '<= radius' | '< radius' | '< radius - EPS' = '<= radius + EPS';
  /** The looker's own radius bounds the search, or even replaces the other's in the test. */
  sightSearch: 'everywhere' | 'square' | 'own-radius' = 'everywhere';
  countsItself = false;
  /** A cell that counts itself subtracts 1 in these conditions of rule 1, but never from the total. */
  discountsItselfIn: 'neither' | 'count' | 'both' = 'neither';
  /** Whose positions from before the move are used in recolouring. */
  stalePositions: 'nobody' | 'everyone' | 'others' | 'higher-ids' = 'nobody';
  recoloursFirst = false;

  recoloursInPlace = false;
  /** `later-colours` is a chain of `if`s without `else`, in the order red, green, blue, yellow. */
  recoloursAgain: 'never' | 'same-counts' | 'later-colours' | 'second-pass' = 'never';
  /** Which rules fire at their exact share. `by-rounding` compares a count with `0.7 * seen`. */
  firesAtShare: 'neither' | 'rule-1' | 'rule-2' | 'both' | 'by-rounding' = 'neither';
  /** Cells of one colour read the wrong count in one rule: in its least count, its share, or both. */
  miscount?: Required<Miscount> & { conditions: 'count' | 'share' | 'both' };
  /** Every cell of the `meant` colour is counted as one of another. */
  mistally?: Miscount;
  /** A cell that is meant to turn from one colour to another gets a third. */
  misturn?: [from: number, meant: number, given: number];

  constructor(rule: Rule, variants: Variant[] = []) {
    this.rule = rule;
    Object.assign(this, ...variants);
  }
}
