/** A match as plain data, with a row of numbers for each unit and each bullet. */
import { NEVER } from '#shared/battle/frame.ts';
import type { Roster } from '#shared/battle/roster.ts';
import { MAX_MATCH_TICKS } from '#shared/battle/types.ts';
import { Vector } from '#shared/geometry/index.ts';
import { MAX_FIELD_SIDE } from '#shared/limits.ts';
import { Random, type RandomState } from '#shared/random.ts';
import { Bullet } from './bullet.ts';
import { EDGE, EMPTY } from './field.ts';
import { Match } from './match.ts';
import type { Player } from './player.ts';
import { enlist } from './start-match.ts';
import type { Unit } from './unit.ts';

const NO_TARGET = -1;
/** Beyond the step of the fastest bullet, and the widest swing of a homing one off the field. */
const FLIGHT_MARGIN = 32;

export interface SeededMatch {
  match: Match;
  seed: number;
}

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

/** Hands out a table's numbers in order. Only a table from a file is held to the ranges and checks. */
export interface Rows {
  number(name: string, min: number, max: number): number;
  whole(name: string, min: number, max: number): number;
  check(condition: boolean, fault: string): void;
  finish(): void;
}

export function takeSnapshot({ match, seed }: SeededMatch): MatchSnapshot {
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

export function matchFrom(snapshot: MatchSnapshot, rowsOf = trustedRows): SeededMatch {
  const { roster, seed } = snapshot;
  const units = enlist(roster);
  const match = new Match(roster, units, new Random(snapshot.random));
  match.tick = snapshot.tick;
  match.player = structuredClone(snapshot.player);

  const unitRows = rowsOf(snapshot.unitRows);
  for (const unit of units) readUnit(unitRows, match, unit);
  unitRows.finish();
  match.living = units.filter((unit) => unit.isAlive);

  const bulletRows = rowsOf(snapshot.bulletRows);
  while (match.bullets.length < snapshot.bulletCount)
    match.bullets.push(readBullet(bulletRows, units));
  bulletRows.finish();
  return { match, seed };
}

function trustedRows(values: Float64Array): Rows {
  let next = 0;
  return {
    number: () => values[next++],
    // Flooring hands the engine an integer, where a float would slow every later use of the field.
    whole: () => Math.floor(values[next++]),
    check: () => undefined,
    finish: () => undefined,
  };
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
  rows.check(field.contents[square] === EMPTY, 'a unit has no square of its own');
  field.place(unit, square);
  unit.previousSquare = rows.whole('square', 0, lastSquare);
  rows.check(field.contents[unit.previousSquare] !== EDGE, 'a unit came from off the field');
  unit.moveDue = rows.number('time', 0, 3 * MAX_MATCH_TICKS);
  unit.shotDue = rows.number('time', 0, 3 * MAX_MATCH_TICKS);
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
  rows.check(bullet.step.length() > 0, 'a bullet stands still');
  const dodgerCount = rows.whole('count', 0, units.length);
  while (bullet.dodgers.length < dodgerCount) bullet.dodgers.push(units[readId()]);
  if (bullet.target) shooter.homingInFlight++;
  return bullet;
}
