/**
 * A match as plain data, for the history, and as bytes, for a file: a JSON head, then a row of
 * numbers for each unit and each bullet.
 */
import * as v from 'valibot';
import { message, type Label, type Message, type Values } from '#messages/message.ts';
import { NEVER } from '#shared/battle/frame.ts';
import { checkRoster } from '#shared/battle/roster-file.ts';
import type { Roster } from '#shared/battle/roster.ts';
import { MAX_MATCH_TICKS } from '#shared/battle/types.ts';
import { ByteReader, ByteWriter } from '#shared/bytes.ts';
import { Vector } from '#shared/geometry/points.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_FIELD_SIDE } from '#shared/limits.ts';
import { Random, isRandomState, type RandomState } from '#shared/random.ts';
import { BROTHERS, Bullet, EDGE, EMPTY, type Unit } from './match-state.ts';
import { Match, createUnits } from './match.ts';
import { playerSchema, type Player } from './player.ts';

const SUBJECT = message('battle.saved');
const NO_TARGET = -1;
/** Beyond the step of the fastest bullet, and the widest swing of a homing one off the field. */
const FLIGHT_MARGIN = 32;

export interface MatchSnapshot {
  roster: Roster;
  seed: number;
  tick: number;
  random: RandomState;
  player: Player;
  unitRows: Float64Array;
  bulletCount: number;
  bulletRows: Float64Array;
}

export function takeSnapshot(match: Match, seed: number): MatchSnapshot {
  return {
    roster: match.roster,
    seed,
    tick: match.tick,
    random: match.random.state(),
    player: structuredClone(match.player),
    unitRows: table(match.units, unitRow),
    bulletCount: match.bullets.length,
    bulletRows: table(match.bullets, bulletRow),
  };
}

/** Throws `InputError` if the rows make no match, as only those from a damaged file can. */
export function matchFrom(snapshot: MatchSnapshot): Match {
  const units = createUnits(snapshot.roster);
  const match = new Match(snapshot.roster, units, new Random(snapshot.random));
  match.tick = snapshot.tick;
  match.player = structuredClone(snapshot.player);

  const unitRows = new Rows(snapshot.unitRows);
  for (const unit of units) readUnit(unitRows, match, unit);
  unitRows.finish();
  match.living = units.filter((unit) => unit.isAlive);

  const bulletRows = new Rows(snapshot.bulletRows);
  while (match.bullets.length < snapshot.bulletCount) {
    match.bullets.push(readBullet(bulletRows, units));
  }
  bulletRows.finish();
  return match;
}

/** The rows end to end. `flatMap` takes several times as long for 10,000 units. */
function table<Item>(items: readonly Item[], toRow: (item: Item) => number[]): Float64Array {
  const rows = items.map(toRow);
  const values = new Float64Array(rows.reduce((length, row) => length + row.length, 0));
  let at = 0;
  for (const row of rows) for (const value of row) values[at++] = value;
  return values;
}

function unitRow(unit: Unit): number[] {
  return [
    unit.health,
    unit.square,
    unit.previousSquare,
    unit.moveDue,
    unit.shotDue,
    unit.facing,
    unit.lastHurt,
    unit.lastHealed,
    unit.damageDone,
    unit.healingDone,
    ...unit.eventTicks,
  ];
}

function readUnit(rows: Rows, { field, tick }: Match, unit: Unit): void {
  const lastSquare = field.contents.length - 1;
  unit.health = rows.whole('health', 0, unit.kind.health);
  const square = rows.whole('square', 0, lastSquare);
  check(field.contents[square] === EMPTY, 'battle.damaged.sharedSquare');
  field.place(unit, square);
  unit.previousSquare = rows.whole('square', 0, lastSquare);
  check(field.contents[unit.previousSquare] !== EDGE, 'battle.damaged.offField');
  unit.moveDue = rows.number('time', 0, 3 * MAX_MATCH_TICKS);
  unit.shotDue = rows.number('time', 0, 3 * MAX_MATCH_TICKS);
  unit.facing = rows.whole('facing', -1, 1);
  unit.lastHurt = rows.whole('damage', 0);
  unit.lastHealed = rows.whole('healing', 0);
  unit.damageDone = rows.whole('damage', 0);
  unit.healingDone = rows.whole('healing', 0);
  for (const event of unit.eventTicks.keys()) {
    unit.eventTicks[event] = rows.whole('tick', NEVER, tick);
  }
}

