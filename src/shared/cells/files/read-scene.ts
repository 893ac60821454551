/**
 * Reads a scene file. Each cell's row ends in a colour, so a value too many or too few cannot go
 * unnoticed there. A query has no colour, so its two values must also keep to their lines.
 */
import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { MAX_CELLS, MAX_LENGTH, MAX_QUERIES, MAX_SIDE, MAX_TIME_SECONDS } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import { asResult } from '#shared/result.ts';
import {
  cellFault,
  createCellTable,
  createQueries,
  type CellTable,
  type Queries,
  type Scene,
} from '../scene.ts';
import {
  ANSWER_COLUMNS,
  CELL_COLUMNS,
  NOTE,
  QUERY_COLUMNS,
  namesFault,
  remarkFault,
} from './column-names.ts';
import { Rows, copied, nextLength } from './rows.ts';
import type { ReadOptions, TextSource } from './text.ts';
import { colourNamed, isNumber, isValue, startsWithNumbers, wordsOf } from './words.ts';

/** The width, the height and the number of cells. */
const HEADER_VALUES = 3;

/** Reads a scene in any form that docs/file-format.md lists, or throws an `InputError`. */
export function readScene(
  source: TextSource,
  options: ReadOptions = {},
): { scene: Scene; warnings: Message[] } {
  const rows = openRows(source, options);
  return rows.read(() => {
    const { width, height, cellCount } = readHeader(rows);
    const { cells, wrapped } = readCells(rows, cellCount);

    const warnings: Message[] = [];
    const queryCount = readQueryCount(rows, cellCount, warnings);
    const queries = readQueries(rows, queryCount, cellCount, wrapped);
    if (!rows.tokens.is('end')) warnings.push(readTrailingText(rows));
    return { scene: { width, height, cells, queries }, warnings };
  });
}

/** How far a file reads as a scene: through a header that ends its line, or through a first cell. */
export function sceneStart(source: TextSource): 'header' | 'cell' | undefined {
  let start: 'header' | 'cell' | undefined;
  // A refusal only shows where the scene ends.
  asResult(() => {
    const rows = openRows(source, {});
    rows.read(() => {
      const { cellCount } = readHeader(rows);
      if (!rows.tokens.continuesLine()) start = 'header';
      readCells(rows, Math.min(cellCount, 1));
      if (cellCount > 0 || rows.tokens.is('end')) start = 'cell';
    });
  });
  return start;
}

function openRows(source: TextSource, options: ReadOptions): Rows {
  const rows = new Rows(source, options, { firstNumbers: HEADER_VALUES, isPrinted: false });
  rows.tokens.onComment = ({ line, text }) => {
    const fault = remarkFault(text);
    if (fault) throw new InputError(rows.at(line, fault));
  };
  return rows;
}

function readHeader(rows: Rows): { width: number; height: number; cellCount: number } {
  skipTitles(rows);
  rows.begin();
  if (fitsColumns(rows, ANSWER_COLUMNS)) {
    throw rows.refusal(message('scene.isAnswers', quote(rows.text())));
  }
  const width = readSide(rows, 'width');
  skipHeadings(rows, ['height']);
  const height = readSide(rows, 'height');

  skipHeadings(rows);
  rows.begin();
  // A value that is missing from the header comes to light only here, so the size is quoted.
  if (fitsColumns(rows, CELL_COLUMNS)) {
    throw rows.refusal(message('scene.cellCountMissing', quote(rows.text()), width, height));
  }
  if (!isCount(rows, MAX_CELLS)) {
    throw badToken(rows, (found) => message('scene.cellCount', MAX_CELLS, found, width, height));
  }
  return { width, height, cellCount: rows.tokens.take('number') };
}

function readSide(rows: Rows, side: 'width' | 'height'): number {
  const { tokens } = rows;
  rows.begin();
  if (!tokens.is('number') || !(tokens.value > 0 && tokens.value <= MAX_SIDE)) {
    throw badToken(rows, (found) => message('scene.side', side, MAX_SIDE, found));
  }
  return tokens.take('number');
}

function isCount({ tokens }: Rows, max: number): boolean {
  const count = tokens.value;
  return tokens.is('number') && Number.isInteger(count) && count >= 0 && count <= max;
}

