/**
 * Stand-ins for cosine and arctangent, which differ between engines. They only shade pictures, so
 * being smooth matters and being accurate does not. Angles are in turns.
 */

/** 1 at whole turns, 0 halfway between them, and smooth throughout. */
export function wave(turns: number): number {
  const ramp = Math.abs(2 * (turns - Math.floor(turns)) - 1);
  return ramp * ramp * (3 - 2 * ramp);
}

/** The direction of (x, y), anticlockwise from +x, between -1/2 and 1/2. */
export function bearing(x: number, y: number): number {
  if (x === 0 && y === 0) return 0;
  const tilt = (Math.abs(y) - Math.abs(x)) / (Math.abs(y) + Math.abs(x));
  const inQuadrant = 0.125 + tilt * (0.15625 - 0.03125 * tilt * tilt);
  const inHalf = x < 0 ? 0.5 - inQuadrant : inQuadrant;
  return y < 0 ? -inHalf : inHalf;
}
