/**
 * The reader's third stage: tokens as rows, and refusals that name their place. `read-scene.ts` and
 * `read-answers.ts` say what the rows must hold.
 */
import { InputError } from '#shared/input-error.ts';
import type { ReadOptions, TextSource } from '../text/blocks.ts';
import { restOfRow } from '../text/lines.ts';
import { readText } from '../text/text.ts';
import { Tokens } from '../tokens/tokens.ts';
import { remarkFault } from './column-names.ts';
import { doubtfulNumber } from './doubtful-number.ts';
import { scanPlainRows, type RowLayout } from './plain-rows.ts';

const LINES_BETWEEN_ATTEMPTS = 16;

/** Runs a reader over a file. A doubtful number is reported first: it explains later faults. */
export function readRows<Result>(
  source: TextSource,
  options: ReadOptions,
  read: (rows: Rows) => Result,
): Result {
  const blocks = readText(source, options);
  const rows = new Rows(blocks, options.name);
  try {
    rows.tokens.advance();
    return read(rows);
  } finally {
    blocks.return(undefined);
    rows.refuseDoubtfulNumber();
  }
}

export class Rows {
  readonly tokens: Tokens;
  /** The line on which the current row began. */
  line = 1;

  private readonly fileName: string | undefined;
  private block: Uint8Array = new Uint8Array(0);
  private start = 0;
  private nextAttemptLine = 0;

  constructor(blocks: Iterator<Uint8Array>, fileName: string | undefined) {
    this.fileName = fileName;
    // A comment may name the columns, and then it must name them in the order that we read.
    this.tokens = new Tokens(blocks, (comment, line) => {
      const fault = remarkFault(comment);
      if (fault) throw this.refusal(fault, line);
    });
  }

  /** Begins a row at the current token: the place that `text` and `refusal` speak of. */
  begin(): void {
    this.line = this.tokens.line;
    this.block = this.tokens.block;
    this.start = this.tokens.start;
  }

  /** Moves to the first token after the line on which the row began. */
  skip(): void {
    const { tokens } = this;
    while (!tokens.is('end') && tokens.line === this.line) tokens.advance();
  }

  /** The text from the start of the row to the end of its line, without a comment or padding. */
  text(): string {
    const text = restOfRow(this.block, this.start);
    return text.replaceAll('"', '').replace(/[\s,;]+$/, '');
  }

  /** Reads as many plain rows as come next, each on a line of its own, and returns how many. */
  takePlain(layout: RowLayout, firstRow: number): number {
    const { tokens } = this;
    if (!tokens.is('number') || tokens.continuesLine() || tokens.inQuotes) return 0;
    if (tokens.line < this.nextAttemptLine) return 0;
    const { rows, end } = scanPlainRows(tokens, layout, firstRow);
    // In a file that is not plain, trying at every row would only add to the cost.
    if (rows < LINES_BETWEEN_ATTEMPTS) this.nextAttemptLine = tokens.line + LINES_BETWEEN_ATTEMPTS;
    if (rows > 0) tokens.skipLines(rows, end);
    return rows;
  }

  /** A message about a line, by default the row's. */
  located(message: string, line = this.line): string {
    return `${this.fileName === undefined ? '' : `${this.fileName}, `}line ${line}: ${message}`;
  }

  refusal(fault: string, line = this.line): InputError {
    return new InputError(this.located(fault, line));
  }

  /** Refuses a number such as 1,234, if the file so far leaves open whether it is a fraction. */
  refuseDoubtfulNumber(): void {
    const number = doubtfulNumber(this.tokens.firstByMark);
    if (number) throw this.refusal(number.doubt, number.line);
  }
}
