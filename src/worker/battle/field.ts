import type { Coords, Hitbox, Size } from '#shared/geometry/index.ts';
import type { Unit } from './unit.ts';

/** What a square can hold, besides a living unit's `SideIndex`. */
export const EMPTY = 2;
export const TOMBSTONE = 3;
export const EDGE = 4;

/** The four of `DIRECTIONS`, in that order, then the diagonals. */
export const HEADINGS: readonly Coords[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
  { x: 1, y: 1 },
  { x: -1, y: 1 },
  { x: -1, y: -1 },
  { x: 1, y: -1 },
];
export const STRAIGHT_HEADINGS = 4;

/** The grid. Squares are numbered row by row inside a border of `EDGE`, which ends every walk. */
export class Field implements Size {
  readonly width: number;
  readonly height: number;
  readonly contents: Uint8Array;
  /** What to add to a square's number to go one step along each of `HEADINGS`. */
  readonly steps: Int32Array;
  readonly #living: (Unit | undefined)[];
  readonly #rowLength: number;

  constructor({ width, height }: Size) {
    this.width = width;
    this.height = height;
    this.#rowLength = width + 2;
    this.steps = Int32Array.from(HEADINGS, ({ x, y }) => x + y * this.#rowLength);
    this.contents = new Uint8Array(this.#rowLength * (height + 2)).fill(EDGE);
    this.#living = new Array<Unit | undefined>(this.contents.length).fill(undefined);
    for (let row = 0; row < height; row++) {
      this.contents.fill(EMPTY, this.squareAt(0, row), this.squareAt(width, row));
    }
  }

  /** A point off the field gives a square of the border. */
  squareAt(x: number, y: number): number {
    const column = Math.max(-1, Math.min(this.width, Math.floor(x)));
    const row = Math.max(-1, Math.min(this.height, Math.floor(y)));
    return ((row + 1) * this.#rowLength + column + 1) | 0;
  }

  columnOf(square: number): number {
    return (square % this.#rowLength) - 1;
  }

  rowOf(square: number): number {
    return Math.floor(square / this.#rowLength) - 1;
  }

  stepsBetween(from: number, to: number): number {
    const across = this.columnOf(to) - this.columnOf(from);
    return Math.abs(across) + Math.abs(this.rowOf(to) - this.rowOf(from));
  }

  livingAt(square: number): Unit | undefined {
    return this.#living[square];
  }

  /** The living units that a box overlaps. */
  livingIn(box: Hitbox): Unit[] {
    const [min, max] = [box.min().round(), box.max()];
    const units: Unit[] = [];
    for (let y = min.y; y <= max.y; y++) {
      for (let x = min.x; x <= max.x; x++) {
        const unit = this.#living[this.squareAt(x, y)];
        if (unit?.hitbox.overlaps(box)) units.push(unit);
      }
    }
    return units;
  }

  /** Puts a unit, or its tombstone if it is dead, on a square. */
  place(unit: Unit, square: number): void {
    this.contents[square] = unit.isAlive ? unit.side : TOMBSTONE;
    this.#living[square] = unit.isAlive ? unit : undefined;
    unit.square = square;
    unit.location.set(this.columnOf(square), this.rowOf(square)).center();
  }

  lift(unit: Unit): void {
    this.contents[unit.square] = EMPTY;
    this.#living[unit.square] = undefined;
  }
}
