import {
  BULLET,
  BULLET_LENGTH,
  UNIT,
  UNIT_LENGTH,
  bodyByteLength,
  frameRows,
} from '#shared/battle/frame.ts';
import { SIDES } from '#shared/battle/roster.ts';
import type { BattleReadouts } from '#shared/battle/types.ts';
import type { Bullet } from './bullet.ts';
import type { Field } from './field.ts';
import type { Match } from './match.ts';
import type { SeededMatch } from './snapshot.ts';
import type { Unit } from './unit.ts';

export function drawMatch(
  { match, seed }: SeededMatch,
  reserve: (byteLength: number) => Uint8Array,
): BattleReadouts {
  const { roster, field, units, bullets, player } = match;
  const counts = { unitCount: units.length, bulletCount: bullets.length };
  const rows = frameRows(reserve(bodyByteLength(counts)), counts);
  for (const unit of units) writeUnit(rows.units, unit, field);
  bullets.forEach((bullet, index) => writeBullet(rows.bullets, index * BULLET_LENGTH, bullet));
  return {
    roster,
    seed,
    ...counts,
    ...standing(match),
    player: { unit: player.unit, autopilot: player.autopilot },
    outcome: match.outcome(),
  };
}

function writeUnit(rows: Int32Array, unit: Unit, field: Field): void {
  const at = unit.id * UNIT_LENGTH;
  rows[at + UNIT.kind] = unit.kindIndex;
  rows[at + UNIT.column] = field.columnOf(unit.square);
  rows[at + UNIT.row] = field.rowOf(unit.square);
  rows[at + UNIT.fromColumn] = field.columnOf(unit.previousSquare);
  rows[at + UNIT.fromRow] = field.rowOf(unit.previousSquare);
  rows[at + UNIT.facing] = unit.facing;
  rows[at + UNIT.health] = unit.health;
  rows[at + UNIT.lastHurt] = unit.lastHurt;
  rows[at + UNIT.lastHealed] = unit.lastHealed;
  rows[at + UNIT.damageDone] = unit.damageDone;
  rows[at + UNIT.healingDone] = unit.healingDone;
  rows.set(unit.eventTicks, at + UNIT.events);
}

function writeBullet(rows: Float32Array, at: number, bullet: Bullet): void {
  rows[at + BULLET.kind] = bullet.shooter.kindIndex;
  rows[at + BULLET.x] = bullet.location.x;
  rows[at + BULLET.y] = bullet.location.y;
  rows[at + BULLET.stepX] = bullet.step.x;
  rows[at + BULLET.stepY] = bullet.step.y;
  rows[at + BULLET.ultimate] = Number(bullet.isUltimate);
}

function standing({ units }: Match): Pick<BattleReadouts, 'living' | 'strength'> {
  const living = { brothers: 0, demons: 0 };
  const strength = { brothers: 0, demons: 0 };
  SIDES.forEach((side, sideIndex) => {
    let fullHealth = 0;
    for (const unit of units) {
      if (unit.side !== sideIndex) continue;
      fullHealth += unit.kind.health;
      strength[side] += unit.health;
      if (unit.isAlive) living[side]++;
    }
    strength[side] /= fullHealth;
  });
  return { living, strength };
}
