import { EVENT_COUNT, NEVER } from '#shared/battle/frame.ts';
import type { UnitKind } from '#shared/battle/roster.ts';
import { Hitbox, Location } from '#shared/geometry/index.ts';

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
  /** The whole square, so that a unit and a bullet cannot change places without meeting. */
  readonly hitbox = new Hitbox(this.location, 1).lockLocation();

  health: number;
  /**
   * When it may next move and shoot, in fractions of ticks, so that any speed is kept to on
   * average.
   */
  moveDue = 0.5;
  shotDue = 0.5;
  homingInFlight = 0;

  /** Gathered during a tick and settled at its end, so the order of hits does not matter. */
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
