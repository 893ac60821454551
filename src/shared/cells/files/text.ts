/**
 * A file's text, in blocks of about a megabyte, so that no file is ever held as one string.
 *
 * This is the first stage of reading a scene or answers. `tokens.ts` cuts the blocks into numbers
 * and words, `rows.ts` groups those, and `read-scene.ts` and `read-answers.ts` say what a row must
 * hold. Every block is UTF-8 without look-alike characters, so they know nothing of encodings.
 */
import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { message } from '#messages/message.ts';
import { decodeText } from '#shared/decode-text.ts';
import { InputError } from '#shared/input-error.ts';
import { joinBytes } from '#shared/join-bytes.ts';
import { MAX_FILE_BYTES } from '#shared/limits.ts';
import { plainCharacters } from '#shared/plain-characters.ts';
import { startsAsSession } from '#shared/session/signature.ts';

/** A file's text, its bytes, or its bytes in chunks whose lengths are even, for UTF-16. */
export type TextSource = string | Uint8Array | Iterable<Uint8Array>;

export interface ReadOptions {
  /** What messages call the file. */
  name?: string;
  onProgress?: (bytesRead: number) => void;
}

/** What a block holds in place of bytes that were not UTF-8. */
export const UNDECODED = '\ufffd';

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;
/** Where a line longer than a piece may be cut: a space, a tab, a semicolon, a carriage return. */
const BREAKS = [SPACE, 0x09, 0x3b, CARRIAGE_RETURN];
/** Backspace, tab, line feed, carriage return and escape. */
const PRINTED_CONTROLS = [0x08, 0x09, LINE_FEED, CARRIAGE_RETURN, 0x1b];

const PIECE_BYTES = 2 ** 20;
const MIN_CUT_BYTES = 2 ** 16;
const MAX_UNBROKEN_BYTES = 2 ** 26;
const SNIFFED_BYTES = 1024;
const MAX_CONTROLS_PER_LINE = 2;

const encoder = new TextEncoder();
const blockDecoder = new TextDecoder();

/**
 * Each block ends between two words, with a separator. A NUL means a binary file, unless
 * `allowsStrayNuls`: a program prints one for a char that it never set.
 */
export function* readBlocks(
  source: TextSource,
  options: ReadOptions,
  allowsStrayNuls: boolean,
): Generator<Uint8Array> {
  let pending: Uint8Array[] = [];
  let pendingBytes = 0;
  for (const piece of inUtf8(pieces(source, options), options.name, allowsStrayNuls)) {
    const cut = lastCut(piece);
    if (cut > 0) {
      // Only the line that spans two pieces is copied.
      const seam = pendingBytes > 0 ? piece.indexOf(LINE_FEED) + 1 || cut : 0;
      if (seam > 0) yield plain(joinBytes([...pending, piece.subarray(0, seam)]));
      if (cut > seam) yield plain(piece.subarray(seam, cut));
      pending = [];
      pendingBytes = 0;
    }
    pending.push(piece.subarray(cut));
    pendingBytes += piece.length - cut;
    if (pendingBytes > MAX_UNBROKEN_BYTES) {
      throw new InputError(message('file.unbroken', options.name, MAX_UNBROKEN_BYTES));
    }
  }
  if (pendingBytes > 0) yield plain(joinBytes([...pending, Uint8Array.of(SPACE)]));
}

function* pieces(source: TextSource, { name, onProgress }: ReadOptions): Generator<Uint8Array> {
  const bytes = typeof source === 'string' ? encoder.encode(source) : source;
  let totalBytes = 0;
  for (const chunk of bytes instanceof Uint8Array ? [bytes] : bytes) {
    if (totalBytes + chunk.length > MAX_FILE_BYTES) {
      throw new InputError(message('file.overGigabyte', name));
    }
    for (let at = 0; at < chunk.length; at += PIECE_BYTES) {
      const length = Math.min(chunk.length - at, PIECE_BYTES);
      // Not `subarray`: that of a Buffer is a Buffer, whose `slice` makes no copy.
      yield new Uint8Array(chunk.buffer, chunk.byteOffset + at, length);
      totalBytes += length;
      onProgress?.(totalBytes);
    }
  }
}

/** Only the first piece has the byte-order mark, so the others are decoded as it says. */
function* inUtf8(
  source: Iterable<Uint8Array>,
  name: string | undefined,
  allowsStrayNuls: boolean,
): Generator<Uint8Array> {
  let encoding: string | undefined;
  for (const piece of source) {
    const isFirst = encoding === undefined;
    encoding ??= getBOMEncoding(piece) ?? 'utf-8';
    const text = encoding === 'utf-8' ? piece : encoder.encode(decodeText(piece.slice(), encoding));
    if (isFirst && startsAsSession(piece)) throw new InputError(message('file.isSession', name));
    if (isFirst && isBinary(text.subarray(0, SNIFFED_BYTES), allowsStrayNuls)) {
      throw new InputError(message('file.notText', name));
    }
    yield text;
  }
}

function isBinary(start: Uint8Array, allowsStrayNuls: boolean): boolean {
  if (!start.includes(0)) return false;
  if (!allowsStrayNuls) return true;
  const controls = start.filter((byte) => byte < SPACE && !PRINTED_CONTROLS.includes(byte));
  const lines = start.filter((byte) => byte === LINE_FEED).length + 1;
  return controls.length > MAX_CONTROLS_PER_LINE * lines;
}

/** As late as possible, so that the first block has rows that show what its commas mean. */
function lastCut(piece: Uint8Array): number {
  if (piece.length < MIN_CUT_BYTES) return 0;
  const afterLine = piece.lastIndexOf(LINE_FEED) + 1;
  if (afterLine > MIN_CUT_BYTES) return afterLine;
  // A carriage return at the very end may be half of a line end.
  const body = piece.subarray(0, -1);
  return Math.max(afterLine, ...BREAKS.map((byte) => body.lastIndexOf(byte) + 1));
}

function plain(block: Uint8Array): Uint8Array {
  return isAscii(block) ? block : encoder.encode(plainCharacters(decodeText(block.slice())));
}

/** Every byte of a file passes through here, so it takes sixteen at a time. */
function isAscii(block: Uint8Array): boolean {
  const words = new DataView(block.buffer, block.byteOffset, block.length);
  let bits = 0;
  let at = 0;
  for (; at + 16 <= block.length; at += 16) {
    bits |= words.getInt32(at, true) | words.getInt32(at + 4, true);
    bits |= words.getInt32(at + 8, true) | words.getInt32(at + 12, true);
  }
  for (; at < block.length; at++) bits |= block[at];
  return (bits & 0x80808080) === 0;
}

/** Part of a block, which is UTF-8, as a string. It is copied, because a decoder refuses shared memory. */
export function textOf(block: Uint8Array, start = 0, end = block.length): string {
  return blockDecoder.decode(block.slice(start, end));
}

/** The position of the next line feed or carriage return, or else `limit`. */
export function lineEnd(block: Uint8Array, start: number, limit = block.length): number {
  let at = start;
  while (at < limit && block[at] !== LINE_FEED && block[at] !== CARRIAGE_RETURN) at++;
  return at;
}
