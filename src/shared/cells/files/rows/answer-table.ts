import { MAX_QUERIES } from '#shared/limits.ts';
import { createAnswers, type Answers } from '../../answers.ts';
import { copyColumns, nextCapacity } from './columns.ts';
import type { Rows } from './rows.ts';

/** Answers as somebody wrote them. A line that is not an answer keeps its place, with x NaN. */
export interface AnswersFile extends Answers {
  /** The line of the file that each row is on. */
  line: Uint32Array;
  /** The text of the rows that are not answers, by row; only the first thousand are kept. */
  unreadable: Map<number, string>;
}

type Columns = Omit<AnswersFile, 'unreadable'>;

const MAX_KEPT_TEXTS = 1000;
/** A program's output needs a table for each shape of line, and most of those stay small. */
const FIRST_ROWS = 32;

/** The answers read so far. */
export class AnswerTable {
  count = 0;

  private readonly rows: Rows;
  private readonly unreadable = new Map<number, string>();
  private columns = createColumns(0);

  constructor(rows: Rows) {
    this.rows = rows;
  }

  /**
   * Reads one line or more that hold only `x y colour`, once or many times. If the next line holds
   * anything else, adds nothing and returns false, with that line as the current row.
   */
  readBareLines(): boolean {
    if (this.readPlainLines()) return true;
    const first = this.count;
    this.rows.begin();
    while (this.readAnswer()) {
      if (!this.rows.tokens.continuesLine()) return true;
    }
    this.count = first;
    return false;
  }

  add(x: number, y: number, colour: number, line: number): void {
    if (this.count === this.columns.x.length) this.grow();
    const { columns } = this;
    const row = this.count++;
    columns.x[row] = x;
    columns.y[row] = y;
    columns.colour[row] = colour;
    columns.line[row] = line;
  }

  addUnreadable(text: string | undefined, line: number): void {
    const hasRoom = this.unreadable.size < MAX_KEPT_TEXTS;
    if (hasRoom && text !== undefined) this.unreadable.set(this.count, text);
    this.add(NaN, NaN, 0, line);
  }

  toFile(): AnswersFile {
    const { columns, count, unreadable } = this;
    return {
      x: columns.x.slice(0, count),
      y: columns.y.slice(0, count),
      colour: columns.colour.slice(0, count),
      line: columns.line.slice(0, count),
      unreadable,
    };
  }

  private readPlainLines(): boolean {
    const { x, y, colour, line } = this.columns;
    const firstLine = this.rows.tokens.line;
    const layout = { numbers: [x, y], colour, maxFirst: Infinity, maxRest: Infinity };
    const first = this.count;
    const count = this.rows.takePlain(layout, first);
    for (let row = 0; row < count; row++) line[first + row] = firstLine + row;
    this.count += count;
    return count > 0;
  }

  private readAnswer(): boolean {
    const { tokens, line } = this.rows;
    const x = tokens.take('number');
    if (!Number.isFinite(x) || !tokens.continuesLine()) return false;
    const y = tokens.take('number');
    if (!Number.isFinite(y) || !tokens.continuesLine() || !tokens.is('colour')) return false;
    this.add(x, y, tokens.take('colour'), line);
    return true;
  }

  private grow(): void {
    const { count } = this;
    if (count === MAX_QUERIES) throw this.rows.refusal(`there are more than ${count} answers`);
    const capacity = nextCapacity(count, MAX_QUERIES, FIRST_ROWS);
    this.columns = copyColumns(this.columns, createColumns(capacity));
  }
}

function createColumns(rows: number): Columns {
  return { ...createAnswers(rows), line: new Uint32Array(rows) };
}
