/** The bytes of a cell world in a session: a description in JSON, then cells and queries by column. */
import * as v from 'valibot';
import { ByteReader, ByteWriter } from '#shared/bytes.ts';
import { ruleSchema } from '#shared/cells/commands.ts';
import { COLOUR_NAMES, DELETED, type CellTable, type Queries } from '#shared/cells/scene.ts';
import { cellFault } from '#shared/cells/valid-cell.ts';
import { MAX_CELLS, MAX_QUERIES, MAX_SIDE, MAX_TIME_SECONDS } from '#shared/limits.ts';
import type { CellSnapshot } from './snapshots.ts';

/** How a session names this world, and its rules. */
export const CELLS_SESSION = { name: 'cells', rulesVersion: 1 };

const VERSION = 1;

export const sideSchema = v.pipe(v.number(), v.gtValue(0), v.maxValue(MAX_SIDE));

const descriptionSchema = v.object({
  version: v.literal(VERSION),
  width: sideSchema,
  height: sideSchema,
  rule: ruleSchema,
  recipe: v.nullable(
    v.object({
      pattern: v.string(),
      seed: v.number(),
      cells: v.optional(v.number()),
      version: v.optional(v.number()),
      crowding: v.optional(v.object({ density: v.number(), sight: v.number() })),
    }),
  ),
});

export function writeState({ cells, queries, ...rest }: CellSnapshot): ByteWriter {
  // Parsing puts the keys in the schema's order, so that equal states give equal bytes.
  return new ByteWriter()
    .json(v.parse(descriptionSchema, { ...rest, version: VERSION }))
    .column(cells.x)
    .column(cells.y)
    .column(cells.radius)
    .column(cells.range)
    .column(cells.colour)
    .column(queries.seconds)
    .column(queries.id);
}

export function readState(bytes: Uint8Array): CellSnapshot {
  const reader = new ByteReader(bytes, 'The saved world');
  const { width, height, rule, recipe } = reader.json(descriptionSchema);
  const cells = readCells(reader);
  const queries = readQueries(reader, cells.colour.length);
  reader.finish();
  return { width, height, rule, recipe, cells, queries };
}

function readCells(reader: ByteReader): CellTable {
  const x = reader.column(Float64Array, MAX_CELLS);
  const y = reader.column(Float64Array, MAX_CELLS);
  const radius = reader.column(Float64Array, MAX_CELLS);
  const range = reader.column(Float64Array, MAX_CELLS);
  const colour = reader.column(Uint8Array, MAX_CELLS);
  const sameLength = [x, y, radius, range].every((column) => column.length === colour.length);
  reader.check(sameLength, 'its columns of cells differ in length');

  for (let id = 0; id < colour.length; id++) {
    const fault = cellFault(x[id], y[id], radius[id], range[id]);
    if (fault !== undefined) throw reader.damaged(`for cell ${id}, ${fault}`);
    if (colour[id] >= COLOUR_NAMES.length && colour[id] !== DELETED) {
      throw reader.damaged(`cell ${id} has an unknown colour`);
    }
  }
  return { x, y, radius, range, colour };
}

function readQueries(reader: ByteReader, cellCount: number): Queries {
  const seconds = reader.column(Float64Array, MAX_QUERIES);
  const id = reader.column(Uint32Array, MAX_QUERIES);
  reader.check(seconds.length === id.length, 'its columns of queries differ in length');
  for (let row = 0; row < id.length; row++) {
    if (!(seconds[row] >= 0 && seconds[row] <= MAX_TIME_SECONDS && id[row] < cellCount)) {
      throw reader.damaged(`query ${row + 1} has an impossible time or id`);
    }
  }
  return { seconds, id };
}
