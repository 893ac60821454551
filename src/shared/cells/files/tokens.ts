/**
 * Cuts blocks of text into numbers, colours and other words. Spacing, line ends, comments and a
 * spreadsheet's separators all end here. It works on bytes, since a file may have 50 million tokens.
 */
import { COMMA as DECIMAL_COMMA } from '#build/rows-kernel.ts';
import { COLOUR_LETTERS } from '../scene.ts';
import { DecimalScanner, isDigit } from './numbers.ts';
import { lineEnd, textOf } from './text.ts';
import { colourNamed, commasSeparate, startsWithNumbers, wordsOf } from './words.ts';

type TokenKind = 'number' | 'colour' | 'word' | 'end';

/** More of a line than this is never needed, to quote it or to tell what it is. */
export const MAX_LINE_BYTES = 4096;
/** The commas in this much of a file's start decide what all its commas mean. */
const SNIFFED_BYTES = 2 ** 16;

/** A `#` begins a comment, unless it begins a spreadsheet's error, which stands for a value. */
export const COMMENT = /#(?!N\/A|DIV\/0!|VALUE!|REF!|NUM!|NULL!|NAME\?).*/;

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

/** A piece of a file, to quote in a message. */
export interface Excerpt {
  line: number;
  text: string;
}

/** Hears after each block how much text has gone by since a value was taken, and from which line. */
type GapListener = (bytes: number, fromLine: number) => void;

export class Tokens {
  /** The current token. */
  kind: TokenKind = 'end';
  /** Its number or its colour. */
  value = NaN;
  line = 1;
  /** The line of the token before it. */
  previousLine = 0;
  /** The block that it is in, and where in that it starts. */
  block: Uint8Array = new Uint8Array(0);
  start = 0;
  inQuotes = false;
  /** The text is what follows the `#`. */
  onComment: ((comment: Excerpt, isWholeLine: boolean) => void) | undefined;

  readonly commasSeparate: boolean;
  /**
   * The decimal marks in the numbers taken so far: as bits, and each with its first number. A
   * number that is only skipped, as in a title, is not among them.
   */
  marksSeen = 0;
  readonly firstByMark = new Map<number, Excerpt>();
  /** Whether any number, taken or not, had a comma that can only mark decimals. */
  hasMetDecimalComma = false;

  private readonly blocks: Iterator<Uint8Array>;
  private readonly onGap: GapListener;
  private readonly decimal = new DecimalScanner();
  private end = 0;
  private untakenBytes = 0;
  private lastTakenLine = 0;

  /** Starts before the first token. Titles end at a line that starts with `firstNumbers` numbers. */
  constructor(blocks: Iterator<Uint8Array>, onGap: GapListener, firstNumbers: number) {
    this.blocks = blocks;
    this.onGap = onGap;
    this.nextBlock();
    const lines = linesOf(textOf(this.block, 0, SNIFFED_BYTES).replaceAll('\x1a', ''));
    const first = lines.findIndex((line) => startsWithNumbers(wordsOf(line), firstNumbers));
    const rows = lines.slice(first).filter((line) => /^[\s,;]*[+-]?[.,]?\d/.test(line));
    this.commasSeparate = commasSeparate(rows);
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
    const { mark } = this.decimal;
    if (kind === 'number' && (mark & ~this.marksSeen) !== 0) this.noteMark(mark);
    this.noteTaken(this.line);
    this.advance();
    return value;
  }

  /** Goes on from `end` in the block, past whole lines that the caller has read by itself. */
  skipLines(lines: number, end: number): void {
    this.line += lines;
    this.previousLine = this.line - 1;
    this.noteTaken(this.previousLine);
    this.end = end;
    this.findToken();
  }

  /** Moves to the next line's first token. `onBlock` gets the line's part of each further block. */
  skipLine(onBlock: (part: Uint8Array) => void): void {
    this.end = lineEnd(this.block, this.end);
    while (this.end === this.block.length && this.nextBlock()) {
      this.end = lineEnd(this.block, 0);
      onBlock(this.block.subarray(0, this.end));
    }
    this.noteTaken(this.line);
    this.advance();
  }

