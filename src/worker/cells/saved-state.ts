/**
 * The bytes of a cell world in a session: a description in JSON, then by column the living cells,
 * the queries and the gaps in the ids.
 */
import * as v from 'valibot';
import { message } from '#messages/message.ts';
import { ByteReader, ByteWriter } from '#shared/bytes.ts';
import { ruleSchema } from '#shared/cells/commands.ts';
import { DELETED } from '#shared/cells/constants.ts';
import { COLOUR_NAMES, cellFault, type CellTable, type Queries } from '#shared/cells/scene.ts';
import { MAX_CELLS, MAX_IDS, MAX_QUERIES, MAX_SIDE, MAX_TIME_SECONDS } from '#shared/limits.ts';
import { RowIds, copyOf, spreadById, type Ids } from './engine/columns.ts';
import type { LivingCells } from './engine/store.ts';
import type { CellSnapshot } from './snapshots.ts';

/** How a session names this world, and its rules. */
export const CELLS_SESSION = { name: 'cells', rulesVersion: 1 };

/** Version 1 has no gaps, but a row for every id. A removed one has the colour `DELETED`, and zeros. */
const VERSION = 2;

export const sideSchema = v.pipe(v.number(), v.gtValue(0), v.maxValue(MAX_SIDE));

const descriptionSchema = v.object({
  version: v.picklist([1, VERSION]),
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

export function writeState(snapshot: CellSnapshot, formatVersion?: number): ByteWriter {
  const { cells, ids } = snapshot;
  // A state with more ids than version 1 can hold is in no such file, and cannot match its hashes.
  if (formatVersion === 1 && (ids?.next ?? 0) <= MAX_CELLS) {
    return writeRows({ ...snapshot, cells: ids ? spreadById(cells, ids, 0) : cells }, 1);
  }
  return writeRows(snapshot, VERSION).column(gapsIn(ids));
}

function writeRows({ cells, queries, ...rest }: CellSnapshot, version: number): ByteWriter {
  // Parsing puts the keys in the schema's order, so that equal states give equal bytes.
  return new ByteWriter()
    .json(v.parse(descriptionSchema, { ...rest, version }))
    .column(cells.x)
    .column(cells.y)
    .column(cells.radius)
    .column(cells.range)
    .column(cells.colour)
    .column(queries.seconds)
    .column(queries.id);
}

/** Two lengths for each gap: of the run of living ids before it, and its own. */
function gapsIn(ids: Ids | undefined): Float64Array {
  if (!ids) return new Float64Array();
  const { byRow, next } = ids;
  const lengths: number[] = [];
  let [runStart, expected] = [0, 0];
  for (let row = 0; row <= byRow.length; row++) {
    const id = row < byRow.length ? byRow[row] : next;
    if (id > expected) {
      lengths.push(row - runStart, id - expected);
      runStart = row;
    }
    expected = id + 1;
  }
  return new Float64Array(lengths);
}

export function readState(bytes: Uint8Array): CellSnapshot {
  const reader = new ByteReader(bytes, message('savedCells.subject'));
  const { version, width, height, rule, recipe } = reader.json(descriptionSchema);
  const rows = readCells(reader);
  const queries = readQueries(reader);
  const living =
    version === 1 ? closeUp(rows) : { cells: rows, ids: readIds(reader, rows.colour.length) };
  reader.finish();
  checkCells(reader, living);
  checkQueries(reader, queries, living.ids?.next ?? rows.colour.length);
  return { width, height, rule, recipe, ...living, queries };
}

function readCells(reader: ByteReader): CellTable {
  const x = reader.column(Float64Array, MAX_CELLS);
  const y = reader.column(Float64Array, MAX_CELLS);
  const radius = reader.column(Float64Array, MAX_CELLS);
  const range = reader.column(Float64Array, MAX_CELLS);
  const colour = reader.column(Uint8Array, MAX_CELLS);
  const sameLength = [x, y, radius, range].every((column) => column.length === colour.length);
  reader.check(sameLength, message('savedCells.unevenCells'));
  return { x, y, radius, range, colour };
}

function readQueries(reader: ByteReader): Queries {
  const seconds = reader.column(Float64Array, MAX_QUERIES);
  const id = reader.column(Uint32Array, MAX_QUERIES);
  reader.check(seconds.length === id.length, message('savedCells.unevenQueries'));
  return { seconds, id };
}

function readIds(reader: ByteReader, count: number): Ids | undefined {
  const lengths = reader.column(Float64Array, 2 * (count + 1));
  if (lengths.length === 0) return undefined;
  const byRow = new Float64Array(count);
  let [row, next] = [0, 0];
  for (let at = 0; at < lengths.length; at += 2) {
    const [run, gap] = [lengths[at], lengths[at + 1]];
    const fits = Number.isInteger(run) && run >= 0 && row + run <= count;
    reader.check(fits && Number.isInteger(gap) && gap > 0, message('savedCells.badIds'));
    for (const end = row + run; row < end; row++) byRow[row] = next++;
    next += gap;
  }
  for (; row < count; row++) byRow[row] = next++;
  reader.check(next <= MAX_IDS, message('savedCells.tooManyIds', MAX_IDS));
  return { byRow, next };
}

/** Version 1 has a row for every id. This drops the rows of removed cells. */
function closeUp(cells: CellTable): LivingCells {
  const { colour } = cells;
  if (!colour.includes(DELETED)) return { cells };
  const all = new Uint32Array(colour.length).map((_, id) => id);
  const living = all.filter((id) => colour[id] !== DELETED);
  const ids = { byRow: new Float64Array(living), next: colour.length };
  return { cells: copyOf(cells, living), ids };
}

function checkCells(reader: ByteReader, { cells, ids }: LivingCells): void {
  const { x, y, radius, range, colour } = cells;
  const rowIds = new RowIds(ids);
  for (let row = 0; row < colour.length; row++) {
    const fault = cellFault(x[row], y[row], radius[row], range[row]);
    if (fault) throw reader.damaged(message('savedCells.badCell', rowIds.idOf(row), fault));
    if (colour[row] >= COLOUR_NAMES.length) {
      throw reader.damaged(message('savedCells.badColour', rowIds.idOf(row)));
    }
  }
}

function checkQueries(reader: ByteReader, { seconds, id }: Queries, nextId: number): void {
  for (let row = 0; row < id.length; row++) {
    if (!(seconds[row] >= 0 && seconds[row] <= MAX_TIME_SECONDS && id[row] < nextId)) {
      throw reader.damaged(message('savedCells.badQuery', row + 1));
    }
  }
}