/** `wrapped` says that some row ran over a line end, so that this file's lines mean nothing. */
function readCells(rows: Rows, count: number): { cells: CellTable; wrapped: boolean } {
  if (count > 0) skipHeadings(rows, CELL_COLUMNS);
  let cells = createCellTable(0);
  let wrapped = false;
  for (let id = 0; id < count;) {
    if (id === cells.x.length) cells = copied(cells, createCellTable(nextLength(id, count)));
    const numbers = [cells.x, cells.y, cells.radius, cells.range];
    const layout = { numbers, colour: cells.colour, maxFirst: MAX_LENGTH, maxRest: MAX_LENGTH };
    const plain = rows.takePlain(layout, id);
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
    throw malformedCell(rows, [x, y, radius, range].findIndex(Number.isNaN), id + 1, count);
  }
  const fault = cellFault(x, y, radius, range);
  if (fault) throw rows.refusal(message('scene.cellValues', fault, quote(rows.text())));
  cells.x[id] = x;
  cells.y[id] = y;
  cells.radius[id] = radius;
  cells.range[id] = range;
  cells.colour[id] = tokens.take('colour');
  return tokens.previousLine !== rows.line;
}

/** `column` is that of the first number that is missing, or -1 if only the colour is. */
function malformedCell(rows: Rows, column: number, nth: number, count: number): InputError {
  const { tokens } = rows;
  if (column === 0 && tokens.is('end')) {
    return rows.refusal(message('scene.cell', nth, count, undefined));
  }
  const text = rows.text();
  const row = quote(text);
  if (tokens.is('word') && tokens.line === rows.line) {
    return badToken(rows, (found) =>
      column < 0
        ? message('scene.colour', found, row)
        : message('scene.number', CELL_COLUMNS[column], found, row),
    );
  }
  if (tokens.is('end') && tokens.previousLine === rows.line) {
    return rows.refusal(message('scene.cellCutOff', nth, count, row));
  }
  const cause = message('scene.cell', nth, count, row);
  const values = wordsOf(text).length;
  if (values <= 2) return rows.refusal(cause, message('scene.countTooHigh'));
  return rows.refusal(cause, values > CELL_COLUMNS.length ? commaAdvice(text) : undefined);
}

/** The queries are optional, and so is a remark in their place. */
function readQueryCount(rows: Rows, cellCount: number, warnings: Message[]): number {
  const { tokens } = rows;
  if (tokens.is('end')) return 0;
  rows.begin();
  const text = quote(rows.text());
  if (fitsColumns(rows, CELL_COLUMNS)) {
    throw rows.refusal(message('scene.extraCell', text, cellCount));
  }

  const { line } = tokens;
  skipHeadings(rows);
  if (tokens.is('number')) {
    rows.begin();
    if (isCount(rows, MAX_QUERIES)) return tokens.take('number');
    throw badToken(rows, (found) => message('scene.queryCount', MAX_QUERIES, found));
  }
  // The text is not a closing remark if rows of numbers follow it.
  while (tokens.advance() !== 'end') {
    if (!tokens.is('number') || tokens.continuesLine()) continue;
    throw rows.refusal(message('scene.queryCountMissing', text), undefined, line);
  }
  warnings.push(rows.at(line, message('scene.textAfterCells', text)));
  return 0;
}

/** A query's two values are on one line, or each alone on its own. A file keeps to one way. */
type QueryLines = 'together' | 'apart' | 'any';

function readQueries(rows: Rows, count: number, cellCount: number, wrapped: boolean): Queries {
  if (count > 0) skipHeadings(rows, QUERY_COLUMNS);
  let queries = createQueries(0);
  let fileLines: QueryLines | undefined = wrapped ? 'any' : undefined;
  for (let row = 0; row < count;) {
    if (row === queries.id.length) queries = copied(queries, createQueries(nextLength(row, count)));
    const numbers = [queries.seconds, queries.id];
    const layout = { numbers, maxFirst: MAX_TIME_SECONDS, maxRest: cellCount - 1 };
    const plain = fileLines === 'together' ? rows.takePlain(layout, row) : 0;
    row += plain;
    if (plain > 0) continue;

    const { seconds, id, lines } = readQuery(rows);
    if (lines !== 'any') fileLines ??= lines;
    if (Number.isNaN(id) || (fileLines !== 'any' && fileLines !== lines)) {
      const text = rows.text();
      const found = text === '' ? undefined : quote(text);
      throw rows.refusal(message('scene.query', row + 1, count, found), commaAdvice(text));
    }
    if (!(seconds >= 0 && seconds <= MAX_TIME_SECONDS)) {
      throw rows.refusal(message('scene.time', MAX_TIME_SECONDS, seconds));
    }
    if (!Number.isInteger(id) || id < 0 || id >= cellCount) {
      throw rows.refusal(message('scene.id', cellCount, id));
    }
    queries.seconds[row] = seconds;
    queries.id[row++] = id;
  }
  return queries;
}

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

