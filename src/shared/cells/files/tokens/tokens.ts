/**
 * A text file as numbers, colours and other words. Spacing, line ends, comments, encodings and a
 * spreadsheet's separators all end here, so that the readers see every form of a file alike.
 */
import { InputError } from '#shared/input-error.ts';
import { quote } from '#shared/quote.ts';
import { COLOUR_LETTERS } from '../../scene.ts';
import { textBlocks, type ReadOptions, type TextSource } from '../text/blocks.ts';
import { lineEnd, plainText } from '../text/plain-text.ts';
import { colourNamed } from './colour-words.ts';
import { remarkFault } from '../rows/column-names.ts';
import { commasSeparate, doubtfulNumber, type MarkedNumber } from './commas.ts';
import { DecimalScanner, isDigit } from './decimal.ts';
import { scanPlainRows, type RowLayout } from '../rows/plain-rows.ts';

export type TokenKind = 'number' | 'colour' | 'word' | 'end';

const IN_WORD = 0;
const SPACE = 1;
const LINE_FEED = 2;
const CARRIAGE_RETURN = 3;
const COMMA = 4;
const QUOTE = 5;
const HASH = 6;

const BYTE_KINDS = new Uint8Array(256).fill(IN_WORD);
for (const [characters, kind] of [
  // Old Windows programs end a file with Ctrl-Z.
  [' \t\v\f;\x1a', SPACE],
  ['\n', LINE_FEED],
  ['\r', CARRIAGE_RETURN],
  [',', COMMA],
  ['"', QUOTE],
  ['#', HASH],
] as const) {
  for (const character of characters) BYTE_KINDS[character.charCodeAt(0)] = kind;
}

const COLOUR_BY_BYTE = new Int8Array(256).fill(-1);
COLOUR_LETTERS.forEach((letter, colour) => (COLOUR_BY_BYTE[letter.charCodeAt(0)] = colour));

/** A `#` begins a comment, unless it begins a spreadsheet's error, which stands for a value. */
const COMMENT = /#(?!N\/A|(DIV\/0|VALUE|REF|NUM|NULL)!|NAME\?).*/;

/** More of a line than this is never needed, to quote it or to tell what it is. */
const MAX_LINE_BYTES = 4096;
const LINES_BETWEEN_ATTEMPTS = 16;

export class Tokens {
  /** The current token. */
  kind: TokenKind = 'end';
  /** Its number or its colour. */
  value = NaN;
  line = 1;
  /** The line of the token before it. */
  previousLine = 0;
  /** The line on which `beginRow` was last called. */
  rowLine = 1;

  private readonly name: string | undefined;
  private readonly blocks: Generator<Uint8Array>;
  private readonly decimal = new DecimalScanner();
  private readonly commasSeparate: boolean;
  private readonly firstByMark = new Map<number, MarkedNumber>();
  private marksSeen = 0;
  private nextAttemptLine = 0;
  private bytes: Uint8Array = new Uint8Array(0);
  /** The block has been through `plainText`. Blocks of ASCII never need to. */
  private isPlain = false;
  private start = 0;
  private end = 0;
  private inQuotes = false;
  private rowBytes = this.bytes;
  private rowStart = 0;

  /** Starts before the first token. The caller must `close` it. */
  constructor(source: TextSource, options: ReadOptions) {
    this.name = options.name;
    this.blocks = textBlocks(source, options);
    this.nextBlock();
    this.commasSeparate = commasSeparate(this.bytes);
  }

  is(kind: TokenKind): boolean {
    return this.kind === kind;
  }

  /** Whether there is a token, and on the line of the one before it. */
  continuesLine(): boolean {
    return this.kind !== 'end' && this.line === this.previousLine;
  }

  /** Moves to the next token, and returns its kind. */
  advance(): TokenKind {
    this.previousLine = this.kind === 'end' ? 0 : this.line;
    this.findToken();
    return this.kind;
  }

  /** The current number or colour, moving past it; NaN if the token is of another kind. */
  take(kind: 'number' | 'colour'): number {
    if (this.kind !== kind) return NaN;
    const value = this.value;
    this.advance();
    return value;
  }

  /** Reads as many plain rows as come next, each on a line of its own, and returns how many. */
  takePlainRows(layout: RowLayout, firstRow: number): number {
    if (this.kind !== 'number' || this.continuesLine() || this.inQuotes) return 0;
    if (this.line < this.nextAttemptLine) return 0;
    const { bytes: block, start, commasSeparate, marksSeen } = this;
    const text = { block, start, commasSeparate, marksSeen };
    const { rows, end } = scanPlainRows(text, layout, firstRow);
    // In a file that is not plain, trying at every row would only add to the cost.
    if (rows < LINES_BETWEEN_ATTEMPTS) this.nextAttemptLine = this.line + LINES_BETWEEN_ATTEMPTS;
    if (rows === 0) return 0;
    this.line += rows;
    this.previousLine = this.line - 1;
    this.end = end;
    this.findToken();
    return rows;
  }

  /** Moves to the first token after the line on which the row began. */
  skipRow(): void {
    while (this.kind !== 'end' && this.line === this.rowLine) this.advance();
  }

  /** Remembers the current token as the place that `rowText` and `refusal` speak of. */
  beginRow(): void {
    this.rowLine = this.line;
    this.rowBytes = this.bytes;
    this.rowStart = this.start;
  }

