/** Decimal numbers in all their spellings, with the bits that `Number()` gives. */
import { COMMA, COMMA_OR_GROUPING, POINT, POINT_OR_GROUPING } from '#build/rows-kernel.ts';
import { textOf } from './text.ts';

/** Every power of ten that a double holds exactly. */
const POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

const ZERO = 0x30;
const FULL_STOP = 0x2e;
const COMMA_SIGN = 0x2c;
const PLUS = 0x2b;
const MINUS = 0x2d;
const LETTER_E = 0x65;
const LOWER_CASE = 0x20;

export class DecimalScanner {
  value = NaN;
  /** The position after the number. */
  end = 0;
  /** How the number marks its fraction, as listed in `kernel/decimal.ts`; 0 if it has none. */
  mark = 0;

  /** Reads the number at `start`, if there is one. */
  scan(bytes: Uint8Array, start: number, commaIsMark: boolean): boolean {
    const first = skipSign(bytes, start);
    let at = first;
    let digits = 0;
    for (; isDigit(bytes[at]); at++) digits = digits * 10 + (bytes[at] - ZERO);
    const wholeDigits = at - first;

    const isComma = commaIsMark && bytes[at] === COMMA_SIGN && isDigit(bytes[at + 1]);
    const hasMark = isComma || bytes[at] === FULL_STOP;
    const firstDecimal = hasMark ? ++at : at;
    for (; isDigit(bytes[at]); at++) digits = digits * 10 + (bytes[at] - ZERO);
    const decimals = at - firstDecimal;
    if (wholeDigits + decimals === 0) return false;

    this.end = skipExponent(bytes, at);
    const isPlain = this.end === at;
    const couldGroup =
      decimals === 3 && wholeDigits > 0 && wholeDigits <= 3 && bytes[first] !== ZERO;
    if (couldGroup && isPlain) this.mark = isComma ? COMMA_OR_GROUPING : POINT_OR_GROUPING;
    else this.mark = isComma ? COMMA : hasMark ? POINT : 0;

    // One division of two exact numbers is rounded correctly.
    const isExact = isPlain && digits <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length;
    const size = isExact
      ? digits / POWERS_OF_TEN[decimals]
      : Number(textOf(bytes, first, this.end).replace(',', '.'));
    // Subtracting, rather than negating, turns "-0" into plain 0.
    this.value = bytes[start] === MINUS ? 0 - size : size;
    return true;
  }
}

export function isDigit(byte: number): boolean {
  return byte >= ZERO && byte <= ZERO + 9;
}

function skipSign(bytes: Uint8Array, at: number): number {
  return bytes[at] === MINUS || bytes[at] === PLUS ? at + 1 : at;
}

function skipExponent(bytes: Uint8Array, start: number): number {
  if ((bytes[start] | LOWER_CASE) !== LETTER_E) return start;
  let at = skipSign(bytes, start + 1);
  if (!isDigit(bytes[at])) return start;
  while (isDigit(bytes[at])) at++;
  return at;
}
