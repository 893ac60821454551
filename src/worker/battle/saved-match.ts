/** A match as bytes: a JSON head, then a row of numbers for each unit and each bullet. */
import * as v from 'valibot';
import { NEVER } from '#shared/battle/frame.ts';
import { checkRoster } from '#shared/battle/roster-file.ts';
import { DIRECTIONS, MAX_MATCH_TICKS } from '#shared/battle/types.ts';
import { ByteReader, ByteWriter } from '#shared/bytes.ts';
import { Vector } from '#shared/geometry/index.ts';
import { MAX_FIELD_SIDE } from '#shared/limits.ts';
import { Random, isRandomState } from '#shared/random.ts';
import { Bullet } from './bullet.ts';
import { EDGE, EMPTY } from './field.ts';
import { Match } from './match.ts';
import { enlist } from './muster.ts';
import { BROTHERS, type Unit } from './unit.ts';

const SUBJECT = 'The saved battle';
const NO_TARGET = -1;
/** Beyond the step of the fastest bullet, and the widest swing of a homing one off the field. */
const FLIGHT_MARGIN = 32;

const naturalSchema = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
export const directionSchema = v.nullable(v.picklist(DIRECTIONS));
const stickSchema = v.object({ held: directionSchema, tapped: directionSchema });

const headSchema = v.object({
  roster: v.unknown(),
  seed: naturalSchema,
  tick: v.pipe(naturalSchema, v.maxValue(MAX_MATCH_TICKS)),
  random: v.array(v.number()),
  player: v.object({
    unit: naturalSchema,
    autopilot: v.boolean(),
    move: stickSchema,
    shoot: stickSchema,
  }),
});

export interface SeededMatch {
  match: Match;
  seed: number;
}

export function saveMatch({ match, seed }: SeededMatch): Uint8Array {
  const { roster, tick, player } = match;
  return new ByteWriter()
    .json({ roster, seed, tick, random: match.random.state(), player })
    .column(table(match.units, unitRow))
    .u32(match.bullets.length)
    .column(table(match.bullets, bulletRow))
    .finish();
}

export function loadMatch(bytes: Uint8Array): SeededMatch {
  const reader = new ByteReader(bytes, SUBJECT);
  const { seed, tick, random, player, ...head } = reader.json(headSchema);
  const roster = checkRoster(head.roster, `${SUBJECT}'s roster`);
  if (!isRandomState(random)) throw reader.damaged('its random state is not valid');

  const units = enlist(roster);
  reader.check(units.at(player.unit)?.side === BROTHERS, "the player's unit is not a brother");
  const unitRows = new Rows(reader);
  const match = new Match(roster, units, new Random(random));
  match.tick = tick;
  match.player = player;
  for (const unit of units) readUnit(unitRows, match, unit);
  match.living = units.filter((unit) => unit.isAlive);
  unitRows.finish();

  const bulletCount = reader.u32();
  const bulletRows = new Rows(reader);
  while (match.bullets.length < bulletCount) match.bullets.push(readBullet(bulletRows, units));
  bulletRows.finish();
  reader.finish();
  return { match, seed };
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
  rows.reader.check(field.contents[square] === EMPTY, 'a unit has no square of its own');
  field.place(unit, square);
  unit.previousSquare = rows.whole('square', 0, lastSquare);
  rows.reader.check(field.contents[unit.previousSquare] !== EDGE, 'a unit came from off the field');
  unit.moveDue = rows.number('turn', 0, 3 * MAX_MATCH_TICKS);
  unit.shotDue = rows.number('turn', 0, 3 * MAX_MATCH_TICKS);
  unit.facing = rows.whole('facing', -1, 1);
  unit.lastHurt = rows.whole('damage', 0, Number.MAX_SAFE_INTEGER);
  unit.lastHealed = rows.whole('healing', 0, Number.MAX_SAFE_INTEGER);
  unit.damageDone = rows.whole('damage', 0, Number.MAX_SAFE_INTEGER);
  unit.healingDone = rows.whole('healing', 0, Number.MAX_SAFE_INTEGER);
  for (const event of unit.eventTicks.keys())
    unit.eventTicks[event] = rows.whole('tick', NEVER, tick);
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
  rows.reader.check(bullet.step.length() > 0, 'a bullet stands still');
  const dodgerCount = rows.whole('count', 0, units.length);
  while (bullet.dodgers.length < dodgerCount) bullet.dodgers.push(units[readId()]);
  if (bullet.target) shooter.homingInFlight++;
  return bullet;
}

/** Hands out a column's numbers in turn, each checked against its range. */
class Rows {
  readonly reader: ByteReader;
  readonly #values: Float64Array;
  #next = 0;

  constructor(reader: ByteReader) {
    this.reader = reader;
    this.#values = reader.column(Float64Array);
  }

  number(name: string, min: number, max: number): number {
    this.reader.check(this.#next < this.#values.length, 'a table ends too early');
    const value = this.#values[this.#next++];
    if (value >= min && value <= max) return value;
    throw this.reader.damaged(`${value} is not a possible ${name}`);
  }

  whole(name: string, min: number, max: number): number {
    const value = this.number(name, min, max);
    // Flooring hands the engine an integer, where a float would slow every later use of the field.
    if (Number.isInteger(value)) return Math.floor(value);
    throw this.reader.damaged(`${value} is not a possible ${name}`);
  }

  finish(): void {
    this.reader.check(this.#next === this.#values.length, 'a table is too long');
  }
}
