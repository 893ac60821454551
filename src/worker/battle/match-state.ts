/** What a match is made of: units, bullets, and the field of squares that they are on. */
import { EVENT_COUNT, NEVER } from '#shared/battle/frame.ts';
import type { Roster, UnitKind } from '#shared/battle/roster.ts';
import { Hitbox } from '#shared/geometry/hitbox.ts';
import { Location, Vector, type Coords, type Size } from '#shared/geometry/points.ts';
import type { Random } from '#shared/random.ts';
import type { Player } from './player.ts';

/** What the steps of a tick see of a `Match`, which runs them. */
export interface MatchState {
  readonly roster: Roster;
  readonly random: Random;
  readonly field: Field;
  /** In order of id, the brothers' side first. The dead stay, as tombstones. */
  readonly units: readonly Unit[];
  readonly living: readonly Unit[];
  readonly bullets: Bullet[];
  readonly player: Player;
  readonly tick: number;
}

/** A place in `SIDES`. */
export type SideIndex = 0 | 1;
export const BROTHERS = 0;
export const DEMONS = 1;

export class Unit {
  readonly id: number;
  readonly side: SideIndex;
  readonly enemy: SideIndex;
  readonly kind: UnitKind;
  readonly kindIndex: number;

  /** The middle of its square. The field keeps the two in step. */
  readonly location = new Location(0.5, 0.5);
  square = 0;
  /** It fills the square, so that a unit and a bullet cannot change places without meeting. */
  readonly hitbox = new Hitbox(this.location, 1).lockLocation();

  health: number;
  /** The ticks of its next move and shot. They keep their fractions, so any speed is exact. */
  moveDue = 0.5;
  shotDue = 0.5;
  homingInFlight = 0;

  /** Added up during a tick and applied at its end, so the order of hits does not matter. */
  pendingDamage = 0;
  pendingHealing = 0;

  // The rest is only shown and reported.
  previousSquare = 0;
  facing: number;
  lastHurt = 0;
  lastHealed = 0;
  damageDone = 0;
  healingDone = 0;
  readonly eventTicks = new Array<number>(EVENT_COUNT).fill(NEVER);

  constructor(id: number, side: SideIndex, kind: UnitKind, kindIndex: number) {
    this.id = id;
    this.side = side;
    this.enemy = side === BROTHERS ? DEMONS : BROTHERS;
    this.kind = kind;
    this.kindIndex = kindIndex;
    this.health = kind.health;
    this.facing = side === BROTHERS ? 1 : -1;
  }

  get isAlive(): boolean {
    return this.health > 0;
  }

  get isWounded(): boolean {
    return this.health < this.kind.health;
  }

  /** Restores up to `amount` of an ally's missing health. */
  heal(ally: Unit, amount: number): void {
    const restored = Math.min(amount, ally.kind.health - ally.health - ally.pendingHealing);
    ally.pendingHealing += restored;
    this.healingDone += restored;
  }

  /** Defence never takes a hit down to nothing. */
  hurt(enemy: Unit, multiplier: number): void {
    const damage = multiplier * Math.max(1, this.kind.attack - enemy.kind.defence);
    enemy.pendingDamage += damage;
    this.damageDone += damage;
  }
}

export const BULLET_SIZE = 0.25;

/** Tight enough that a homing bullet cannot circle its target without touching it. */
const TURN_RADIUS = 0.55;
/** How far a homing bullet flies on past a dodger before it turns back. */
const OVERSHOOT = 2;

export class Bullet {
  readonly shooter: Unit;
  /** The unit that a homing bullet follows. */
  readonly target: Unit | undefined;
  readonly location: Location;
  readonly hitbox: Hitbox;
  /** One tick's flight. */
  readonly step: Vector;
  readonly isUltimate: boolean;
  /** The squares left before a straight bullet falls, or before a homing one begins to steer. */
  straightFor: number;
  /** Enemies that have dodged it, and are not asked to dodge again on this pass. */
  dodgers: Unit[] = [];

  constructor(
    shooter: Unit,
    target: Unit | undefined,
    flight: { from: Coords; step: Vector; straightFor: number; isUltimate: boolean },
  ) {
    this.shooter = shooter;
    this.target = target;
    this.location = new Location(flight.from);
    this.hitbox = new Hitbox(this.location, BULLET_SIZE);
    this.step = flight.step;
    this.straightFor = flight.straightFor;
    this.isUltimate = flight.isUltimate;
  }

  /** Sets `step` for this tick. */
  steer(): void {
    if (!this.target) this.#fallShort();
    else if (this.straightFor <= 0) this.#turnToward(this.target);
  }

  advance(): void {
    this.location.add(this.step);
    this.straightFor = Math.max(0, this.straightFor - this.step.length());
  }

  dodgedBy(unit: Unit): void {
    this.dodgers.push(unit);
    if (this.target) this.straightFor = OVERSHOOT;
  }

  /** However fast it is, a straight bullet goes no further than its range. */
  #fallShort(): void {
    if (this.step.length() > this.straightFor) this.step.normalize().multiply(this.straightFor);
  }

  #turnToward(target: Unit): void {
    this.dodgers.length = 0;
    const wanted = new Vector(this.location, target.location).angle() - this.step.angle();
    const shortest = wanted - 2 * Math.PI * Math.round(wanted / (2 * Math.PI));
    const sharpest = this.step.length() / TURN_RADIUS;
    this.step.rotate(Math.max(-sharpest, Math.min(sharpest, shortest)));
  }
}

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
