/** Lines, and the comments that end them, in a block of text. */
import { plainText } from './plain-text.ts';

/** A `#` begins a comment, unless it begins a spreadsheet's error, which stands for a value. */
export const COMMENT = /#(?!N\/A|(DIV\/0|VALUE|REF|NUM|NULL)!|NAME\?).*/;

/** More of a line than this is never needed, to quote it or to tell what it is. */
export const MAX_LINE_BYTES = 4096;

function endsLine(byte: number): boolean {
  return byte === 0x0a || byte === 0x0d;
}

export function lineStart(bytes: Uint8Array, within: number): number {
  let at = within;
  while (at > 0 && !endsLine(bytes[at - 1])) at--;
  return at;
}

/** The position of the next line feed or carriage return, or else `limit`. */
export function lineEnd(bytes: Uint8Array, start: number, limit = bytes.length): number {
  let at = start;
  while (at < limit && !endsLine(bytes[at])) at++;
  return at;
}

export function restOfLine(bytes: Uint8Array, start: number): string {
  const limit = Math.min(bytes.length, start + MAX_LINE_BYTES);
  return plainText(bytes.subarray(start, lineEnd(bytes, start, limit)));
}
