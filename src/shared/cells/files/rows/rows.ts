/**
 * The reader's third stage: tokens as rows, and refusals that name their place. `read-scene.ts`,
 * `read-answers.ts` and `read-output.ts` say what the rows must hold.
 */
import { InputError } from '#shared/input-error.ts';
import { MAX_BYTES_WITHOUT_DATA, MAX_LINES_WITHOUT_DATA } from '#shared/limits.ts';
import { join, type ReadOptions, type TextSource } from '../text/blocks.ts';
import { MAX_LINE_BYTES, lineEnd, restOfRow } from '../text/lines.ts';
import { plainText } from '../text/plain-text.ts';
import { readText } from '../text/text.ts';
import { Tokens } from '../tokens/tokens.ts';
import { ANSWER_COLUMNS, remarkFault } from './column-names.ts';
import { doubtfulNumber } from './doubtful-number.ts';
import { scanPlainRows, type RowLayout } from './plain-rows.ts';

const LINES_BETWEEN_ATTEMPTS = 16;

type FileKind = 'scene' | 'answers' | 'output';

/** Runs a reader over a file. A doubtful number is reported first: it explains later faults. */
export function readRows<Result>(
  source: TextSource,
  kind: FileKind,
  options: ReadOptions,
  read: (rows: Rows) => Result,
): Result {
  const blocks = readText(source, { ...options, allowsStrayNuls: kind === 'output' });
  const rows = new Rows(blocks, kind, options.name);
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
  /** The lines that hold only a comment: how many, and the first. */
  commentLines: { count: number; line: number; text: string } | undefined;

  private readonly kind: FileKind;
  private hasBegun = false;
  private readonly fileName: string | undefined;
  private block: Uint8Array = new Uint8Array(0);
  private start = 0;
  private nextAttemptLine = 0;

  constructor(blocks: Iterator<Uint8Array>, kind: FileKind, fileName: string | undefined) {
    this.kind = kind;
    this.fileName = fileName;
    const listeners = {
      onComment: this.checkComment.bind(this),
      onUntaken: this.checkUntaken.bind(this),
    };
    this.tokens = new Tokens(blocks, listeners, kind === 'scene');
  }

  /** Why a title or a comment cannot stand in this kind of file, if it names columns. */
  remarkFault(remark: string): string | undefined {
    return this.kind === 'scene' ? remarkFault(remark) : remarkFault(remark, [ANSWER_COLUMNS]);
  }

  /** Begins a row at the current token: the place that `text` and `refusal` speak of. */
  begin(): void {
    this.hasBegun = true;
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

  /** The next few lines after the row's, without comments or quotes, and without moving on. */
  linesBelow(): string[] {
    const start = lineEnd(this.block, this.start);
    const text = plainText(this.block.subarray(start, start + MAX_LINE_BYTES));
    return text.replace(/#.*|"/g, '').split(/[\r\n]/);
  }

  /** As `skip`, and returns the line as it stands, or its start if it is over `maxBytes`. */
  takeLine(maxBytes: number): { text: string; isWhole: boolean } {
    const { tokens, block, start } = this;
    const parts = [block.subarray(start, lineEnd(block, start))];
    let bytes = parts[0].length;
    const isOnLine = !tokens.is('end') && tokens.line === this.line;
    // Tokens keep no block that they have left, so the middle of such a line is gone.
    const isBroken = isOnLine && tokens.block !== block;
    if (isOnLine) {
      tokens.skipLine((part) => {
        bytes += part.length;
        if (bytes <= maxBytes) parts.push(part);
      });
    }
    const isWhole = !isBroken && bytes <= maxBytes;
    return { text: plainText(isWhole ? join(parts) : parts[0]), isWhole };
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
    const { firstByMark, hasMetDecimalComma } = this.tokens;
    // A program prints positions with their fractions, so in its output a lone mark is the decimal one.
    const number = doubtfulNumber(firstByMark, hasMetDecimalComma || this.kind === 'output');
    if (number) throw this.refusal(number.doubt, number.line);
  }

  /** Otherwise endless comments, titles or empty lines would be read until the file's limit. */
  private checkUntaken(bytes: number, fromLine: number): void {
    if (bytes <= MAX_BYTES_WITHOUT_DATA && this.tokens.line - fromLine <= MAX_LINES_WITHOUT_DATA)
      return;
    const limit = `${MAX_LINES_WITHOUT_DATA} lines, or ${MAX_BYTES_WITHOUT_DATA / 2 ** 20} MB`;
    throw this.refusal(
      `there are no values from here on, for more than the limit of ${limit}`,
      fromLine,
    );
  }

  /** A comment may name the columns, and then it must name them in the order that we read. */
  private checkComment(comment: string, line: number, isWholeLine: boolean): void {
    if (isWholeLine) {
      this.commentLines ??= { count: 0, line, text: `# ${comment}` };
      this.commentLines.count++;
    }
    // Further down in a program's output, a comment is one more log.
    if (this.kind === 'output' && this.hasBegun) return;
    const fault = this.remarkFault(comment);
    if (fault) throw this.refusal(fault, line);
  }
}
