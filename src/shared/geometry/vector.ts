import type { Coords } from './coords.ts';
import { Location } from './location.ts';
import { cosine, direction, sine } from './trigonometry.ts';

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
