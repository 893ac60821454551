/**
 * A rate to so many significant digits, or to a whole number if that has more. However small it is,
 * it has no exponent and does not read as zero.
 */
export function formatRate(rate: number, { digits = 3, useGrouping = false } = {}): string {
  const wholeDigits = String(Math.trunc(rate)).length;
  const maximumSignificantDigits = Math.max(digits, wholeDigits);
  return rate.toLocaleString('en', { maximumSignificantDigits, useGrouping });
}
