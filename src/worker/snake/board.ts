import type { Random } from '#shared/random.ts';
import { DIRECTIONS, OFFSETS, type BoardSize, type Direction } from '#shared/snake/types.ts';

/** What lies beyond the edge, in place of a square's number. */
export const WALL = -1;

/** In `#placeInFree`. No board has this many squares. */
const TAKEN = 0xffff;

/**
 * Where the snake is and where it is not. Squares are numbered `row * width + column`. Moving
 * either end, and drawing a free square, take constant time however full the board is.
 */
export class Board implements BoardSize {
  readonly width: number;
  readonly height: number;
  readonly area: number;

  /** A ring: the body runs forward from the head's place. */
  readonly #ring: Uint16Array;
  #headPlace = 0;
  #length: number;

  /** The free squares, packed at the front, and the way back from a square to its place there. */
  readonly #free: Uint16Array;
  readonly #placeInFree: Uint16Array;

  /** `body`, head first, and `free` together hold every square once. */
  constructor({ width, height }: BoardSize, body: ArrayLike<number>, free: ArrayLike<number>) {
    this.width = width;
    this.height = height;
    this.area = width * height;
    this.#ring = new Uint16Array(this.area);
    this.#ring.set(body);
    this.#length = body.length;
    this.#free = new Uint16Array(this.area);
    this.#free.set(free);
    this.#placeInFree = new Uint16Array(this.area).fill(TAKEN);
    for (let place = 0; place < free.length; place++) this.#placeInFree[free[place]] = place;
  }

  get length(): number {
    return this.#length;
  }

  get freeCount(): number {
    return this.area - this.#length;
  }

  get head(): number {
    return this.#ring[this.#headPlace];
  }

  get tail(): number {
    return this.segment(this.#length - 1);
  }

  /** The square that is `back` segments behind the head. */
  segment(back: number): number {
    const place = this.#headPlace + back;
    return this.#ring[place < this.area ? place : place - this.area];
  }

  isFree(square: number): boolean {
    return this.#placeInFree[square] !== TAKEN;
  }

  /** The head may enter the square that the tail is leaving. */
  canEnter(square: number): boolean {
    return square !== WALL && (this.isFree(square) || square === this.tail);
  }

  beside(square: number, direction: Direction): number {
    const { x, y } = OFFSETS[direction];
    const column = (square % this.width) + x;
    const next = square + y * this.width + x;
    return column < 0 || column >= this.width || next < 0 || next >= this.area ? WALL : next;
  }

  /** Undefined unless the two squares share a side. */
  directionBetween(from: number, to: number): Direction | undefined {
    return DIRECTIONS.find((direction) => this.beside(from, direction) === to);
  }

  /** Every free square is equally likely. There must be one. */
  drawFreeSquare(random: Random): number {
    return this.#free[random.below(this.freeCount)];
  }

  growHead(square: number): void {
    const place = this.#placeInFree[square];
    const lastFree = this.#free[this.freeCount - 1];
    this.#free[place] = lastFree;
    this.#placeInFree[lastFree] = place;
    this.#placeInFree[square] = TAKEN;

    this.#headPlace = (this.#headPlace === 0 ? this.area : this.#headPlace) - 1;
    this.#ring[this.#headPlace] = square;
    this.#length++;
  }

  /** Returns the square that it frees. */
  dropTail(): number {
    const square = this.tail;
    this.#free[this.freeCount] = square;
    this.#placeInFree[square] = this.freeCount;
    this.#length--;
    return square;
  }

  /** Head first. */
  body(): Uint16Array {
    return new Uint16Array(this.#length).map((_, back) => this.segment(back));
  }

  /** Their order decides where food comes next, so it is part of the state. */
  freeSquares(): Uint16Array {
    return this.#free.slice(0, this.freeCount);
  }
}
