import { InputError } from '#shared/input-error.ts';
import { MAX_QUERIES } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import { createAnswers, type Answers } from '../answers.ts';
import type { ReadOptions, TextSource } from './text/blocks.ts';
import { copyColumns, nextCapacity } from './rows/columns.ts';
import { skipTitles } from './rows/headings.ts';
import { readTokens, type Tokens } from './tokens/tokens.ts';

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
  return readTokens(source, options, (tokens) => {
    skipTitles(tokens, 'answers');
    const unreadable = new Map<number, string>();
    let table = createTable(0);
    let rows = 0;
    while (!tokens.is('end')) {
      const plain = readPlainAnswers(tokens, table, rows);
      rows += plain;
      if (plain > 0) continue;

      tokens.beginRow();
      const first = rows;
      let isAnswer;
      do {
        if (rows === table.x.length) table = grow(table, tokens);
        table.line[rows] = tokens.line;
        isAnswer = readAnswer(tokens, table, rows++);
      } while (isAnswer && tokens.continuesLine());
      if (isAnswer) continue;

      // A bad line is one bad row, so that it does not spoil those after it.
      rows = first + 1;
      table.x[first] = table.y[first] = NaN;
      if (unreadable.size < MAX_KEPT_TEXTS) unreadable.set(first, tokens.rowText());
      tokens.skipRow();
    }
    const [x, y] = [table.x.slice(0, rows), table.y.slice(0, rows)];
    return {
      x,
      y,
      colour: table.colour.slice(0, rows),
      line: table.line.slice(0, rows),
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
    return readTokens(bytes, {}, (tokens) => {
      skipTitles(tokens, 'answers');
      const kinds = Array.from({ length: TOKENS_TO_SNIFF }, () => tokens.advance());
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

function grow(table: Table, tokens: Tokens): Table {
  const rows = table.x.length;
  if (rows === MAX_QUERIES) throw tokens.refusal(`there are more than ${MAX_QUERIES} answers`);
  return copyColumns(table, createTable(nextCapacity(rows, MAX_QUERIES)));
}

function readPlainAnswers(tokens: Tokens, table: Table, firstRow: number): number {
  const { x, y, colour, line } = table;
  const firstLine = tokens.line;
  const layout = { numbers: [x, y], colour, maxFirst: Infinity, maxRest: Infinity };
  const rows = tokens.takePlainRows(layout, firstRow);
  for (let row = 0; row < rows; row++) line[firstRow + row] = firstLine + row;
  return rows;
}

function readAnswer(tokens: Tokens, answers: Answers, row: number): boolean {
  answers.x[row] = tokens.take('number');
  if (!tokens.continuesLine()) return false;
  answers.y[row] = tokens.take('number');
  if (!tokens.continuesLine() || !tokens.is('colour')) return false;
  answers.colour[row] = tokens.take('colour');
  return Number.isFinite(answers.x[row]) && Number.isFinite(answers.y[row]);
}
