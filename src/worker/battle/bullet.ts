import { Hitbox, Location, Vector, type Coords } from '#shared/geometry/index.ts';
import type { Unit } from './unit.ts';

export const BULLET_SIZE = 0.25;

/** Tight enough that a homing bullet cannot circle its target without touching it. */
const TURN_RADIUS = 0.55;
/** How far a homing bullet flies on past a dodger before it comes round again. */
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
