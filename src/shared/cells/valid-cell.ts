// TRANSITION
import { MAX_LENGTH } from '#shared/limits.ts';

/** Why no cell can have these numbers. Overlapping another, or a wall, is not a fault. */
export function cellFault(x: number, y: number, radius: number, range: number): string | undefined {
  if (!(Math.abs(x) <= MAX_LENGTH && Math.abs(y) <= MAX_LENGTH)) {
    return `expected x and y from ${-MAX_LENGTH} to ${MAX_LENGTH}, found ${x} and ${y}`;
  }
  if (!(radius >= 0 && radius <= MAX_LENGTH)) {
    return `expected a radius from 0 to ${MAX_LENGTH}, found ${radius}`;
  }
  if (!(range >= 0 && range < Infinity)) {
    return `expected a finite range of 0 or more, found ${range}`;
  }
  return undefined;
}
