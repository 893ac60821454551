import type { Random } from '#shared/random.ts';
import { createCellTable, type Arena, type CellTable } from '../scene.ts';

export const [RED, GREEN, BLUE, YELLOW] = [0, 1, 2, 3];

/** Width over height: worlds are shaped to fill a wide window. */
export const ASPECT = 1.6;

/** The range of a cell that sees nobody, and so keeps its colour for ever. */
export const BLIND = 0;

/** A unit for `Layout`. Lengths in whole thousandths keep a scene's file easy to read. */
export const THOUSANDTHS = 1000;

/** Collects a known number of cells, measured in whatever unit suits the pattern. */
export class Layout {
  readonly #cells: CellTable;
  readonly #unitsPerLength: number;
  #added = 0;

  constructor(count: number, unitsPerLength = 1) {
    this.#cells = createCellTable(count);
    this.#unitsPerLength = unitsPerLength;
  }

  add(x: number, y: number, radius: number, range: number, colour: number): void {
    const id = this.#added++;
    this.#cells.x[id] = x / this.#unitsPerLength;
    this.#cells.y[id] = y / this.#unitsPerLength;
    this.#cells.radius[id] = radius / this.#unitsPerLength;
    this.#cells.range[id] = range / this.#unitsPerLength;
    this.#cells.colour[id] = colour;
  }

  /** Puts walls around the cells, all of which must have been added. */
  enclose(width: number, height: number): Arena {
    const count = this.#cells.x.length;
    if (this.#added !== count) throw new Error(`A pattern made ${this.#added} cells of ${count}.`);
    return {
      width: width / this.#unitsPerLength,
      height: height / this.#unitsPerLength,
      cells: this.#cells,
    };
  }
}

/*
 * Stand-ins for cosine and arctangent, which differ between engines. They only shade pictures, so
 * being smooth matters and being accurate does not. Angles are in turns.
 */

/** 1 at whole turns, 0 halfway between them, and smooth throughout. */
export function wave(turns: number): number {
  const ramp = Math.abs(2 * (turns - Math.floor(turns)) - 1);
  return ramp * ramp * (3 - 2 * ramp);
}

/** The direction of (x, y), anticlockwise from +x, between -1/2 and 1/2. */
export function bearing(x: number, y: number): number {
  if (x === 0 && y === 0) return 0;
  const tilt = (Math.abs(y) - Math.abs(x)) / (Math.abs(y) + Math.abs(x));
  const inQuadrant = 0.125 + tilt * (0.15625 - 0.03125 * tilt * tilt);
  const inHalf = x < 0 ? 0.5 - inQuadrant : inQuadrant;
  return y < 0 ? -inHalf : inHalf;
}

/** A wave across the plane, in a random direction, with up to `most` turns to a unit on each axis. */
export function drawRipple(random: Random, most: number): (x: number, y: number) => number {
  const [perX, perY] = [random.between(-most, most), random.between(-most, most)];
  const phase = random.fraction();
  return (x, y) => wave(perX * x + perY * y + phase);
}
