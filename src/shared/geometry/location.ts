import type { Coords, Size } from './coords.ts';
import { Vector } from './vector.ts';

const DEFAULT_SQUARE_PX = 64;
const NO_LISTENERS: readonly never[] = [];

/** A point, in squares. Methods that change it return it, so calls chain. */
export class Location implements Coords {
  // Not #private, so that printing and deep comparison still see the position.
  private xSquares = 0;
  private ySquares = 0;
  /** Replaced, never changed, so a listener may remove itself while it is being called. */
  #listeners: readonly ((location: Location) => void)[] = NO_LISTENERS;

  constructor(x: number, y: number);
  constructor(from: Coords);
  constructor(x: number | Coords, y = 0) {
    if (typeof x === 'number') this.set(x, y);
    else this.set(x);
  }

  get x(): number {
    return this.xSquares;
  }

  set x(x: number) {
    this.setX(x);
  }

  get y(): number {
    return this.ySquares;
  }

  set y(y: number) {
    this.setY(y);
  }

  set(x: number, y: number): this;
  set(to: Coords): this;
  set(x: number | Coords, y = 0): this {
    if (typeof x !== 'number') return this.set(x.x, x.y);
    if (x === this.xSquares && y === this.ySquares) return this;
    // Adding 0 turns -0 into 0, so that equal points also print and compare alike.
    this.xSquares = x + 0;
    this.ySquares = y + 0;
    if (this.#listeners !== NO_LISTENERS) this.#announce();
    return this;
  }

  setX(x: number): this {
    return this.set(x, this.y);
  }

  setY(y: number): this {
    return this.set(this.x, y);
  }

  add(x: number, y: number): this;
  add(other: Coords): this;
  add(x: number | Coords, y = 0): this {
    return typeof x === 'number' ? this.set(this.x + x, this.y + y) : this.add(x.x, x.y);
  }

  subtract(x: number, y: number): this;
  subtract(other: Coords): this;
  subtract(x: number | Coords, y = 0): this {
    return typeof x === 'number' ? this.add(-x, -y) : this.add(-x.x, -x.y);
  }

  multiply(factor: number): this {
    return this.set(this.x * factor, this.y * factor);
  }

  /** Rounds down, to the lower corner of its square. */
  round(): this {
    return this.set(Math.floor(this.x), Math.floor(this.y));
  }

  /** Moves to the middle of its square. */
  center(): this {
    return this.set(Math.floor(this.x) + 0.5, Math.floor(this.y) + 0.5);
  }

  zero(): this {
    return this.set(0, 0);
  }

  /** Goes at most `distance` toward `target`, and lands exactly on it rather than overshoot. */
  moveToward(target: Coords, distance: number): this {
    if (this.distance(target) <= distance) return this.set(target);
    return this.add(new Vector(this, target).normalize().multiply(distance));
  }

  distance(to: Coords): number {
    const across = to.x - this.x;
    const down = to.y - this.y;
    return Math.sqrt(across * across + down * down);
  }

  /** Whether the point, or with `size` the whole box around it, lies on the map. */
  isInMap(map: Size, size: number | Size = 0): boolean {
    const { width, height } = typeof size === 'number' ? { width: size, height: size } : size;
    return (
      fitsBetweenEdges(this.x, width, map.width) && fitsBetweenEdges(this.y, height, map.height)
    );
  }

  equals(other: Coords): boolean {
    return this.x === other.x && this.y === other.y;
  }

  /** Whether both are in the same square. */
  equalsCenter(other: Coords): boolean {
    return Math.floor(this.x) === Math.floor(other.x) && Math.floor(this.y) === Math.floor(other.y);
  }

  pixelX(squarePx = DEFAULT_SQUARE_PX): number {
    return this.x * squarePx;
  }

  pixelY(squarePx = DEFAULT_SQUARE_PX): number {
    return this.y * squarePx;
  }

  /** Calls `listener` after each change of position. Returns a function that removes it. */
  onChange(listener: (location: Location) => void): () => void {
    // A wrapper of its own lets one function be added twice and removed once.
    const entry = (location: Location): void => listener(location);
    this.#listeners = [...this.#listeners, entry];
    return () => {
      this.#listeners = this.#listeners.filter((other) => other !== entry);
    };
  }

  /** The copy has no listeners. */
  copy(): Location {
    return new Location(this.x, this.y);
  }

  toVector(): Vector {
    return new Vector(this.x, this.y);
  }

  toJSON(): Coords {
    return { x: this.x, y: this.y };
  }

  #announce(): void {
    for (const listener of this.#listeners) listener(this);
  }
}

/** A box may touch the far edge, but a point on that edge is already in the next square. */
function fitsBetweenEdges(centre: number, extent: number, farEdge: number): boolean {
  return centre - extent / 2 >= 0 && centre + extent / 2 <= farEdge && centre < farEdge;
}
