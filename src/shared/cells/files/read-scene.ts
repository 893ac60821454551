/**
 * The scene file. Each cell's row ends in a colour, so a value too many or too few cannot go
 * unnoticed there. Queries have no such anchor, so they are also held to their lines.
 */
import type { Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_CELLS, MAX_LENGTH, MAX_QUERIES, MAX_SIDE, MAX_TIME_SECONDS } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import {
  createCellTable,
  createQueries,
  type CellTable,
  type Queries,
  type Scene,
} from '../scene.ts';
import { cellFault } from '../valid-cell.ts';
import { ANSWER_COLUMNS, CELL_COLUMNS, QUERY_COLUMNS } from './rows/column-names.ts';
import { copyColumns, nextCapacity } from './rows/columns.ts';
import { skipNames, skipSceneTitles } from './rows/headings.ts';
import { readRows, type Rows } from './rows/rows.ts';
import type { ReadOptions, TextSource } from './text/blocks.ts';
import { colourNamed } from './tokens/colour-words.ts';
import { wordsOf } from './tokens/words.ts';

const COMMA_HINT = '. Commas can separate values or mark decimals, but not both in one file';

export interface ReadScene {
  scene: Scene;
  warnings: Message[];
}

/** Reads a scene in any form that docs/file-format.md lists, or throws an `InputError`. */
export function readScene(source: TextSource, options: ReadOptions = {}): ReadScene {
  return readRows(source, 'scene', options, (rows) => {
    const { width, height, cellCount } = readHeader(rows);
    const { cells, wrapped } = readCells(rows, cellCount);

    const warnings: Message[] = [];
    const queryCount = readQueryCount(rows, cellCount, warnings);
    const queries = readQueries(rows, queryCount, cellCount, wrapped);
    if (!rows.tokens.is('end')) warnings.push(readTrailingText(rows));
    return { scene: { width, height, cells, queries }, warnings };
  });
}

