/** The library's data is plain objects, so that the engine's own layout stays free to change. */

export type Colour = 'red' | 'green' | 'blue' | 'yellow';

export interface Cell {
  x: number;
  y: number;
  radius: number;
  /** Half the side of the square in which it sees other cells. */
  range: number;
  colour: Colour;
}

export interface Query {
  seconds: number;
  id: number;
}

export interface Scene {
  width: number;
  height: number;
  /** A cell's id is its index here. */
  cells: Cell[];
  queries?: Query[];
}

export interface Answer {
  x: number;
  y: number;
  colour: Colour;
}

/** The four whole numbers of the recolouring rule: by default 3, 70, 1 and 10. */
export interface Rule {
  ownAtLeast: number;
  ownOverPercent: number;
  previousAtLeast: number;
  previousUnderPercent: number;
}

/** How far a coordinate may be off: by a percentage of the expected one, or by a distance. */
export type Tolerance = { percent: number } | { absolute: number };

export type Pattern =
  | 'random'
  | 'loom'
  | 'whirlpools'
  | 'stripes'
  | 'frost'
  | 'word'
  | 'flocks'
  | 'reef'
  | 'bubbles'
  | 'galaxy';

export interface WorldOptions {
  /** The numbers to change, from the usual rule or the saved one. */
  rule?: Partial<Rule>;
  /** How many threads to use, counting the caller's: 1 by default. Results never differ. */
  threads?: number;
}

/** The cells by id. A removed id has the colour 255, and NaN in the other columns. */
export interface Columns {
  x: Float64Array;
  y: Float64Array;
  radius: Float64Array;
  range: Float64Array;
  /** 0 is red, 1 green, 2 blue and 3 yellow. */
  colour: Uint8Array;
}

/** The living cells alone, in the order of their ids. */
export interface CompactColumns extends Columns {
  id: Float64Array;
}

/** What one cell did in one tick, and why. */
export interface Explanation {
  cell: number;
  tick: number;
  before: Answer;
  after: Answer;
  /** What kept it from a full step, if anything did. */
  stoppedBy: { kind: 'wall' } | { kind: 'cell'; id: number } | null;
  /** The ids that it saw after the move, by the colour that they had before recolouring. */
  seen: Record<Colour, number[]>;
  /** Rule 1 gave it the next colour, or rule 2 the previous, or neither applied. */
  rule: 1 | 2 | null;
}
