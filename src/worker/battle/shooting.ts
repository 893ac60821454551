/** Whom a unit can shoot at, the bullets that it fires, and what they do to whoever stops them. */
import { EVENT } from '#shared/battle/frame.ts';
import { TICKS_PER_SECOND } from '#shared/battle/types.ts';
import { Vector } from '#shared/geometry/points.ts';
import {
  BULLET_SIZE,
  Bullet,
  EDGE,
  HEADINGS,
  STRAIGHT_HEADINGS,
  type Field,
  type MatchState,
  type Unit,
} from './match-state.ts';

/** Without a limit, homing bullets would pile up around a unit that always dodges. */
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

const ULTIMATE_MULTIPLIER = 2;
/** Rounding may leave a sliver of a bullet's range, which is not worth another tick. */
const SPENT = 1e-6;

export function flyBullets(match: MatchState): void {
  const { bullets } = match;
  let kept = 0;
  for (const bullet of bullets) {
    if (fly(match, bullet)) bullets[kept++] = bullet;
    else if (bullet.target) bullet.shooter.homingInFlight--;
  }
  while (bullets.length > kept) bullets.pop();
}

/** Whether it is still in the air after this tick. */
function fly(match: MatchState, bullet: Bullet): boolean {
  if (bullet.target?.isAlive === false) return false;
  bullet.steer();
  for (;;) {
    const unit = firstInPath(match.field, bullet);
    if (!unit) break;
    if (strike(match, bullet, unit)) return false;
    bullet.dodgedBy(unit);
  }
  bullet.advance();
  if (bullet.target) return true;
  return bullet.straightFor > SPENT && bullet.location.isInMap(match.field);
}

/** The first unit along the whole of this tick's step that could stop the bullet. */
function firstInPath(field: Field, bullet: Bullet): Unit | undefined {
  const { location, step } = bullet;
  const margin = BULLET_SIZE / 2;
  const left = location.x + Math.min(0, step.x) - margin;
  const right = location.x + Math.max(0, step.x) + margin;
  const top = location.y + Math.min(0, step.y) - margin;
  const bottom = location.y + Math.max(0, step.y) + margin;

  let first: Unit | undefined;
  let firstShare = Infinity;
  for (let row = Math.floor(top); row < bottom; row++) {
    const lastSquare = field.squareAt(right, row);
    for (let square = field.squareAt(left, row); square <= lastSquare; square++) {
      const unit = field.livingAt(square);
      if (!unit || !couldStop(unit, bullet)) continue;
      const share = bullet.hitbox.sweep(step, unit.hitbox);
      // A tie goes to the nearer unit: the order of the squares would favour one side.
      const winsTie =
        share === firstShare &&
        first !== undefined &&
        location.distance(unit.location) < location.distance(first.location);
      if (share < firstShare || winsTie) {
        first = unit;
        firstShare = share;
      }
    }
  }
  return first;
}

function couldStop(unit: Unit, { shooter, dodgers }: Bullet): boolean {
  if (unit.side === shooter.side) return unit !== shooter && unit.isWounded;
  return !dodgers.includes(unit);
}

/** False if the unit dodges. */
function strike({ random, tick }: MatchState, bullet: Bullet, unit: Unit): boolean {
  const { shooter } = bullet;
  const multiplier = bullet.isUltimate ? ULTIMATE_MULTIPLIER : 1;
  if (unit.side === shooter.side) {
    shooter.heal(unit, multiplier * shooter.kind.heal);
  } else if (random.chance(unit.kind.dodge)) {
    unit.eventTicks[EVENT.dodged] = tick;
    return false;
  } else if (random.chance(unit.kind.absorb)) {
    unit.eventTicks[EVENT.absorbed] = tick;
  } else {
    shooter.hurt(unit, multiplier);
  }
  return true;
}
