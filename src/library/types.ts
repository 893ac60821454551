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
