import { Location, type Coords, type Size } from './points.ts';

/** An upright box of a fixed size, which follows the `Location` at its centre. */
export class Hitbox implements Coords, Size {
  readonly #width: number;
  readonly #height: number;
  readonly #centre: Location;
  #isLocked = false;

  /** A square, unless `height` is given. */
  constructor(centre: Location, width: number, height = width) {
    if (!(width >= 0 && height >= 0)) {
      throw new RangeError(`A hitbox needs a size of 0 or more, not ${width} by ${height}`);
    }
    this.#centre = centre;
    this.#width = width;
    this.#height = height;
  }

  get x(): number {
    return this.#centre.x;
  }

  get y(): number {
    return this.#centre.y;
  }

  get width(): number {
    return this.#width;
  }

  get height(): number {
    return this.#height;
  }

  /** The centre itself, or after `lockLocation` a copy of it. */
  location(): Location {
    return this.#isLocked ? this.#centre.copy() : this.#centre;
  }

  /** From now on only those who already hold the centre can move the box. It cannot be undone. */
  lockLocation(): this {
    this.#isLocked = true;
    return this;
  }

  min(): Location {
    return new Location(this.x - this.width / 2, this.y - this.height / 2);
  }

  max(): Location {
    return new Location(this.x + this.width / 2, this.y + this.height / 2);
  }

  /** The lower edges count and the upper do not, so boxes that tile a map share no point. */
  contains(point: Coords): boolean {
    return (
      point.x >= this.x - this.width / 2 &&
      point.x < this.x + this.width / 2 &&
      point.y >= this.y - this.height / 2 &&
      point.y < this.y + this.height / 2
    );
  }

  /** Edges that only touch do not overlap. They are rounded as in `min` and `max`. */
  overlaps(other: Hitbox): boolean {
    return (
      this.x - this.width / 2 < other.x + other.width / 2 &&
      other.x - other.width / 2 < this.x + this.width / 2 &&
      this.y - this.height / 2 < other.y + other.height / 2 &&
      other.y - other.height / 2 < this.y + this.height / 2
    );
  }

  /**
   * The share of `motion`, from 0 to below 1, after which this box would begin to overlap `other`;
   * Infinity if it would not. Unlike a test at each end of a move, it cannot skip a thin target.
   */
  sweep(motion: Coords, other: Hitbox): number {
    const gapX = other.x - this.x;
    const gapY = other.y - this.y;
    const reachX = (this.width + other.width) / 2;
    const reachY = (this.height + other.height) / 2;
    const enter = Math.max(0, entry(gapX, reachX, motion.x), entry(gapY, reachY, motion.y));
    // Leaving is entering with time reversed.
    const leave = Math.min(1, -entry(gapX, reachX, -motion.x), -entry(gapY, reachY, -motion.y));
    return enter < leave ? enter : Infinity;
  }

  toJSON(): Coords & Size {
    return { x: this.x, y: this.y, width: this.width, height: this.height };
  }
}

/** When a gap along one axis first falls below `reach`: -Infinity if always, Infinity if never. */
function entry(gap: number, reach: number, speed: number): number {
  if (speed === 0) return Math.abs(gap) < reach ? -Infinity : Infinity;
  return (speed > 0 ? gap - reach : gap + reach) / speed;
}
