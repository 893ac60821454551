/**
 * Angles from `+ - * /` and rounding alone. `Math.sin` and its kin differ between JavaScript
 * engines in the last bit, which is enough to make a replay drift.
 */

const QUARTER_TURN = Math.PI / 2;
const TAN_SIXTEENTH_TURN = Math.SQRT2 - 1;

/** Enough Taylor terms for the first one left out to be under 1e-17 on the reduced range. */
const SINE_SERIES = alternatingSeries(9, (n) => factorial(2 * n + 1));
const COSINE_SERIES = alternatingSeries(9, (n) => factorial(2 * n));
const ARCTANGENT_SERIES = alternatingSeries(21, (n) => 2 * n + 1);

/** Exact at multiples of `Math.PI / 2`. */
export function sine(radians: number): number {
  return shiftedSine(radians, 0);
}

export function cosine(radians: number): number {
  return shiftedSine(radians, 1);
}

/** The direction of (x, y), above -π and up to π. It is 0 for (0, 0). */
export function direction(x: number, y: number): number {
  if (x === 0 && y === 0) return 0;
  const across = Math.abs(x);
  const down = Math.abs(y);
  const acute =
    down <= across ? arctangent(down / across) : QUARTER_TURN - arctangent(across / down);
  const unsigned = x < 0 ? Math.PI - acute : acute;
  return y < 0 ? -unsigned : unsigned;
}

function shiftedSine(radians: number, extraQuarters: number): number {
  const quarters = Math.round(radians / QUARTER_TURN);
  const rest = radians - quarters * QUARTER_TURN;
  const quadrant = (quarters + extraQuarters) & 3;
  const value =
    quadrant % 2 === 0
      ? rest * polynomial(SINE_SERIES, rest * rest)
      : polynomial(COSINE_SERIES, rest * rest);
  return quadrant < 2 ? value : -value;
}

/** For slopes from 0 to 1. */
function arctangent(slope: number): number {
  const isSteep = slope > TAN_SIXTEENTH_TURN;
  const rest = isSteep ? (slope - 1) / (slope + 1) : slope;
  return (isSteep ? Math.PI / 4 : 0) + rest * polynomial(ARCTANGENT_SERIES, rest * rest);
}

function polynomial(coefficients: readonly number[], at: number): number {
  let sum = 0;
  for (let power = coefficients.length - 1; power >= 0; power--) {
    sum = sum * at + coefficients[power];
  }
  return sum;
}

function alternatingSeries(length: number, divisor: (n: number) => number): number[] {
  return Array.from({ length }, (_, n) => (n % 2 === 0 ? 1 : -1) / divisor(n));
}

function factorial(n: number): number {
  return n <= 1 ? 1 : n * factorial(n - 1);
}
