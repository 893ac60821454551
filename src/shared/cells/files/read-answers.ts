import { InputError } from '#shared/input-error.ts';
import { MAX_QUERIES } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import { createAnswers, type Answers } from '../answers.ts';
import { copyColumns, nextCapacity } from './rows/columns.ts';
import { skipTitles } from './rows/headings.ts';
import { readRows, type Rows } from './rows/rows.ts';
import type { ReadOptions, TextSource } from './text/blocks.ts';

/** Answers as somebody wrote them. A line that is not an answer keeps its place, with x NaN. */
export interface AnswersFile extends Answers {
  /** The line of the file that each row is on. */
  line: Uint32Array;
  /** The text of the rows that are not answers, by row; only the first thousand are kept. */
  unreadable: Map<number, string>;
}

const MAX_KEPT_TEXTS = 1000;
const TOKENS_TO_SNIFF = 40;

/** Reads answers in any form that a scene may take. Throws only if the whole file is in doubt. */
export function readAnswers(source: TextSource, options: ReadOptions = {}): AnswersFile {
  return readRows(source, options, (rows) => {
    const { tokens } = rows;
    skipTitles(rows, 'answers');
    const unreadable = new Map<number, string>();
    let table = createTable(0);
    let count = 0;
    while (!tokens.is('end')) {
      const plain = readPlainAnswers(rows, table, count);
      count += plain;
      if (plain > 0) continue;

      rows.begin();
      const first = count;
      let isAnswer;
      do {
        if (count === table.x.length) table = grow(table, rows);
        table.line[count] = tokens.line;
        isAnswer = readAnswer(rows, table, count++);
      } while (isAnswer && tokens.continuesLine());
      if (isAnswer) continue;

      // A bad line is one bad row, so that it does not spoil those after it.
      count = first + 1;
      table.x[first] = table.y[first] = NaN;
      if (unreadable.size < MAX_KEPT_TEXTS) unreadable.set(first, rows.text());
      rows.skip();
    }
    const [x, y] = [table.x.slice(0, count), table.y.slice(0, count)];
    return {
      x,
      y,
      colour: table.colour.slice(0, count),
      line: table.line.slice(0, count),
      unreadable,
    };
  });
}

/** Refuses a file that cannot be the standard for others: nothing must pass against it. */
export function checkExpected(expected: AnswersFile, name: string): void {
  if (expected.x.length === 0) throw new InputError(`${name} holds no answers to compare with`);
  for (const [row, text] of expected.unreadable) {
    const place = `${name}, line ${expected.line[row]}`;
    throw new InputError(`${place}: expected an answer (x y colour), found ${quote(text)}`);
  }
}

/**
 * Whether a file is answers rather than a scene: it starts with two values and a colour, or after
 * some stray output has two answers in a row, which no scene has.
 */
export function looksLikeAnswers(bytes: Uint8Array): boolean {
  try {
    return readRows(bytes, {}, (rows) => {
      skipTitles(rows, 'answers');
      const kinds = Array.from({ length: TOKENS_TO_SNIFF }, () => rows.tokens.advance());
      const twoAnswers = 'number number colour number number colour';
      return kinds[1] === 'colour' || kinds.join(' ').includes(twoAnswers);
    });
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

type Table = Omit<AnswersFile, 'unreadable'>;

function createTable(rows: number): Table {
  return { ...createAnswers(rows), line: new Uint32Array(rows) };
}

function grow(table: Table, rows: Rows): Table {
  const count = table.x.length;
  if (count === MAX_QUERIES) throw rows.refusal(`there are more than ${MAX_QUERIES} answers`);
  return copyColumns(table, createTable(nextCapacity(count, MAX_QUERIES)));
}

function readPlainAnswers(rows: Rows, table: Table, firstRow: number): number {
  const { x, y, colour, line } = table;
  const firstLine = rows.tokens.line;
  const layout = { numbers: [x, y], colour, maxFirst: Infinity, maxRest: Infinity };
  const count = rows.takePlain(layout, firstRow);
  for (let row = 0; row < count; row++) line[firstRow + row] = firstLine + row;
  return count;
}

function readAnswer(rows: Rows, answers: Answers, row: number): boolean {
  const { tokens } = rows;
  answers.x[row] = tokens.take('number');
  if (!tokens.continuesLine()) return false;
  answers.y[row] = tokens.take('number');
  if (!tokens.continuesLine() || !tokens.is('colour')) return false;
  answers.colour[row] = tokens.take('colour');
  return Number.isFinite(answers.x[row]) && Number.isFinite(answers.y[row]);
}
