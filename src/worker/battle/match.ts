/** One fight: how it is set up, and what a tick does. */
import type { Batch } from '#shared/battle/balance/experiment.ts';
import type { MatchResult } from '#shared/battle/balance/report.ts';
import { EVENT } from '#shared/battle/frame.ts';
import { SIDES, unitKinds, type Roster } from '#shared/battle/roster.ts';
import {
  DIRECTIONS,
  MAX_MATCH_TICKS,
  TICKS_PER_SECOND,
  type Outcome,
} from '#shared/battle/types.ts';
import { Hitbox } from '#shared/geometry/hitbox.ts';
import { Random } from '#shared/random.ts';
import { formationSquares } from './formations.ts';
import {
  BROTHERS,
  DEMONS,
  EMPTY,
  Field,
  Unit,
  type Bullet,
  type MatchState,
  type SideIndex,
} from './match-state.ts';
import { idlePlayer, take, type Player } from './player.ts';
import { aim, fire, flyBullets, type Shot } from './shooting.ts';
import { Tactics } from './tactics.ts';

const AURA_SQUARES = 3;
/** A unit that is ready to shoot and sees nobody looks again after this long. */
const GLANCE_TICKS = 3;

/** What the units have decided to do on one tick. */
interface Plan {
  moves: { unit: Unit; square: number }[];
  shots: Shot[];
}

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
    this.#applyHealthChanges();
  }

  /** Every move is to a square that was empty. If several want one, chance picks among them. */
  #commitMoves(moves: Plan['moves']): void {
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
  #applyHealthChanges(): void {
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
    const next = this.living.at(0);
    if (!this.units[this.player.unit].isAlive && next?.side === BROTHERS) {
      this.player.unit = next.id;
    }
  }
}

/** At a speed of 0, the next action is after the end of any match. */
function ticksBetweenActions(actionsPerSecond: number): number {
  return Math.min(TICKS_PER_SECOND / actionsPerSecond, MAX_MATCH_TICKS + 1);
}

/** The first half of a tick: every unit that is due to act decides, and nothing moves yet. */
function planTick(match: Match): Plan {
  const plan: Plan = { moves: [], shots: [] };
  const { player } = match;
  for (const unit of match.living) {
    if (unit.id === player.unit && !player.autopilot) planByKeys(match, unit, plan);
    else planByTactics(match, unit, plan);
  }
  return plan;
}

function planByTactics(match: Match, unit: Unit, plan: Plan): void {
  if (unit.shotDue <= match.tick) {
    const shot = aim(match, unit);
    if (shot) plan.shots.push(shot);
    unit.shotDue += shot ? ticksBetweenActions(unit.kind.attackSpeed) : GLANCE_TICKS;
  }
  if (unit.moveDue <= match.tick) {
    const square = match.tactics[unit.side].chooseSquare(unit);
    if (square !== unit.square) plan.moves.push({ unit, square });
    unit.moveDue += ticksBetweenActions(unit.kind.moveSpeed);
  }
}

/** A player's unit that is due to act waits for a key, so that it answers at once. */
function planByKeys(match: Match, unit: Unit, plan: Plan): void {
  const { player, tick } = match;
  if (unit.shotDue <= tick) {
    const direction = take(player.shoot);
    if (direction)
      plan.shots.push({ unit, heading: DIRECTIONS.indexOf(direction), target: undefined });
    unit.shotDue += direction ? ticksBetweenActions(unit.kind.attackSpeed) : 1;
  }
  if (unit.moveDue <= tick) {
    const square = squareByKeys(match, unit);
    if (square !== undefined) plan.moves.push({ unit, square });
    unit.moveDue += square === undefined ? 1 : ticksBetweenActions(unit.kind.moveSpeed);
  }
}

/** A tap goes to the nearest free square, for lining up a shot; a held key takes full strides. */
function squareByKeys({ player, tactics }: Match, unit: Unit): number | undefined {
  const isTap = player.move.tapped !== null;
  const direction = take(player.move);
  const landings: number[] = [];
  if (direction) tactics[unit.side].addLandings(unit, DIRECTIONS.indexOf(direction), landings);
  return landings.at(isTap ? 0 : -1);
}

export function startMatch(roster: Roster, random: Random): Match {
  const match = new Match(roster, createUnits(roster), random);
  deploy(match, BROTHERS);
  deploy(match, DEMONS);
  for (const unit of match.units) {
    unit.moveDue = firstActionTick(unit.kind.moveSpeed, random);
    unit.shotDue = firstActionTick(unit.kind.attackSpeed, random);
  }
  return match;
}

/** Ids follow the roster's order. */
export function createUnits(roster: Roster): Unit[] {
  const units: Unit[] = [];
  unitKinds(roster).forEach((kind, kindIndex) => {
    const side = kindIndex < roster.brothers.units.length ? BROTHERS : DEMONS;
    for (let nth = 0; nth < kind.count; nth++)
      units.push(new Unit(units.length, side, kind, kindIndex));
  });
  return units;
}

/** A side's first unit stands in the middle of its formation, and the rest at random in it. */
function deploy({ roster, field, units, random }: Match, side: SideIndex): void {
  const army = units.filter((unit) => unit.side === side);
  const [middle, ...ranks] = formationSquares(roster[SIDES[side]].formation, army.length, field);
  random.shuffle(ranks);
  [middle, ...ranks].forEach(({ x, y }, at) => {
    field.place(army[at], field.squareAt(side === BROTHERS ? x : field.width - 1 - x, y));
    army[at].previousSquare = army[at].square;
  });
}

/** Somewhere within its first interval, so that equal units do not act in unison. */
function firstActionTick(actionsPerSecond: number, random: Random): number {
  return ticksBetweenActions(actionsPerSecond) * (actionsPerSecond === 0 ? 1 : random.fraction());
}

/** Plays matches to their ends, with nobody steering. */
export function playBatch({ roster, seed, first, count }: Batch): MatchResult[] {
  return Array.from({ length: count }, (_, at) =>
    playOut(startMatch(roster, Random.fromSeed(seed, first + at))),
  );
}

function playOut(match: Match): MatchResult {
  let outcome = match.outcome();
  while (!outcome) {
    match.step();
    outcome = match.outcome();
  }
  const kinds = unitKinds(match.roster).map(() => ({ damage: 0, healing: 0, survivors: 0 }));
  for (const unit of match.units) {
    const totals = kinds[unit.kindIndex];
    totals.damage += unit.damageDone;
    totals.healing += unit.healingDone;
    if (unit.isAlive) totals.survivors++;
  }
  return { outcome, ticks: match.tick, kinds };
}
