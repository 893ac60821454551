/**
 * The scene file. Each cell's row ends in a colour, so a value too many or too few cannot go
 * unnoticed there. Queries have no such anchor, so they are also held to their lines.
 */
import type { InputError } from '#shared/input-error.ts';
import { MAX_CELLS, MAX_LENGTH, MAX_QUERIES, MAX_SIDE, MAX_TIME_SECONDS } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import {
  createCellTable,
  createQueries,
  type CellTable,
  type Queries,
  type Scene,
} from '../scene.ts';
import type { ReadOptions, TextSource } from './text/blocks.ts';
import { colourNamed } from './tokens/colour-words.ts';
import { ANSWER_COLUMNS, CELL_COLUMNS, QUERY_COLUMNS } from './rows/column-names.ts';
import { copyColumns, nextCapacity } from './rows/columns.ts';
import { skipNames, skipTitles, wordsOf } from './rows/headings.ts';
import { readTokens, type Tokens } from './tokens/tokens.ts';
import { cellFault } from '../valid-cell.ts';

const COMMA_HINT = '. Commas can separate values or mark decimals, but not both in one file';

export interface ReadScene {
  scene: Scene;
  warnings: string[];
}

/** Reads a scene in any form that docs/file-format.md lists, or throws an `InputError`. */
export function readScene(source: TextSource, options: ReadOptions = {}): ReadScene {
  return readTokens(source, options, (tokens) => {
    skipTitles(tokens, 'scene');
    refuseAnswers(tokens);
    const width = readSide(tokens, 'width');
    skipNames(tokens, ['height']);
    const height = readSide(tokens, 'height');
    const cellCount = readCellCount(tokens, width, height);
    const { cells, wrapped } = readCells(tokens, cellCount);

    const warnings: string[] = [];
    const queryCount = readQueryCount(tokens, cellCount, warnings);
    const queries = readQueries(tokens, queryCount, cellCount, wrapped);
    if (!tokens.is('end')) warnings.push(readTrailingText(tokens));
    return { scene: { width, height, cells, queries }, warnings };
  });
}

function refuseAnswers(tokens: Tokens): void {
  tokens.beginRow();
  if (!hasColourAt(tokens, ANSWER_COLUMNS.indexOf('colour'))) return;
  throw tokens.refusal(
    `expected the world's width and height, found ${quote(tokens.rowText())}. ` +
      'This looks like a file of answers (x y colour), not a scene',
  );
}

function readSide(tokens: Tokens, side: string): number {
  tokens.beginRow();
  if (!tokens.is('number') || !(tokens.value > 0 && tokens.value <= MAX_SIDE)) {
    throw unexpected(tokens, `the world's ${side}, a number above 0 and at most ${MAX_SIDE}`);
  }
  return tokens.take('number');
}

function readCellCount(tokens: Tokens, width: number, height: number): number {
  skipNames(tokens);
  tokens.beginRow();
  // A value that is missing from the header comes to light only here.
  const context = `, after width ${width} and height ${height}`;
  if (looksLikeCell(tokens)) {
    const cell = quote(tokens.rowText());
    throw tokens.refusal(`expected the number of cells, found the cell ${cell}${context}`);
  }
  return readCount(tokens, 'cells', MAX_CELLS, context);
}

function readCount(tokens: Tokens, things: string, max: number, context = ''): number {
  const count = tokens.value;
  if (!tokens.is('number') || !Number.isInteger(count) || count < 0 || count > max) {
    throw unexpected(tokens, `the number of ${things}, a whole number from 0 to ${max}`, context);
  }
  return tokens.take('number');
}

/** `wrapped` says that some row ran over a line end, so that this file's lines mean nothing. */
function readCells(tokens: Tokens, count: number): { cells: CellTable; wrapped: boolean } {
  if (count > 0) skipNames(tokens, CELL_COLUMNS);
  let cells = createCellTable(nextCapacity(0, count));
  let wrapped = false;
  for (let id = 0; id < count;) {
    if (id === cells.x.length) {
      cells = copyColumns(cells, createCellTable(nextCapacity(id, count)));
    }
    const { x, y, radius, range, colour } = cells;
    const numbers = [x, y, radius, range];
    const plain = tokens.takePlainRows(
      { numbers, colour, maxFirst: MAX_LENGTH, maxRest: MAX_LENGTH },
      id,
    );
    if (plain > 0) id += plain;
    else wrapped = readCell(tokens, cells, id++, count) || wrapped;
  }
  return { cells, wrapped };
}

/** Returns whether the row ran over a line end. */
function readCell(tokens: Tokens, cells: CellTable, id: number, count: number): boolean {
  tokens.beginRow();
  const x = tokens.take('number');
  const y = tokens.take('number');
  const radius = tokens.take('number');
  const range = tokens.take('number');
  if (Number.isNaN(range) || !tokens.is('colour')) {
    throw malformedCell(tokens, [x, y, radius, range].findIndex(Number.isNaN), id, count);
  }
  const fault = cellFault(x, y, radius, range);
  if (fault) throw tokens.refusal(`${fault}, in ${quote(tokens.rowText())}`);
  cells.x[id] = x;
  cells.y[id] = y;
  cells.radius[id] = radius;
  cells.range[id] = range;
  cells.colour[id] = tokens.take('colour');
  return tokens.previousLine !== tokens.rowLine;
}

