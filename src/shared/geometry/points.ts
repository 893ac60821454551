/** Points and displacements. Each makes the other, so they share a file. */
import { cosine, direction, sine } from './trigonometry.ts';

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

export type AngleUnit = 'radians' | 'degrees';

/** A displacement, in squares. Methods that change it return it, so calls chain. */
export class Vector implements Coords {
  x = 0;
  y = 0;

  constructor(x: number, y: number);
  /** A copy of `from`, or with `to` the displacement from one point to the other. */
  constructor(from: Coords, to?: Coords);
  constructor(first: number | Coords, second?: number | Coords) {
    if (typeof first === 'number') this.set(first, typeof second === 'number' ? second : 0);
    else if (typeof second === 'object') this.set(second.x - first.x, second.y - first.y);
    else this.set(first);
  }

  set(x: number, y: number): this;
  set(to: Coords): this;
  set(x: number | Coords, y = 0): this {
    if (typeof x !== 'number') return this.set(x.x, x.y);
    // Adding 0 turns -0 into 0, so that equal vectors also print and compare alike.
    this.x = x + 0;
    this.y = y + 0;
    return this;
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

  /** Dividing by 0 gives the zero vector, so `v.divide(v.length())` is always safe. */
  divide(divisor: number): this {
    return divisor === 0 ? this.set(0, 0) : this.set(this.x / divisor, this.y / divisor);
  }

  negate(): this {
    return this.multiply(-1);
  }

  /** Keeps the direction and makes the length 1. The zero vector stays as it is. */
  normalize(): this {
    return this.divide(this.length());
  }

  /** Turns from the x axis toward the y axis, which is clockwise on a screen. */
  rotate(angle: number, unit: AngleUnit = 'radians'): this {
    const radians = isDegrees(unit) ? (angle / 180) * Math.PI : angle;
    const cos = cosine(radians);
    const sin = sine(radians);
    return this.set(this.x * cos - this.y * sin, this.x * sin + this.y * cos);
  }

  length(): number {
    return Math.sqrt(this.x * this.x + this.y * this.y);
  }

  /** From the x axis toward the y axis, within half a turn either way. 0 for the zero vector. */
  angle(unit: AngleUnit = 'radians'): number {
    const radians = direction(this.x, this.y);
    return isDegrees(unit) ? (radians / Math.PI) * 180 : radians;
  }

  copy(): Vector {
    return new Vector(this.x, this.y);
  }

  toLocation(): Location {
    return new Location(this.x, this.y);
  }
}

/** Takes any text, because callers may not use TypeScript. */
function isDegrees(unit: string): boolean {
  if (unit === 'degrees' || unit === 'radians') return unit === 'degrees';
  throw new RangeError(`An angle is in 'radians' or 'degrees', not '${unit}'`);
}

const DEFAULT_SQUARE_PX = 64;

/** Where a location keeps its position once somebody listens to it. */
interface Watched {
  x: number;
  y: number;
  /** Replaced, never changed, so a listener may remove itself while it is being called. */
  listeners: readonly ((location: Location) => void)[];
}

/** A point, in squares. Methods that change it return it, so calls chain. */
export class Location implements Coords {
  x = 0;
  y = 0;
  #watched: Watched | undefined;

  constructor(x: number, y: number);
  constructor(from: Coords);
  constructor(x: number | Coords, y = 0) {
    if (typeof x === 'number') this.set(x, y);
    else this.set(x);
  }

  set(x: number, y: number): this;
  set(to: Coords): this;
  set(x: number | Coords, y = 0): this {
    if (typeof x !== 'number') return this.set(x.x, x.y);
    if (x === this.x && y === this.y) return this;
    const position = this.#watched ?? this;
    // Adding 0 turns -0 into 0, so that equal points also print and compare alike.
    position.x = x + 0;
    position.y = y + 0;
    if (this.#watched) for (const listener of this.#watched.listeners) listener(this);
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
    const watched = (this.#watched ??= this.#watchAssignments());
    watched.listeners = [...watched.listeners, entry];
    return () => {
      watched.listeners = watched.listeners.filter((other) => other !== entry);
    };
  }

  /** The copy has no listeners. */
  copy(): Location {
    return new Location(this.x, this.y);
  }

  toVector(): Vector {
    return new Vector(this.x, this.y);
  }

  /** Turns `x` and `y` into accessors, which only a location with a listener should pay for. */
  #watchAssignments(): Watched {
    const watched: Watched = { x: this.x, y: this.y, listeners: [] };
    Object.defineProperties(this, {
      x: { get: () => watched.x, set: (x: number) => this.setX(x) },
      y: { get: () => watched.y, set: (y: number) => this.setY(y) },
    });
    return watched;
  }
}

/** A box may touch the far edge, but a point on that edge is already in the next square. */
function fitsBetweenEdges(centre: number, extent: number, farEdge: number): boolean {
  return centre - extent / 2 >= 0 && centre + extent / 2 <= farEdge && centre < farEdge;
}
