/**
 * Tokens as rows, and refusals that name their line. Rows in the usual form take a fast path in
 * WebAssembly (`kernel/`): JavaScript needs longer to warm up than 100,000 cells take to simulate.
 */
import * as rowsKernel from '#build/rows-kernel.ts';
import { message, type Message } from '#messages/message.ts';
import { InputError } from '#shared/input-error.ts';
import { joinBytes } from '#shared/join-bytes.ts';
import { MAX_BYTES_WITHOUT_DATA, MAX_LINES_WITHOUT_DATA } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import { compileWasm } from '#shared/wasm.ts';
import { UNDECODED, lineEnd, readBlocks, textOf } from './text.ts';
import type { ReadOptions, TextSource } from './text.ts';
import { COMMENT, MAX_LINE_BYTES, Tokens, linesOf, restOfLine } from './tokens.ts';

/** What differs between scenes and answers. */
interface Format {
  /** How many numbers the first line of data starts with. The lines above it are titles. */
  firstNumbers: number;
  /** Output may hold a stray NUL, and a program's `1,234` is a fraction unless it uses points too. */
  isPrinted: boolean;
}

/** What plain rows must look like, and the columns that they go to. */
interface Layout {
  numbers: (Float64Array | Uint32Array)[];
  /** Rows without a colour end in a whole number. */
  colour?: Uint8Array;
  maxFirst: number;
  maxRest: number;
}

const LINES_BETWEEN_TRIES = 16;
const FIRST_ROWS = 2 ** 17;

export class Rows {
  readonly tokens: Tokens;
  /** The line on which the current row began. */
  line = 1;

  private readonly blocks: Generator<Uint8Array>;
  private readonly format: Format;
  private readonly fileName: string | undefined;
  private block: Uint8Array = new Uint8Array(0);
  private start = 0;
  private nextTryLine = 0;
  /** Whether a line that was skipped as a remark may have been values in another encoding. */
  private hasSkippedUndecoded = false;

  constructor(source: TextSource, options: ReadOptions, format: Format) {
    this.blocks = readBlocks(source, options, format.isPrinted);
    this.format = format;
    this.fileName = options.name;
    this.tokens = new Tokens(this.blocks, this.refuseEndlessGap.bind(this), format.firstNumbers);
  }

  /** Runs a reader over the file. A doubtful number is reported first: it explains later faults. */
  read<Result>(reader: () => Result): Result {
    try {
      this.tokens.advance();
      return reader();
    } finally {
      this.blocks.return(undefined);
      this.refuseDoubtfulNumber();
    }
  }

  /** Begins a row at the current token. `text` and `refusal` are about this row. */
  begin(): void {
    this.line = this.tokens.line;
    this.block = this.tokens.block;
    this.start = this.tokens.start;
  }

  /** Moves to the first token after the line on which the row began. */
  skip(): void {
    const { tokens } = this;
    const text = this.text();
    this.hasSkippedUndecoded ||= text.includes(UNDECODED) && /\d\D+\d/.test(text);
    while (!tokens.is('end') && tokens.line === this.line) tokens.advance();
  }

  /** The text from the start of the row to the end of its line, without a comment or padding. */
  text(): string {
    const text = restOfLine(this.block, this.start).replace(COMMENT, '');
    return text.replaceAll('"', '').replace(/[\s,;]+$/, '');
  }

  /** The next few lines after the row's, without moving on. */
  linesBelow(): string[] {
    const start = lineEnd(this.block, this.start);
    // Go on to a line end: the first half of `1 2 r` would look like a scene's size.
    const end = lineEnd(this.block, start + MAX_LINE_BYTES, start + 2 * MAX_LINE_BYTES);
    const lines = linesOf(textOf(this.block, start, end));
    return lines.filter((line) => line.trim() !== '');
  }

  /** As `skip`, and returns the row's line as it stands, or undefined if it is over `maxBytes`. */
  takeLine(maxBytes: number): string | undefined {
    const { tokens, block, start } = this;
    const parts = [block.subarray(start, lineEnd(block, start))];
    let bytes = parts[0].length;
    if (!tokens.is('end') && tokens.line === this.line) {
      // Tokens keep no block that they have left, so the middle of such a line is gone.
      if (tokens.block !== block) bytes = Infinity;
      tokens.skipLine((part) => {
        bytes += part.length;
        if (bytes <= maxBytes) parts.push(part);
      });
    }
    return bytes <= maxBytes ? textOf(joinBytes(parts)) : undefined;
  }

