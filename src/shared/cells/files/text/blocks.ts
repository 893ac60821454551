/** Cuts a text file into blocks of about a megabyte, so that no file is ever held as one string. */
import { InputError } from '#shared/input-error.ts';
import { MAX_FILE_BYTES } from '#shared/limits.ts';
import { hasSessionMark } from '#shared/session/signature.ts';
import { utf16Of } from './encodings.ts';

/** A file's text, its bytes, or its bytes in pieces. */
export type TextSource = string | Uint8Array | Iterable<Uint8Array>;

export interface ReadOptions {
  /** What messages call the file. */
  name?: string;
  onProgress?: (bytesRead: number) => void;
}

export interface TextOptions extends ReadOptions {
  /** A program prints a NUL for a char that it never set. In other files, one means binary. */
  allowsStrayNuls: boolean;
}

const PIECE_BYTES = 2 ** 20;
const MIN_CUT_BYTES = 2 ** 16;
const SNIFFED_BYTES = 1024;
const MAX_UNBROKEN_BYTES = 2 ** 26;

const MAX_CONTROLS_PER_LINE = 2;

const IS_A_SESSION =
  'is a saved session, and not a text file. The page, rgby serve, rgby replay and World.load open it';

const LINE_FEED = 0x0a;
/** Backspace, tab, line feed, carriage return and escape. */
const PRINTED_CONTROLS = [0x08, 0x09, LINE_FEED, 0x0d, 0x1b];
/** Where a line longer than a piece may be cut: a space, a tab, a semicolon, a carriage return. */
const BREAKS = [0x20, 0x09, 0x3b, 0x0d];

/** Blocks in an encoding that agrees with ASCII. Each ends between two words, with a separator. */
export function* cutIntoBlocks(source: TextSource, options: TextOptions): Generator<Uint8Array> {
  let pending: Uint8Array[] = [];
  let pendingBytes = 0;
  for (const piece of withoutUtf16(pieces(source, options), options)) {
    const cut = lastCut(piece);
    if (cut > 0) {
      // Only the line that spans two pieces is copied.
      const seam = pendingBytes > 0 ? piece.indexOf(LINE_FEED) + 1 || cut : 0;
      if (seam > 0) yield join([...pending, piece.subarray(0, seam)]);
      if (cut > seam) yield piece.subarray(seam, cut);
      pending = [];
      pendingBytes = 0;
    }
    pending.push(piece.subarray(cut));
    pendingBytes += piece.length - cut;
    if (pendingBytes > MAX_UNBROKEN_BYTES) {
      throw refusal(options, `has over ${MAX_UNBROKEN_BYTES} bytes without a space or a line end`);
    }
  }
  if (pendingBytes > 0) yield join([...pending, Uint8Array.of(BREAKS[0])]);
}

/**
 * Where to cut a piece: as late as possible, so that the first block has rows to tell the separator
 * from.
 */
function lastCut(piece: Uint8Array): number {
  if (piece.length < MIN_CUT_BYTES) return 0;
  const afterLine = piece.lastIndexOf(LINE_FEED) + 1;
  if (afterLine > MIN_CUT_BYTES) return afterLine;
  // A carriage return at the very end may be half of a line end.
  const body = piece.subarray(0, -1);
  return Math.max(afterLine, ...BREAKS.map((byte) => body.lastIndexOf(byte) + 1));
}

/**
 * The bytes in pieces of one size, however they arrived, so that the first is long enough to sniff.
 */
function* pieces(source: TextSource, options: ReadOptions): Generator<Uint8Array> {
  const bytes = typeof source === 'string' ? new TextEncoder().encode(source) : source;
  let held: Uint8Array[] = [];
  let totalBytes = 0;
  for (const chunk of bytes instanceof Uint8Array ? [bytes] : bytes) {
    if (totalBytes + chunk.length > MAX_FILE_BYTES) throw refusal(options, 'is larger than 1 GB');
    for (let at = 0; at < chunk.length;) {
      const length = Math.min(chunk.length - at, PIECE_BYTES - (totalBytes % PIECE_BYTES));
      held.push(new Uint8Array(chunk.buffer, chunk.byteOffset + at, length));
      at += length;
      totalBytes += length;
      if (totalBytes % PIECE_BYTES !== 0) continue;
      yield join(held);
      held = [];
      options.onProgress?.(totalBytes);
    }
  }
  if (held.length > 0) yield join(held);
  options.onProgress?.(totalBytes);
}

function* withoutUtf16(source: Iterable<Uint8Array>, options: TextOptions): Generator<Uint8Array> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let isFirst = true;
  for (const piece of source) {
    const utf16 = isFirst ? utf16Of(piece.subarray(0, SNIFFED_BYTES)) : undefined;
    if (utf16) decoder = new TextDecoder(utf16);
    const text = decoder
      ? new TextEncoder().encode(decoder.decode(piece.slice(), { stream: true }))
      : piece;
    if (isFirst && hasSessionMark(piece)) throw refusal(options, IS_A_SESSION);
    if (isFirst && isBinary(text.subarray(0, SNIFFED_BYTES), options)) {
      throw refusal(options, 'is not a text file. From a spreadsheet, save it as CSV');
    }
    isFirst = false;
    yield text;
  }
  // Half a character at the end becomes a mark that no reader accepts.
  if (decoder) yield new TextEncoder().encode(decoder.decode());
}

function isBinary(start: Uint8Array, { allowsStrayNuls }: TextOptions): boolean {
  if (!start.includes(0)) return false;
  if (!allowsStrayNuls) return true;
  const controls = start.filter((byte) => byte < 0x20 && !PRINTED_CONTROLS.includes(byte));
  const lines = start.filter((byte) => byte === LINE_FEED).length + 1;
  return controls.length > MAX_CONTROLS_PER_LINE * lines;
}

export function join(parts: Uint8Array[]): Uint8Array {
  if (parts.length === 1) return parts[0];
  const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}

function refusal(options: ReadOptions, fault: string): InputError {
  return new InputError(`${options.name ?? 'the file'} ${fault}`);
}
