/**
 * AssemblyScript. Reads runs of plain rows: one a line, unsigned numbers with decimal points, and
 * perhaps a colour letter. It never refuses anything. At the first row that is in any way unusual
 * it stops, and that row is read token by token.
 */
import { POINT, POINT_OR_GROUPING, decimalEnd, decimalMark, scanDecimal } from './decimal';

export { COMMA, COMMA_OR_GROUPING, POINT, POINT_OR_GROUPING } from './decimal';

export const BATCH_ROWS: i32 = 2048;
const MAX_NUMBERS: i32 = 4;
export const TEXT_BYTES: i32 = 2 << 20;
/** The text ends in a zero, and digits are read eight at a time, which may look past it. */
const PADDING_BYTES: i32 = 8;

// The compiler places these: a batch of each column of numbers, a batch of colours, and the text.
export const COLUMN_BYTES: i32 = BATCH_ROWS * i32(sizeof<f64>());
export const NUMBERS_AT = i32(memory.data(MAX_NUMBERS * COLUMN_BYTES, 8));
export const COLOURS_AT = i32(memory.data(BATCH_ROWS));
export const TEXT_AT = i32(memory.data(TEXT_BYTES + PADDING_BYTES));

let position: i32 = 0;

/** Where in the text the last call of `scanRows` stopped. */
export function stoppedAt(): i32 {
  return position;
}

/**
 * Returns how many rows it read, from `start` on. A row's first number is at most `maxFirst` and
 * the rest at most `maxRest`. Rows without a colour end in an id, which is whole.
 */
export function scanRows(
  start: i32,
  maxRows: i32,
  numbers: i32,
  hasColour: bool,
  maxFirst: f64,
  maxRest: f64,
  commasSeparate: bool,
  marksSeen: i32,
): i32 {
  const newMarks = (POINT | POINT_OR_GROUPING) & ~marksSeen;
  position = start;
  for (let row = 0; row < maxRows; row++) {
    let at = skipGap(TEXT_AT + position, commasSeparate);
    let value: f64 = 0;
    for (let column = 0; column < numbers; column++) {
      value = scanDecimal(at);
      if (value < 0 || value > (column === 0 ? maxFirst : maxRest)) return row;
      if ((decimalMark & newMarks) !== 0) return row;
      store<f64>(NUMBERS_AT + column * COLUMN_BYTES + row * sizeof<f64>(), value);
      at = skipGap(decimalEnd, commasSeparate);
      if (at === decimalEnd && (hasColour || column + 1 < numbers)) return row;
    }

    if (hasColour) {
      const colour = colourOf(load<u8>(at));
      if (colour < 0) return row;
      store<u8>(COLOURS_AT + row, colour);
      at = skipGap(at + 1, commasSeparate);
    } else if (value !== floor(value)) {
      return row;
    }

    if (load<u8>(at) === 0x0d) at++;
    if (load<u8>(at) !== 0x0a) return row;
    position = at + 1 - TEXT_AT;
  }
  return maxRows;
}

/** Passes spaces, tabs, semicolons and, where they separate, commas. */
function skipGap(start: i32, commasSeparate: bool): i32 {
  let at = start;
  while (isGap(load<u8>(at), commasSeparate)) at++;
  return at;
}

function isGap(byte: i32, commasSeparate: bool): bool {
  return byte === 0x20 || byte === 0x09 || byte === 0x3b || (byte === 0x2c && commasSeparate);
}

/** The colour of r, g, b or y in either case, or else -1. A branch here would be mispredicted. */
function colourOf(byte: i32): i32 {
  const letter = byte | 0x20;
  const redOrGreen = i32(letter === 0x72) + 2 * i32(letter === 0x67);
  return redOrGreen + 3 * i32(letter === 0x62) + 4 * i32(letter === 0x79) - 1;
}
