/** Bullets in flight, and what they do to whoever stops them. */
import { EVENT } from '#shared/battle/frame.ts';
import { BULLET_SIZE, type Bullet } from './bullet.ts';
import type { Field } from './field.ts';
import type { MatchState } from './match-state.ts';
import type { Unit } from './unit.ts';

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