  /** The text from the start of the row to the end of its line, without a comment or padding. */
  rowText(): string {
    const text = restOfLine(this.rowBytes, this.rowStart).replace(COMMENT, '');
    return text.replaceAll('"', '').replace(/[\s,;]+$/, '');
  }

  /** The current token, as a message shows it. */
  shown(): string {
    return this.kind === 'end' ? 'the end of the file' : quote(this.text());
  }

  /** A message about a line, by default the row's. */
  located(message: string, line = this.rowLine): string {
    return `${this.name === undefined ? '' : `${this.name}, `}line ${line}: ${message}`;
  }

  refusal(fault: string, line = this.rowLine): InputError {
    return new InputError(this.located(fault, line));
  }

  /** Refuses a file in which a mark so far could be a decimal one or a thousands separator. */
  checkMarks(): void {
    const number = doubtfulNumber(this.firstByMark);
    if (number) throw this.refusal(number.doubt, number.line);
  }

  close(): void {
    this.blocks.return(undefined);
  }

  private findToken(): void {
    do {
      while (this.end < this.bytes.length) {
        if (this.isInWord(this.end)) {
          this.readToken(this.end);
          return;
        }
        const kind = BYTE_KINDS[this.bytes[this.end++]];
        if (kind === QUOTE) this.inQuotes = !this.inQuotes;
        else if (kind === LINE_FEED) this.beginLine();
        else if (kind === CARRIAGE_RETURN && this.bytes.at(this.end) !== 0x0a) this.beginLine();
        else if (kind === HASH && !this.skipComment()) {
          this.readSpreadsheetError();
          return;
        }
      }
    } while (this.nextBlock());
    this.kind = 'end';
    this.start = this.end;
  }

  private readToken(start: number): void {
    const { bytes, decimal } = this;
    this.start = start;
    if (decimal.scan(bytes, start, this.commaIsMark()) && !this.isInWord(decimal.end)) {
      this.kind = 'number';
      this.value = decimal.value;
      this.end = decimal.end;
      if ((decimal.mark & ~this.marksSeen) !== 0) this.noteMark(decimal.mark);
    } else if (COLOUR_BY_BYTE[bytes[start]] >= 0 && !this.isInWord(start + 1)) {
      this.kind = 'colour';
      this.value = COLOUR_BY_BYTE[bytes[start]];
      this.end = start + 1;
    } else {
      this.readWord();
    }
  }

  private readWord(): void {
    let isAscii = true;
    for (this.end = this.start; this.isInWord(this.end); this.end++) {
      isAscii &&= this.bytes[this.end] < 0x80;
    }
    if (!isAscii && !this.isPlain) {
      this.setBlock(new TextEncoder().encode(plainText(this.bytes.subarray(this.start))), true);
      this.findToken();
      return;
    }
    const colour = colourNamed(this.text());
    this.kind = colour === undefined ? 'word' : 'colour';
    this.value = colour ?? NaN;
  }

  private isInWord(at: number): boolean {
    const kind = BYTE_KINDS[this.bytes[at]];
    return (
      kind === IN_WORD || (kind === COMMA && this.commaIsMark() && isDigit(this.bytes[at + 1]))
    );
  }

  private commaIsMark(): boolean {
    return this.inQuotes || !this.commasSeparate;
  }

  private text(): string {
    const end = Math.min(this.end, this.start + MAX_LINE_BYTES);
    return plainText(this.bytes.subarray(this.start, end));
  }

  private noteMark(mark: number): void {
    this.marksSeen |= mark;
    this.firstByMark.set(mark, { text: this.text(), line: this.line });
  }

  /** Returns false if the `#` just passed begins no comment. */
  private skipComment(): boolean {
    const text = restOfLine(this.bytes, this.end - 1);
    if (text.search(COMMENT) !== 0) return false;
    const fault = remarkFault(text.slice(1).trim());
    if (fault) throw this.refusal(fault, this.line);
    do {
      this.end = lineEnd(this.bytes, this.end, this.bytes.length);
    } while (this.end === this.bytes.length && this.nextBlock());
    return true;
  }

  private readSpreadsheetError(): void {
    this.start = this.end - 1;
    while (this.isInWord(this.end)) this.end++;
    this.kind = 'word';
    this.value = NaN;
  }

  private beginLine(): void {
    this.line++;
    this.inQuotes = false;
  }

  private nextBlock(): boolean {
    const next = this.blocks.next();
    if (!next.done) this.setBlock(next.value, false);
    return !next.done;
  }

  private setBlock(bytes: Uint8Array, isPlain: boolean): void {
    this.bytes = bytes;
    this.isPlain = isPlain;
    this.start = this.end = 0;
  }
}

function restOfLine(bytes: Uint8Array, start: number): string {
  const limit = Math.min(bytes.length, start + MAX_LINE_BYTES);
  return plainText(bytes.subarray(start, lineEnd(bytes, start, limit)));
}

/** Runs a reader over a file. A doubtful number is reported first: it explains later faults. */
export function readTokens<Result>(
  source: TextSource,
  options: ReadOptions,
  read: (tokens: Tokens) => Result,
): Result {
  const tokens = new Tokens(source, options);
  try {
    tokens.advance();
    return read(tokens);
  } finally {
    tokens.close();
    tokens.checkMarks();
  }
}