  /** For a line whose numbers were taken, and that then turned out not to be data. */
  forgetMarksOn(line: number): void {
    for (const [mark, first] of this.firstByMark) {
      if (first.line !== line) continue;
      this.firstByMark.delete(mark);
      this.marksSeen &= ~mark;
    }
  }

  /** The current token as it was written. */
  text(): string {
    return textOf(this.block, this.start, Math.min(this.end, this.start + MAX_LINE_BYTES));
  }

  private findToken(): void {
    do {
      while (this.end < this.block.length) {
        if (this.isInWord(this.end)) {
          this.readToken(this.end);
          return;
        }
        const kind = BYTE_KINDS[this.block[this.end++]];
        if (kind === QUOTE) this.inQuotes = !this.inQuotes;
        else if (kind === LINE_FEED) this.beginLine();
        else if (kind === CARRIAGE_RETURN && this.block.at(this.end) !== 0x0a) this.beginLine();
        else if (kind === HASH && !this.skipComment()) {
          this.start = this.end - 1;
          this.readWord();
          return;
        }
      }
    } while (this.passBlock());
    this.kind = 'end';
    this.start = this.end;
  }

  private readToken(start: number): void {
    const { block: bytes, decimal } = this;
    this.start = start;
    if (decimal.scan(bytes, start, this.commaIsMark()) && !this.isInWord(decimal.end)) {
      this.kind = 'number';
      this.value = decimal.value;
      this.end = decimal.end;
      if (decimal.mark === DECIMAL_COMMA) this.hasMetDecimalComma = true;
    } else if (COLOUR_BY_BYTE[bytes[start]] >= 0 && !this.isInWord(start + 1)) {
      this.kind = 'colour';
      this.value = COLOUR_BY_BYTE[bytes[start]];
      this.end = start + 1;
    } else {
      this.readWord();
    }
  }

  private readWord(): void {
    this.end = this.start + 1;
    while (this.isInWord(this.end)) this.end++;
    const colour = colourNamed(this.text());
    this.kind = colour === undefined ? 'word' : 'colour';
    this.value = colour ?? NaN;
  }

  private isInWord(at: number): boolean {
    const kind = BYTE_KINDS[this.block[at]];
    return (
      kind === IN_WORD || (kind === COMMA && this.commaIsMark() && isDigit(this.block[at + 1]))
    );
  }

  private commaIsMark(): boolean {
    return this.inQuotes || !this.commasSeparate;
  }

  private noteMark(mark: number): void {
    this.marksSeen |= mark;
    this.firstByMark.set(mark, { line: this.line, text: this.text() });
  }

  /** Returns false if the `#` just passed begins no comment. */
  private skipComment(): boolean {
    const text = restOfLine(this.block, this.end - 1);
    if (text.search(COMMENT) !== 0) return false;
    const comment = { line: this.line, text: text.slice(1).trim() };
    this.onComment?.(comment, this.line !== this.previousLine);
    do {
      this.end = lineEnd(this.block, this.end);
    } while (this.end === this.block.length && this.passBlock());
    return true;
  }

  private beginLine(): void {
    this.line++;
    this.inQuotes = false;
  }

  private noteTaken(line: number): void {
    this.lastTakenLine = line;
    this.untakenBytes = 0;
  }

  /** Moves to the next block while looking for a token, and reports how long the search has been. */
  private passBlock(): boolean {
    this.onGap(this.untakenBytes, this.lastTakenLine + 1);
    const hasMore = this.nextBlock();
    this.untakenBytes += this.block.length;
    return hasMore;
  }

  private nextBlock(): boolean {
    const next = this.blocks.next();
    if (next.done) return false;
    this.block = next.value;
    this.start = this.end = 0;
    return true;
  }
}

/** The text from `start` to the end of its line. */
export function restOfLine(block: Uint8Array, start: number): string {
  let limit = Math.min(block.length, start + MAX_LINE_BYTES);
  // Stop before a character and not within it, where it would look like bytes that are not UTF-8.
  while (block[limit] >> 6 === 0b10) limit--;
  return textOf(block, start, lineEnd(block, start, limit));
}

/** The lines that hold anything, without their comments and quotes. */
export function linesOf(text: string): string[] {
  return text.replace(/#.*|"/g, '').split(/[\r\n]\s*/);
}
