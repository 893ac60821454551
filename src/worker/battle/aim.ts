/** Whom a unit can shoot at, and the bullets that it fires. */
import { EVENT } from '#shared/battle/frame.ts';
import { TICKS_PER_SECOND } from '#shared/battle/types.ts';
import { Vector } from '#shared/geometry/index.ts';
import { Bullet } from './bullet.ts';
import { EDGE, HEADINGS, STRAIGHT_HEADINGS, type Field } from './field.ts';
import type { MatchState } from './match-state.ts';
import type { Unit } from './unit.ts';

/** Bounds the bullets of a match in which every one is dodged for ever. */
const MAX_HOMING_IN_FLIGHT = 6;
/** A homing bullet leaves to one side of its target, and curves in. */
const LAUNCH_OFFSET_DEGREES = 40;
const LAUNCH_SQUARES = 0.6;

export interface Shot {
  unit: Unit;
  /** A place in `HEADINGS`. */
  heading: number;
  /** Only for a homing bullet. */
  target: Unit | undefined;
}

/** How far the nearest enemy in line would be if the unit stood on `square`; 0 if there is none. */
export function shotLengthFrom(field: Field, unit: Unit, square: number): number {
  let nearest = 0;
  for (let heading = headingCount(unit) - 1; heading >= 0; heading--) {
    const steps = stepsToEnemy(field, unit, square, heading);
    if (steps > 0 && (nearest === 0 || steps < nearest)) nearest = steps;
  }
  return nearest;
}

/** Whether `square` is in line with an enemy that cannot reach it, or is busy with a nearer foe. */
export function flanksFrom(field: Field, unit: Unit, square: number): boolean {
  for (let heading = headingCount(unit) - 1; heading >= 0; heading--) {
    const steps = stepsToEnemy(field, unit, square, heading);
    const enemy = steps > 0 && field.livingAt(square + steps * field.steps[heading]);
    if (!enemy) continue;
    const itsShot = shotLengthFrom(field, enemy, enemy.square);
    if (steps > enemy.kind.range || (itsShot > 0 && itsShot < steps)) return true;
  }
  return false;
}

/** A shot at the nearest enemy in line. Equally near ones are equally likely. */
export function aim({ field, random }: MatchState, unit: Unit): Shot | undefined {
  let nearest = unit.kind.range + 1;
  let chosen = 0;
  let ties = 0;
  for (let heading = headingCount(unit) - 1; heading >= 0; heading--) {
    const steps = stepsToEnemy(field, unit, unit.square, heading);
    if (steps === 0 || steps > nearest) continue;
    ties = steps === nearest ? ties + 1 : 1;
    nearest = steps;
    if (ties === 1 || random.below(ties) === 0) chosen = heading;
  }
  if (ties === 0) return undefined;
  const enemy = field.livingAt(unit.square + nearest * field.steps[chosen]);
  return { unit, heading: chosen, target: chosen < STRAIGHT_HEADINGS ? undefined : enemy };
}

export function fire({ roster, random, bullets, tick }: MatchState, shot: Shot): void {
  const { unit, target } = shot;
  const heading = HEADINGS[shot.heading];
  const step = target ? new Vector(unit.location, target.location) : new Vector(heading);
  const speed = target ? roster.homingSpeed : roster.bulletSpeed;
  step.normalize().multiply(speed / TICKS_PER_SECOND);
  if (target) {
    step.rotate(random.chance(0.5) ? LAUNCH_OFFSET_DEGREES : -LAUNCH_OFFSET_DEGREES, 'degrees');
    unit.homingInFlight++;
  }
  const straightFor = target ? LAUNCH_SQUARES : unit.kind.range;
  const isUltimate = random.chance(roster.ultimateChance);
  bullets.push(new Bullet(unit, target, { from: unit.location, step, straightFor, isUltimate }));

  unit.eventTicks[EVENT.shot] = tick;
  if (isUltimate) unit.eventTicks[EVENT.ultimate] = tick;
  if (heading.x !== 0) unit.facing = heading.x;
}

function headingCount(unit: Unit): number {
  const canHome = unit.kind.homing && unit.homingInFlight < MAX_HOMING_IN_FLIGHT;
  return canHome ? HEADINGS.length : STRAIGHT_HEADINGS;
}

/** 0 if there is none within range. A unit sees past allies and tombstones. */
function stepsToEnemy(field: Field, unit: Unit, from: number, heading: number): number {
  const { contents } = field;
  const step = field.steps[heading];
  for (let steps = 1; steps <= unit.kind.range; steps++) {
    const content = contents[from + steps * step];
    if (content === unit.enemy) return steps;
    if (content === EDGE) break;
  }
  return 0;
}
