/** Lines, and the comments that end them, in a block of text. */
import { plainText } from './plain-text.ts';

const HASH = 0x23;

/** A `#` begins a comment, unless it begins one of these, which stands for a value. */
const SPREADSHEET_ERRORS = ['#N/A', '#DIV/0!', '#VALUE!', '#REF!', '#NUM!', '#NULL!', '#NAME?'];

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

/** The text from `start` to the end of its line. */
export function restOfLine(bytes: Uint8Array, start: number): string {
  return plainText(bytes.subarray(start, quotedEnd(bytes, start)));
}

/** The same, without a comment. */
export function restOfRow(bytes: Uint8Array, start: number): string {
  return plainText(bytes.subarray(start, commentStart(bytes, start, quotedEnd(bytes, start))));
}

function quotedEnd(bytes: Uint8Array, start: number): number {
  return lineEnd(bytes, start, Math.min(bytes.length, start + MAX_LINE_BYTES));
}

export function beginsComment(bytes: Uint8Array, at: number): boolean {
  return bytes[at] === HASH && !SPREADSHEET_ERRORS.some((error) => standsAt(bytes, at, error));
}

/** Where the first comment between `start` and `end` begins, or else `end`. */
export function commentStart(bytes: Uint8Array, start: number, end: number): number {
  let at = start;
  while (at < end && !beginsComment(bytes, at)) at++;
  return at;
}

function standsAt(bytes: Uint8Array, start: number, text: string): boolean {
  let matched = 0;
  while (matched < text.length && bytes[start + matched] === text.charCodeAt(matched)) matched++;
  return matched === text.length;
}