function bulletRow({ shooter, target, location, step, dodgers, ...bullet }: Bullet): number[] {
  return [
    shooter.id,
    target?.id ?? NO_TARGET,
    location.x,
    location.y,
    step.x,
    step.y,
    bullet.straightFor,
    Number(bullet.isUltimate),
    dodgers.length,
    ...dodgers.map((unit) => unit.id),
  ];
}

function readBullet(rows: Rows, units: readonly Unit[]): Bullet {
  const readId = (min = 0): number => rows.whole('unit', min, units.length - 1);
  const readPosition = (): number =>
    rows.number('position', -FLIGHT_MARGIN, MAX_FIELD_SIDE + FLIGHT_MARGIN);
  const readStep = (): number => rows.number('step', -FLIGHT_MARGIN, FLIGHT_MARGIN);

  const shooter = units[readId()];
  const targetId = readId(NO_TARGET);
  const bullet = new Bullet(shooter, targetId === NO_TARGET ? undefined : units[targetId], {
    from: { x: readPosition(), y: readPosition() },
    step: new Vector(readStep(), readStep()),
    straightFor: rows.number('range', 0, MAX_FIELD_SIDE),
    isUltimate: rows.whole('flag', 0, 1) === 1,
  });
  check(bullet.step.length() > 0, 'battle.damaged.stillBullet');
  const dodgerCount = rows.whole('count', 0, units.length);
  while (bullet.dodgers.length < dodgerCount) bullet.dodgers.push(units[readId()]);
  if (bullet.target) shooter.homingInFlight++;
  return bullet;
}

const naturalSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

const headSchema = v.object({
  roster: v.unknown(),
  seed: naturalSchema,
  tick: v.pipe(naturalSchema, v.maxValue(MAX_MATCH_TICKS)),
  random: v.array(v.number()),
  player: playerSchema,
});

export function writeState(snapshot: MatchSnapshot): ByteWriter {
  const { roster, seed, tick, random, player } = snapshot;
  return new ByteWriter()
    .json({ roster, seed, tick, random, player })
    .column(snapshot.unitRows)
    .u32(snapshot.bulletCount)
    .column(snapshot.bulletRows);
}

export function readState(bytes: Uint8Array): MatchSnapshot {
  const reader = new ByteReader(bytes, SUBJECT);
  const { random, ...head } = reader.json(headSchema);
  const roster = checkRoster(head.roster, message('roster.saved'));
  if (!isRandomState(random)) throw damaged(message('battle.damaged.random'));
  const unitRows = reader.column(Float64Array);
  const bulletCount = reader.u32();
  const bulletRows = reader.column(Float64Array);
  reader.finish();

  // Whether the rows make sense shows only as the match is rebuilt from them.
  const snapshot = { ...head, roster, random, unitRows, bulletCount, bulletRows };
  const { units } = matchFrom(snapshot);
  check(units.at(head.player.unit)?.side === BROTHERS, 'battle.damaged.player');
  return snapshot;
}

/** Hands out a table's numbers in order, each checked against its range. */
class Rows {
  readonly #values: Float64Array;
  #next = 0;

  constructor(values: Float64Array) {
    this.#values = values;
  }

  number(name: Quantity, min: number, max: number): number {
    check(this.#next < this.#values.length, 'battle.damaged.shortTable');
    const value = this.#values[this.#next++];
    if (value >= min && value <= max) return value;
    throw damaged(message('battle.damaged.value', name, value));
  }

  whole(name: Quantity, min: number, max = Number.MAX_SAFE_INTEGER): number {
    const value = this.number(name, min, max);
    // `floor` makes JavaScript store it as an integer. A float would slow every later use of it.
    const whole = Math.floor(value);
    if (whole === value) return whole;
    throw damaged(message('battle.damaged.value', name, value));
  }

  finish(): void {
    check(this.#next === this.#values.length, 'battle.damaged.longTable');
  }
}

type Quantity = Values<'battle.damaged.value'>[0];

function check(condition: boolean, fault: Label): void {
  if (!condition) throw damaged(message(fault));
}

function damaged(fault: Message): InputError {
  return new InputError(message('damage.found', SUBJECT, fault));
}