/** `column` is that of the first number that is missing, or -1 if only the colour is. */
function malformedCell(tokens: Tokens, column: number, id: number, count: number): InputError {
  const row = `cell ${id + 1} of ${count} (${CELL_COLUMNS.join(' ')})`;
  if (column === 0 && tokens.is('end')) return unexpected(tokens, row);
  const text = tokens.rowText();
  if (tokens.is('word') && tokens.line === tokens.rowLine) {
    const value = column < 0 ? 'a colour (r, g, b or y)' : `a number for ${CELL_COLUMNS[column]}`;
    return unexpected(tokens, value, `, in ${quote(text)}`);
  }
  const values = wordsOf(text).length;
  let hint = '';
  if (tokens.is('end') && tokens.previousLine === tokens.rowLine)
    hint = ' and then the end of the file';
  else if (values <= 2) hint = '. Is the number of cells too high?';
  else if (values > CELL_COLUMNS.length && text.includes(',')) hint = COMMA_HINT;
  return tokens.refusal(`expected ${row}, found ${quote(text)}${hint}`);
}

/** The queries are optional, and so is a remark in their place. */
function readQueryCount(tokens: Tokens, cellCount: number, warnings: string[]): number {
  if (tokens.is('end')) return 0;
  tokens.beginRow();
  const text = quote(tokens.rowText());
  if (looksLikeCell(tokens)) {
    throw tokens.refusal(
      `expected the number of queries, found another cell, ${text}. ` +
        `The header gives the number of cells as ${cellCount}`,
    );
  }

  const { line } = tokens;
  skipNames(tokens);
  if (tokens.is('number')) {
    tokens.beginRow();
    return readCount(tokens, 'queries', MAX_QUERIES);
  }
  // It is no remark if rows of numbers follow it.
  while (tokens.advance() !== 'end') {
    if (!tokens.is('number') || tokens.continuesLine()) continue;
    throw tokens.refusal(`expected the number of queries, found ${text}`, line);
  }
  warnings.push(tokens.located(`ignored the text after the last cell, from ${text} on`, line));
  return 0;
}

function readQueries(tokens: Tokens, count: number, cellCount: number, wrapped: boolean): Queries {
  if (count > 0) skipNames(tokens, QUERY_COLUMNS);
  let queries = createQueries(nextCapacity(0, count));
  let lines: QueryLines = wrapped ? 'any' : 'undecided';
  for (let row = 0; row < count;) {
    if (row === queries.id.length) {
      queries = copyColumns(queries, createQueries(nextCapacity(row, count)));
    }
    const numbers = [queries.seconds, queries.id];
    const layout = { numbers, maxFirst: MAX_TIME_SECONDS, maxRest: cellCount - 1 };
    const plain = lines === 'together' ? tokens.takePlainRows(layout, row) : 0;
    row += plain;
    if (plain > 0) continue;

    const query = readQuery(tokens);
    if (lines === 'undecided' && query.lines !== 'any') lines = query.lines;
    if (Number.isNaN(query.id) || (lines !== 'any' && lines !== query.lines)) {
      throw malformedQuery(tokens, row, count);
    }
    checkQuery(tokens, query.seconds, query.id, cellCount);
    queries.seconds[row] = query.seconds;
    queries.id[row++] = query.id;
  }
  return queries;
}

/** A query's two values are on one line, or each alone on its own; a file keeps to one way. */
type QueryLines = 'together' | 'apart' | 'any' | 'undecided';

function readQuery(tokens: Tokens): { seconds: number; id: number; lines: QueryLines } {
  tokens.beginRow();
  const startsLine = !tokens.continuesLine();
  const seconds = tokens.take('number');
  const together = tokens.continuesLine();
  const id = tokens.take('number');
  const apart = startsLine && !tokens.continuesLine();
  return { seconds, id, lines: together ? 'together' : apart ? 'apart' : 'any' };
}

function checkQuery(tokens: Tokens, seconds: number, id: number, cellCount: number): void {
  if (!(seconds >= 0 && seconds <= MAX_TIME_SECONDS)) {
    throw tokens.refusal(`expected a time from 0 to ${MAX_TIME_SECONDS} s, found ${seconds}`);
  }
  if (!Number.isInteger(id) || id < 0 || id >= cellCount) {
    const ids = cellCount > 0 ? ` from 0 to ${cellCount - 1}` : ', but the scene has no cells';
    throw tokens.refusal(`expected a cell's id${ids}, found ${id}`);
  }
}

function malformedQuery(tokens: Tokens, row: number, count: number): InputError {
  const text = tokens.rowText();
  const instead = text === '' ? 'the end of the file' : quote(text);
  const hint = text.includes(',') ? COMMA_HINT : '';
  return tokens.refusal(`expected query ${row + 1} of ${count} (time id), found ${instead}${hint}`);
}

/** A number left over on the last query's own line means that the line was not what it seemed. */
function readTrailingText(tokens: Tokens): string {
  tokens.beginRow();
  let numbers = 0;
  while (tokens.continuesLine() && !Number.isNaN(tokens.take('number'))) numbers++;
  const text = quote(tokens.rowText());
  if (numbers % 2 === 1) {
    throw tokens.refusal(`expected the line to end after the last query, found ${text}`);
  }
  return tokens.located(`ignored the text after the last query, from ${text} on`);
}

function looksLikeCell(tokens: Tokens): boolean {
  return hasColourAt(tokens, CELL_COLUMNS.indexOf('colour'));
}

/** Whether the row's first colour is in this column, whichever thing its commas do. */
function hasColourAt(tokens: Tokens, column: number): boolean {
  const text = tokens.rowText();
  return [wordsOf(text), text.split(/[\s;]+/)].some(
    (words) => words.findIndex((word) => colourNamed(word) !== undefined) === column,
  );
}

function unexpected(tokens: Tokens, expected: string, context = ''): InputError {
  const shown = tokens.shown();
  const hint = /\d,\d/.test(shown) ? '. Write numbers without thousands separators' : '';
  return tokens.refusal(`expected ${expected}, found ${shown}${context}${hint}`);
}
