/** The first half of a tick: every unit that is due to act decides, and nothing moves yet. */
import { DIRECTIONS, MAX_MATCH_TICKS, TICKS_PER_SECOND } from '#shared/battle/types.ts';
import { aim, type Shot } from './aim.ts';
import type { MatchState } from './match-state.ts';
import { take } from './player.ts';
import type { Tactics } from './tactics.ts';
import type { Unit } from './unit.ts';

/** A unit that is ready to shoot and sees nobody looks again after this long. */
const GLANCE_TICKS = 3;

/** A match, with each side's tactics. */
interface PlannedMatch extends MatchState {
  readonly tactics: readonly Tactics[];
}

export interface Move {
  unit: Unit;
  square: number;
}

export interface Plan {
  moves: Move[];
  shots: Shot[];
}

/** At a speed of 0, the next action is after the end of any match. */
export function ticksBetweenActions(actionsPerSecond: number): number {
  return Math.min(TICKS_PER_SECOND / actionsPerSecond, MAX_MATCH_TICKS + 1);
}

export function planTick(match: PlannedMatch): Plan {
  const plan: Plan = { moves: [], shots: [] };
  const { player } = match;
  for (const unit of match.living) {
    if (unit.id === player.unit && !player.autopilot) planByKeys(match, unit, plan);
    else planByTactics(match, unit, plan);
  }
  return plan;
}

function planByTactics(match: PlannedMatch, unit: Unit, plan: Plan): void {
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
function planByKeys(match: PlannedMatch, unit: Unit, plan: Plan): void {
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
function squareByKeys({ player, tactics }: PlannedMatch, unit: Unit): number | undefined {
  const isTap = player.move.tapped !== null;
  const direction = take(player.move);
  const landings: number[] = [];
  if (direction) tactics[unit.side].addLandings(unit, DIRECTIONS.indexOf(direction), landings);
  return landings.at(isTap ? 0 : -1);
}
