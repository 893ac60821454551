/** Calabash Battle as a world that the runtime can run, save and draw. */
import { message, type Label } from '#messages/message.ts';
import {
  BULLET,
  BULLET_LENGTH,
  UNIT,
  UNIT_LENGTH,
  bodyByteLength,
  frameRows,
} from '#shared/battle/frame.ts';
import { checkRoster } from '#shared/battle/roster-file.ts';
import { SIDES, withFormation } from '#shared/battle/roster.ts';
import {
  RULES_VERSION,
  TICKS_PER_SECOND,
  commandSchema,
  type BattleReadouts,
  type BattleTypes,
} from '#shared/battle/types.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_SEED } from '#shared/limits.ts';
import { Random } from '#shared/random.ts';
import { OK } from '#shared/result.ts';
import { UNCHANGED, type Applied, type World, type WorldKind } from '#worker/runtime/world.ts';
import { BROTHERS, type Bullet, type Field, type Unit } from './match-state.ts';
import { startMatch, type Match } from './match.ts';
import { idlePlayer, steered, type Player } from './player.ts';
import {
  matchFrom,
  readState,
  takeSnapshot,
  writeState,
  type MatchSnapshot,
} from './saved-match.ts';

export const battle: WorldKind<BattleTypes, MatchSnapshot> = {
  name: 'battle',
  rulesVersion: RULES_VERSION,
  commandSchema,
  /** If nobody steers, this is match 0 of the balance experiment with the same seed. */
  create({ roster, seed }) {
    if (!Number.isInteger(seed) || seed < 0 || seed > MAX_SEED) {
      throw new InputError(message('battle.wrongSeed', MAX_SEED));
    }
    const checked = checkRoster(roster, message('roster.given'));
    return worldOf(startMatch(checked, Random.fromSeed(seed)), seed);
  },
  open: (snapshot) => worldOf(matchFrom(snapshot), snapshot.seed),
  writeState,
  readState,
  arraysOf: ({ unitRows, bulletRows }) => [unitRows, bulletRows],
};

const declined = (reason: Label): Applied => ({ ok: false, reason: message(reason) });

function worldOf(match: Match, seed: number): World<BattleTypes, MatchSnapshot> {
  function setPlayer(player: Player): Applied {
    if (JSON.stringify(player) === JSON.stringify(match.player)) return UNCHANGED;
    match.player = player;
    return OK;
  }

  return {
    apply(command) {
      const { player, roster } = match;
      if (match.outcome()) return declined('battle.isOver');
      switch (command.type) {
        case 'formation': {
          const { side, formation } = command;
          if (match.tick > 0) return declined('battle.hasStarted');
          if (formation === roster[side].formation) return UNCHANGED;
          match = startMatch(withFormation(roster, side, formation), Random.fromSeed(seed));
          match.player = player;
          return OK;
        }
        case 'choose': {
          const unit = match.living.find(({ id }) => id === command.unit);
          if (unit?.side !== BROTHERS) return declined('battle.cannotPlayAs');
          return setPlayer({ ...player, unit: unit.id });
        }
        case 'autopilot':
          return setPlayer(idlePlayer(player.unit, command.on));
        case 'takeOver':
          match.player = idlePlayer(player.unit, false);
          return OK;
        case 'steer':
          return setPlayer(steered(player, command.move, command.shoot));
      }
    },
    step() {
      if (!match.outcome()) match.step();
    },
    status: () => ({
      ticksPerSecond: TICKS_PER_SECOND,
      activity: match.outcome() ? 'over' : 'live',
      isPlayedByHand: !match.player.autopilot,
    }),
    snapshot: () => takeSnapshot(match, seed),
    restore(snapshot) {
      match = matchFrom(snapshot);
      seed = snapshot.seed;
    },
    draw(reserve) {
      const { roster, field, units, bullets } = match;
      const counts = { unitCount: units.length, bulletCount: bullets.length };
      const rows = frameRows(reserve(bodyByteLength(counts)), counts);
      for (const unit of units) writeUnit(rows.units, unit, field);
      bullets.forEach((bullet, index) => writeBullet(rows.bullets, index * BULLET_LENGTH, bullet));
      const player = { unit: match.player.unit, autopilot: match.player.autopilot };
      return { roster, player, outcome: match.outcome(), ...counts, ...standings(match) };
    },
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

function standings({ units }: Match): Pick<BattleReadouts, 'living' | 'strength'> {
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
