/** A match as bytes: a JSON head, then a row of numbers for each unit and each bullet. */
import * as v from 'valibot';
import { checkRoster } from '#shared/battle/roster-file.ts';
import { DIRECTIONS, MAX_MATCH_TICKS } from '#shared/battle/types.ts';
import { ByteReader, ByteWriter } from '#shared/bytes.ts';
import { isRandomState } from '#shared/random.ts';
import { matchFrom, type MatchSnapshot, type Rows } from './snapshot.ts';
import { BROTHERS } from './unit.ts';

const SUBJECT = 'The saved battle';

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
  const roster = checkRoster(head.roster, `${SUBJECT}'s roster`);
  if (!isRandomState(random)) throw reader.damaged('its random state is not valid');
  const unitRows = reader.column(Float64Array);
  const bulletCount = reader.u32();
  const bulletRows = reader.column(Float64Array);
  reader.finish();

  // Whether the rows make sense shows only as the match is rebuilt from them.
  const snapshot = { ...head, roster, random, unitRows, bulletCount, bulletRows };
  const { match } = matchFrom(snapshot, (values) => new CheckedRows(values, reader));
  const playersUnit = match.units.at(head.player.unit);
  reader.check(playersUnit?.side === BROTHERS, "the player's unit is not a brother");
  return snapshot;
}

/** Hands out a table's numbers in order, each checked against its range. */
class CheckedRows implements Rows {
  readonly #reader: ByteReader;
  readonly #values: Float64Array;
  #next = 0;

  constructor(values: Float64Array, reader: ByteReader) {
    this.#reader = reader;
    this.#values = values;
  }

  check(condition: boolean, fault: string): void {
    this.#reader.check(condition, fault);
  }

  number(name: string, min: number, max: number): number {
    this.check(this.#next < this.#values.length, 'a table ends too early');
    const value = this.#values[this.#next++];
    if (value >= min && value <= max) return value;
    throw this.#reader.damaged(`${value} is not a possible ${name}`);
  }

  whole(name: string, min: number, max: number): number {
    const value = this.number(name, min, max);
    if (Number.isInteger(value)) return value;
    throw this.#reader.damaged(`${value} is not a possible ${name}`);
  }

  finish(): void {
    this.check(this.#next === this.#values.length, 'a table is too long');
  }
}