/** How much of a scene a file starts with: a header that ends its line, or one and any first cell. */
export function sceneStart(source: TextSource): 'header' | 'cell' | undefined {
  let start: 'header' | 'cell' | undefined;
  try {
    readRows(source, 'scene', {}, (rows) => {
      const { cellCount } = readHeader(rows);
      if (!rows.tokens.continuesLine()) start = 'header';
      readCells(rows, Math.min(cellCount, 1));
      if (cellCount > 0 || rows.tokens.is('end')) start = 'cell';
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return start;
}

function readHeader(rows: Rows): { width: number; height: number; cellCount: number } {
  skipSceneTitles(rows);
  refuseAnswers(rows);
  const width = readSide(rows, 'width');
  skipNames(rows, ['height']);
  const height = readSide(rows, 'height');
  return { width, height, cellCount: readCellCount(rows, width, height) };
}

function refuseAnswers(rows: Rows): void {
  rows.begin();
  if (!hasColourAt(rows, ANSWER_COLUMNS.indexOf('colour'))) return;
  throw rows.refusal(
    `expected the world's width and height, found ${quote(rows.text())}. ` +
      'This looks like a file of answers (x y colour), not a scene',
  );
}

function readSide(rows: Rows, side: string): number {
  const { tokens } = rows;
  rows.begin();
  if (!tokens.is('number') || !(tokens.value > 0 && tokens.value <= MAX_SIDE)) {
    throw unexpected(rows, `the world's ${side}, a number above 0 and at most ${MAX_SIDE}`);
  }
  return tokens.take('number');
}

function readCellCount(rows: Rows, width: number, height: number): number {
  skipNames(rows);
  rows.begin();
  // A value that is missing from the header comes to light only here.
  const context = `, after width ${width} and height ${height}`;
  if (looksLikeCell(rows)) {
    const cell = quote(rows.text());
    throw rows.refusal(`expected the number of cells, found the cell ${cell}${context}`);
  }
  return readCount(rows, 'cells', MAX_CELLS, context);
}

function readCount(rows: Rows, things: string, max: number, context = ''): number {
  const { tokens } = rows;
  const count = tokens.value;
  if (!tokens.is('number') || !Number.isInteger(count) || count < 0 || count > max) {
    throw unexpected(rows, `the number of ${things}, a whole number from 0 to ${max}`, context);
  }
  return tokens.take('number');
}

/** `wrapped` says that some row ran over a line end, so that this file's lines mean nothing. */
function readCells(rows: Rows, count: number): { cells: CellTable; wrapped: boolean } {
  if (count > 0) skipNames(rows, CELL_COLUMNS);
  let cells = createCellTable(nextCapacity(0, count));
  let wrapped = false;
  for (let id = 0; id < count;) {
    if (id === cells.x.length) {
      cells = copyColumns(cells, createCellTable(nextCapacity(id, count)));
    }
    const { x, y, radius, range, colour } = cells;
    const numbers = [x, y, radius, range];
    const plain = rows.takePlain(
      { numbers, colour, maxFirst: MAX_LENGTH, maxRest: MAX_LENGTH },
      id,
    );
    if (plain > 0) id += plain;
    else wrapped = readCell(rows, cells, id++, count) || wrapped;
  }
  return { cells, wrapped };
}

/** Returns whether the row ran over a line end. */
function readCell(rows: Rows, cells: CellTable, id: number, count: number): boolean {
  const { tokens } = rows;
  rows.begin();
  const x = tokens.take('number');
  const y = tokens.take('number');
  const radius = tokens.take('number');
  const range = tokens.take('number');
  if (Number.isNaN(range) || !tokens.is('colour')) {
    throw malformedCell(rows, [x, y, radius, range].findIndex(Number.isNaN), id, count);
  }
  const fault = cellFault(x, y, radius, range);
  if (fault) throw rows.refusal(`${fault}, in ${quote(rows.text())}`);
  cells.x[id] = x;
  cells.y[id] = y;
  cells.radius[id] = radius;
  cells.range[id] = range;
  cells.colour[id] = tokens.take('colour');
  return tokens.previousLine !== rows.line;
}

/** `column` is that of the first number that is missing, or -1 if only the colour is. */
function malformedCell(rows: Rows, column: number, id: number, count: number): InputError {
  const { tokens } = rows;
  const row = `cell ${id + 1} of ${count} (${CELL_COLUMNS.join(' ')})`;
  if (column === 0 && tokens.is('end')) return unexpected(rows, row);
  const text = rows.text();
  if (tokens.is('word') && tokens.line === rows.line) {
    const value = column < 0 ? 'a colour (r, g, b or y)' : `a number for ${CELL_COLUMNS[column]}`;
    return unexpected(rows, value, `, in ${quote(text)}`);
  }
  const values = wordsOf(text).length;
  let hint = '';
  if (tokens.is('end') && tokens.previousLine === rows.line) hint = ' and then the end of the file';
  else if (values <= 2) hint = '. Is the number of cells too high?';
  else if (values > CELL_COLUMNS.length && text.includes(',')) hint = COMMA_HINT;
  return rows.refusal(`expected ${row}, found ${quote(text)}${hint}`);
}

/** The queries are optional, and so is a remark in their place. */
function readQueryCount(rows: Rows, cellCount: number, warnings: Message[]): number {
  const { tokens } = rows;
  if (tokens.is('end')) return 0;
  rows.begin();
  const text = quote(rows.text());
  if (looksLikeCell(rows)) {
    throw rows.refusal(
      `expected the number of queries, found another cell, ${text}. ` +
        `The header gives the number of cells as ${cellCount}`,
    );
  }

  const { line } = tokens;
  skipNames(rows);
  if (tokens.is('number')) {
    rows.begin();
    return readCount(rows, 'queries', MAX_QUERIES);
  }
  // The text is not a closing remark if rows of numbers follow it.
  while (tokens.advance() !== 'end') {
    if (!tokens.is('number') || tokens.continuesLine()) continue;
    throw rows.refusal(`expected the number of queries, found ${text}`, line);
  }
  warnings.push(rows.located(`ignored the text after the last cell, from ${text} on`, line));
  return 0;
}

function readQueries(rows: Rows, count: number, cellCount: number, wrapped: boolean): Queries {
  if (count > 0) skipNames(rows, QUERY_COLUMNS);
  let queries = createQueries(nextCapacity(0, count));
  let lines: QueryLines = wrapped ? 'any' : 'undecided';
  for (let row = 0; row < count;) {
    if (row === queries.id.length) {
      queries = copyColumns(queries, createQueries(nextCapacity(row, count)));
    }
    const numbers = [queries.seconds, queries.id];
    const layout = { numbers, maxFirst: MAX_TIME_SECONDS, maxRest: cellCount - 1 };
    const plain = lines === 'together' ? rows.takePlain(layout, row) : 0;
    row += plain;
    if (plain > 0) continue;

    const query = readQuery(rows);
    if (lines === 'undecided' && query.lines !== 'any') lines = query.lines;
    if (Number.isNaN(query.id) || (lines !== 'any' && lines !== query.lines)) {
      throw malformedQuery(rows, row, count);
    }
    checkQuery(rows, query.seconds, query.id, cellCount);
    queries.seconds[row] = query.seconds;
    queries.id[row++] = query.id;
  }
  return queries;
}

/** A query's two values are on one line, or each alone on its own; a file keeps to one way. */
type QueryLines = 'together' | 'apart' | 'any' | 'undecided';

function readQuery(rows: Rows): { seconds: number; id: number; lines: QueryLines } {
  const { tokens } = rows;
  rows.begin();
  const startsLine = !tokens.continuesLine();
  const seconds = tokens.take('number');
  const together = tokens.continuesLine();
  const id = tokens.take('number');
  const apart = startsLine && !tokens.continuesLine();
  return { seconds, id, lines: together ? 'together' : apart ? 'apart' : 'any' };
}

function checkQuery(rows: Rows, seconds: number, id: number, cellCount: number): void {
  if (!(seconds >= 0 && seconds <= MAX_TIME_SECONDS)) {
    throw rows.refusal(`expected a time from 0 to ${MAX_TIME_SECONDS} s, found ${seconds}`);
  }
  if (!Number.isInteger(id) || id < 0 || id >= cellCount) {
    const ids = cellCount > 0 ? ` from 0 to ${cellCount - 1}` : ', but the scene has no cells';
    throw rows.refusal(`expected a cell's id${ids}, found ${id}`);
  }
}

function malformedQuery(rows: Rows, row: number, count: number): InputError {
  const text = rows.text();
  const instead = text === '' ? 'the end of the file' : quote(text);
  const hint = text.includes(',') ? COMMA_HINT : '';
  return rows.refusal(`expected query ${row + 1} of ${count} (time id), found ${instead}${hint}`);
}

/** A number left over on the last query's own line means that a value is missing earlier. */
function readTrailingText(rows: Rows): string {
  const { tokens } = rows;
  rows.begin();
  let numbers = 0;
  while (tokens.continuesLine() && !Number.isNaN(tokens.take('number'))) numbers++;
  const text = quote(rows.text());
  if (numbers % 2 === 1) {
    throw rows.refusal(`expected the line to end after the last query, found ${text}`);
  }
  return rows.located(`ignored the text after the last query, from ${text} on`);
}

function looksLikeCell(rows: Rows): boolean {
  return hasColourAt(rows, CELL_COLUMNS.indexOf('colour'));
}

/** Whether the row's first colour is in this column, whichever thing its commas do. */
function hasColourAt(rows: Rows, column: number): boolean {
  const text = rows.text();
  return [wordsOf(text), text.split(/[\s;]+/)].some(
    (words) => words.findIndex((word) => colourNamed(word) !== undefined) === column,
  );
}

function unexpected(rows: Rows, expected: string, context = ''): InputError {
  const { tokens } = rows;
  const shown = tokens.is('end') ? 'the end of the file' : quote(tokens.text());
  const hint = /\d,\d/.test(shown) ? '. Write numbers without thousands separators' : '';
  return rows.refusal(`expected ${expected}, found ${shown}${context}${hint}`);
}
