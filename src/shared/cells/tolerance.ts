import { EPSILON } from './constants.ts';

/** How far a coordinate may be off: by a percentage of the expected one, or by a distance. */
export type Tolerance = { percent: number } | { absolute: number };

export const COURSE_TOLERANCE: Tolerance = { percent: 5 };

/** No right program that prints all its digits is further off than this. */
export const TIGHT_TOLERANCE: Tolerance = { absolute: 1e-6 };

export const TOLERANCE_ADVICE = 'Expected a percentage such as 5%, or a distance such as 1e-6.';

export function parseTolerance(text: string): Tolerance | undefined {
  const match = /^((?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?) ?(%?)$/i.exec(text);
  const amount = Number(match?.[1]);
  if (!match || !Number.isFinite(amount)) return undefined;
  return match[2] === '%' ? { percent: amount } : { absolute: amount };
}

export function toleranceText(tolerance: Tolerance): string {
  return 'percent' in tolerance ? `${tolerance.percent}%` : `${tolerance.absolute}`;
}

export function allowedError(expected: number, tolerance: Tolerance): number {
  const size = Math.abs(expected);
  const amount = 'percent' in tolerance ? tolerance.percent : tolerance.absolute;
  if (amount === 0) return 0;
  // A percentage of 0 would allow no error at all, so an expected 0 allows the rules' own epsilon.
  const allowed = 'percent' in tolerance ? (size * amount) / 100 || EPSILON : amount;
  // Decimals are not exact in binary, and 1.05 must count as within 5% of 1.
  return allowed + 2 * Number.EPSILON * (size + allowed);
}
