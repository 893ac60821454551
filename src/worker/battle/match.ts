import { EVENT } from '#shared/battle/frame.ts';
import type { Roster } from '#shared/battle/roster.ts';
import { MAX_MATCH_TICKS, TICKS_PER_SECOND, type Outcome } from '#shared/battle/types.ts';
import { Hitbox } from '#shared/geometry/index.ts';
import type { Random } from '#shared/random.ts';
import { fire } from './aim.ts';
import type { Bullet } from './bullet.ts';
import { EMPTY, Field } from './field.ts';
import { flyBullets } from './flight.ts';
import type { MatchState } from './match-state.ts';
import { planTick, type Move } from './plan.ts';
import { idlePlayer, type Player } from './player.ts';
import { Tactics } from './tactics.ts';
import { BROTHERS, DEMONS, type Unit } from './unit.ts';

const AURA_SQUARES = 3;

/** One fight, from its first tick to its outcome. `start-match.ts` sets one up. */
export class Match implements MatchState {
  readonly roster: Roster;
  readonly random: Random;
  readonly field: Field;
  readonly units: readonly Unit[];
  living: readonly Unit[];
  readonly bullets: Bullet[] = [];
  readonly tactics: readonly Tactics[];
  player: Player = idlePlayer(0, true);
  tick = 0;

  /** The units are not on the field until they are placed. */
  constructor(roster: Roster, units: readonly Unit[], random: Random) {
    this.roster = roster;
    this.random = random;
    this.field = new Field(roster.field);
    this.units = units;
    this.living = units.filter((unit) => unit.isAlive);
    this.tactics = [new Tactics(this, BROTHERS), new Tactics(this, DEMONS)];
  }

  /** Null while the fight goes on. */
  outcome(): Outcome | null {
    const { living } = this;
    if (living.length === 0) return 'draw';
    if (living[0].side === DEMONS) return 'demons';
    if (living[living.length - 1].side === BROTHERS) return 'brothers';
    return this.tick >= MAX_MATCH_TICKS ? 'draw' : null;
  }

  step(): void {
    this.tick++;
    const { shots, moves } = planTick(this);
    for (const shot of shots) fire(this, shot);
    this.#commitMoves(moves);
    flyBullets(this);
    if (this.tick % TICKS_PER_SECOND === 0) this.#pulseAuras();
    this.#settleHealth();
  }

  /** Every move is to a square that was empty. Of several that want one, a fair draw gets it. */
  #commitMoves(moves: Move[]): void {
    const { field } = this;
    this.random.shuffle(moves);
    for (const { unit, square } of moves) {
      if (field.contents[square] !== EMPTY) continue;
      unit.previousSquare = unit.square;
      unit.facing = Math.sign(field.columnOf(square) - field.columnOf(unit.square)) || unit.facing;
      unit.eventTicks[EVENT.moved] = this.tick;
      field.lift(unit);
      field.place(unit, square);
    }
  }

  #pulseAuras(): void {
    for (const healer of this.living) {
      if (healer.kind.aura === 0) continue;
      for (const other of this.field.livingIn(new Hitbox(healer.location, AURA_SQUARES))) {
        if (other !== healer && other.side === healer.side) healer.heal(other, healer.kind.aura);
      }
    }
  }

  /** All of a tick's hits land together, so a unit dies once and two can kill each other. */
  #settleHealth(): void {
    let deaths = 0;
    for (const unit of this.living) {
      const { pendingHealing, pendingDamage } = unit;
      if (pendingHealing > 0) {
        unit.lastHealed = pendingHealing;
        unit.eventTicks[EVENT.healed] = this.tick;
      }
      if (pendingDamage > 0) {
        unit.lastHurt = pendingDamage;
        unit.eventTicks[EVENT.hurt] = this.tick;
      }
      unit.health = Math.max(0, unit.health + pendingHealing - pendingDamage);
      unit.pendingHealing = 0;
      unit.pendingDamage = 0;
      if (!unit.isAlive) deaths++;
    }
    if (deaths > 0) this.#buryTheDead();
  }

  #buryTheDead(): void {
    for (const unit of this.living) if (!unit.isAlive) this.field.place(unit, unit.square);
    this.living = this.living.filter((unit) => unit.isAlive);
    const heir = this.living.at(0);
    if (!this.units[this.player.unit].isAlive && heir?.side === BROTHERS)
      this.player.unit = heir.id;
  }
}
