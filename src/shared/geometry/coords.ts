/** Anything with a position, in squares. x grows to the right and y downwards. */
export interface Coords {
  readonly x: number;
  readonly y: number;
}

/** The extent of a map or a box, in squares. */
export interface Size {
  readonly width: number;
  readonly height: number;
}