  /** Reads as many plain rows as come next, each on a line of its own, and returns how many. */
  takePlain(layout: Layout, firstRow: number): number {
    const { tokens } = this;
    if (!tokens.is('number') || tokens.continuesLine() || tokens.inQuotes) return 0;
    if (tokens.line < this.nextTryLine) return 0;
    const { rows, end } = scanPlainRows(tokens, layout, firstRow);
    // In a file that is not plain, trying at every row would only add to the cost.
    if (rows < LINES_BETWEEN_TRIES) this.nextTryLine = tokens.line + LINES_BETWEEN_TRIES;
    if (rows > 0) tokens.skipLines(rows, end);
    return rows;
  }

  /** Refuses the current row. Where bytes that are not UTF-8 may be why, the advice says so. */
  refusal(cause: Message, advice?: Message, line = this.line): InputError {
    const isUndecoded = this.hasSkippedUndecoded || this.text().includes(UNDECODED);
    return new InputError(this.at(line, cause, isUndecoded ? message('rows.useUtf8') : advice));
  }

  at(line: number, cause: Message, advice?: Message): Message {
    return message('rows.at', this.fileName, line, cause, advice);
  }

  /** Refuses a number such as 1,234 unless the rest of the file shows it to be a fraction. */
  private refuseDoubtfulNumber(): void {
    const { COMMA, COMMA_OR_GROUPING, POINT, POINT_OR_GROUPING } = rowsKernel;
    const { firstByMark, hasMetDecimalComma } = this.tokens;
    const hasPoints = firstByMark.has(POINT) || firstByMark.has(POINT_OR_GROUPING);
    const areCommasDecimal = !hasPoints && (hasMetDecimalComma || this.format.isPrinted);
    const doubtful =
      (areCommasDecimal ? undefined : firstByMark.get(COMMA_OR_GROUPING)) ??
      (firstByMark.has(COMMA) ? firstByMark.get(POINT_OR_GROUPING) : undefined);
    if (!doubtful) return;
    const { line, text } = doubtful;
    const [whole, fraction] = [text.replace(/[.,]/, ''), Number(text.replace(',', '.'))];
    const cause = message('rows.doubtfulNumber', quote(text), whole, fraction);
    throw new InputError(this.at(line, cause));
  }

  /** Otherwise endless comments, titles or empty lines would be read until the file's limit. */
  private refuseEndlessGap(bytes: number, fromLine: number): void {
    const lines = this.tokens.line - fromLine;
    if (bytes <= MAX_BYTES_WITHOUT_DATA && lines <= MAX_LINES_WITHOUT_DATA) return;
    const cause = message(
      'rows.noValues',
      MAX_LINES_WITHOUT_DATA,
      MAX_BYTES_WITHOUT_DATA / 2 ** 20,
    );
    throw new InputError(this.at(fromLine, cause));
  }
}

let kernel: rowsKernel.Exports | undefined;
let loadedBlock: WeakRef<Uint8Array> | undefined;

/** Reads plain rows into the columns, from `firstRow` on. Returns their number and their end. */
export function scanPlainRows(
  tokens: Pick<Tokens, 'block' | 'start' | 'commasSeparate' | 'marksSeen'>,
  { numbers, colour, maxFirst, maxRest }: Layout,
  firstRow: number,
): { rows: number; end: number } {
  const { BATCH_ROWS, COLOURS_AT, COLUMN_BYTES, NUMBERS_AT, TEXT_AT, TEXT_BYTES } = rowsKernel;
  const { block, start, commasSeparate, marksSeen } = tokens;
  if (block.length > TEXT_BYTES) return { rows: 0, end: start };
  kernel ??= rowsKernel.instantiate(compileWasm(rowsKernel.BINARY));
  const memory = kernel.memory.buffer;
  if (loadedBlock?.deref() !== block) {
    const copy = new Uint8Array(memory, TEXT_AT);
    copy.set(block);
    copy[block.length] = 0;
    loadedBlock = new WeakRef(block);
  }

  const maxRows = Math.min(BATCH_ROWS, numbers[0].length - firstRow);
  const shape = [numbers.length, colour !== undefined, maxFirst, maxRest] as const;
  const rows = kernel.scanRows(start, maxRows, ...shape, commasSeparate, marksSeen);
  for (const [index, column] of numbers.entries()) {
    column.set(new Float64Array(memory, NUMBERS_AT + index * COLUMN_BYTES, rows), firstRow);
  }
  colour?.set(new Uint8Array(memory, COLOURS_AT, rows), firstRow);
  return { rows, end: kernel.stoppedAt() };
}

/** Columns grow as rows arrive, so a header that promises too many rows costs no memory. */
export function nextLength(rows: number, maxRows: number): number {
  return Math.min(Math.max(FIRST_ROWS, 8 * rows), maxRows);
}

/** Copies as many rows as fit into `target`, and returns it. */
export function copied<Table extends Record<keyof Table, Float64Array | Uint32Array | Uint8Array>>(
  source: Table,
  target: Table,
): Table {
  for (const name in source) target[name].set(source[name].subarray(0, target[name].length));
  return target;
}
