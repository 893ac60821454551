/** Decimal numbers of up to 18 digits, straight from bytes, with the bits that `Number()` gives. */

/** How a number marks its fraction, as bits. `1.234` and `1,234` may instead group thousands. */
export const POINT: i32 = 1;
export const COMMA: i32 = 2;
export const POINT_OR_GROUPING: i32 = 4;
export const COMMA_OR_GROUPING: i32 = 8;

/** Every power of ten that a double holds exactly. */
const POWERS_OF_TEN = memory.data<f64>([
  1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17,
  1e18, 1e19, 1e20, 1e21, 1e22,
]);
const MAX_DECIMALS = 22;

/** Below these, one digit or eight more still fit in an i64. */
const ROOM_FOR_ONE: i64 = 900_000_000_000_000_000;
const ROOM_FOR_EIGHT: i64 = 90_000_000_000;

/** After `scanDecimal`: the address after the number, and how it marked its fraction. */
export let decimalEnd: i32 = 0;
export let decimalMark: i32 = 0;

/** The number at an address, or -1 if there is none or it cannot be rounded with certainty. */
export function scanDecimal(start: i32): f64 {
  let at = start;
  let digits: i64 = 0;
  for (; digitAt(at) < 10 && digits < ROOM_FOR_ONE; at++) digits = digits * 10 + digitAt(at);
  const wholeDigits = at - start;
  if (wholeDigits === 0) return -1;

  let decimals = 0;
  decimalMark = 0;
  if (load<u8>(at) === 0x2e) {
    const firstDecimal = ++at;
    for (; digits < ROOM_FOR_EIGHT && areDigits(load<u64>(at)); at += 8) {
      digits = digits * 100_000_000 + eightDigits(load<u64>(at));
    }
    for (; digitAt(at) < 10 && digits < ROOM_FOR_ONE; at++) digits = digits * 10 + digitAt(at);
    decimals = at - firstDecimal;
    const couldGroup = decimals === 3 && wholeDigits <= 3 && digitAt(start) !== 0;
    decimalMark = couldGroup ? POINT_OR_GROUPING : POINT;
  }
  decimalEnd = at;
  if (digitAt(at) < 10 || decimals > MAX_DECIMALS) return -1;
  return divide(digits, load<f64>(POWERS_OF_TEN + 8 * decimals));
}

/** 10 or more for a byte that is not a digit. */
function digitAt(at: i32): u32 {
  return u32(load<u8>(at)) - 0x30;
}

/** Only a digit stays between 0x00 and 0x7f both when 0x46 is added and when 0x30 is taken away. */
function areDigits(bytes: u64): bool {
  const each: u64 = u64.MAX_VALUE / 0xff;
  return (((bytes + 0x46 * each) | (bytes - 0x30 * each)) & (0x80 * each)) === 0;
}

/** Joins neighbouring digits into pairs, the pairs into fours, and those into one number. */
function eightDigits(bytes: u64): i64 {
  const ones = bytes & (0x0f * (u64.MAX_VALUE / 0xff));
  const pairs = (ones * 10 + (ones >> 8)) & (u64.MAX_VALUE / 0x101);
  const fours = (pairs * 100 + (pairs >> 16)) & (u64.MAX_VALUE / 0x10001);
  return (fours & 0xffff) * 10_000 + (fours >> 32);
}

/**
 * The quotient, correctly rounded, or -1 if it is too near a tie to be sure. A first quotient is
 * corrected by its remainder, which is found exactly. The correction is good to one part in 2^52,
 * so if both ends of a far wider margin round to the same double, that is the answer.
 */
function divide(digits: i64, divisor: f64): f64 {
  const high = f64(digits);
  const low = f64(digits - i64(high));
  const quotient = high / divisor;
  const product = quotient * divisor;
  const remainder = high - product - productError(quotient, divisor, product);
  const correction = (remainder + low) / divisor;
  const result = quotient + correction * (1 - 1e-12);
  return result === quotient + correction * (1 + 1e-12) ? result : -1;
}

/** Exactly what rounding took from a × b, by Dekker's splitting of each into two short halves. */
function productError(a: f64, b: f64, product: f64): f64 {
  const aHigh = highHalf(a);
  const bHigh = highHalf(b);
  const aLow = a - aHigh;
  const bLow = b - bHigh;
  return aHigh * bHigh - product + aHigh * bLow + aLow * bHigh + aLow * bLow;
}

function highHalf(value: f64): f64 {
  const spread = value * f64((1 << 27) + 1);
  return spread - (spread - value);
}