/** A number left over on the last query's own line means that a value is missing earlier. */
function readTrailingText(rows: Rows): Message {
  const { tokens } = rows;
  rows.begin();
  let numbers = 0;
  while (tokens.continuesLine() && !Number.isNaN(tokens.take('number'))) numbers++;
  const text = quote(rows.text());
  if (numbers % 2 === 1) throw rows.refusal(message('scene.valueLeftOver', text));
  return rows.at(rows.line, message('scene.textAfterQueries', text));
}

/** Skips the lines above the header. One that starts like a header needs a real header below it. */
function skipTitles(rows: Rows): void {
  const { tokens } = rows;
  while (!tokens.is('end')) {
    rows.begin();
    const words = wordsOf(rows.text());
    // `text` drops quotes, so numbers that only quotes separate look like one word in it.
    const isData = startsWithNumbers(words, HEADER_VALUES) || !isNumber(words[0]);
    if (tokens.is('number') && isData) return;
    const couldBeHeader = tokens.is('number') || words.every(isValue);
    if (couldBeHeader && !startsWithHeader(numberLinesBelow(rows))) return;
    skipRemark(rows, remarkFault(rows.text()));
  }
}

/** Skips names and prose above rows of these `columns`, or without `columns` above a count. */
function skipHeadings(rows: Rows, columns?: string[]): void {
  const { tokens } = rows;
  while (!tokens.is('number') && !tokens.is('end') && !tokens.continuesLine()) {
    rows.begin();
    const text = rows.text();
    const words = wordsOf(text.replace(NOTE, ''));
    const values = words.filter(isValue).length;
    if (values > 0) {
      const isProse = words.filter(isProseWord).length > values;
      // In "There are 2 queries", the number may be all the count that there is.
      if (!isProse || (!columns && numberLinesBelow(rows).at(0)?.length !== 1)) return;
    }
    skipRemark(rows, columns ? namesFault(text, columns) : remarkFault(text));
  }
}

function skipRemark(rows: Rows, fault: Message | undefined): void {
  if (fault) throw rows.refusal(fault);
  rows.skip();
}

function isProseWord(word: string): boolean {
  return /^[\p{L}\ufffd]/u.test(word) && !isValue(word) && colourNamed(word) === undefined;
}

function numberLinesBelow(rows: Rows): string[][] {
  const lines = rows.linesBelow().map(wordsOf);
  return lines.filter((words) => startsWithNumbers(words, HEADER_VALUES));
}

/** Whether lines start with a width and a height, rather than with a count or a cell. */
function startsWithHeader(lines: string[][]): boolean {
  const first = lines.at(0) ?? [];
  if (first.length > 1) return startsWithNumbers(first, 2 * HEADER_VALUES);
  const single = lines.slice(0, HEADER_VALUES).filter((words) => words.length === 1);
  return single.length === HEADER_VALUES;
}

/** Whether the row's first colour stands where these columns have it, whatever its commas mean. */
function fitsColumns(rows: Rows, columns: string[]): boolean {
  const text = rows.text();
  return [wordsOf(text), text.split(/[\s;]+/)].some(
    (words) => words.findIndex((word) => colourNamed(word) !== undefined) === columns.length - 1,
  );
}

/** Refuses the current token. `cause` is given it in quotes, or undefined at the end of the file. */
function badToken(rows: Rows, cause: (found: string | undefined) => Message): InputError {
  const found = rows.tokens.is('end') ? undefined : quote(rows.tokens.text());
  const isGrouped = /\d,\d/.test(found ?? '');
  return rows.refusal(cause(found), isGrouped ? message('scene.noGrouping') : undefined);
}

function commaAdvice(row: string): Message | undefined {
  return row.includes(',') ? message('scene.mixedCommas') : undefined;
}
