import { asPlainKeys } from './input-method.ts';

const GROUPED = /^[+-]?[1-9]\d{0,2}([, ]\d{3})+(\.\d*)?$/;
const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/**
 * The number that someone typed, or NaN. Commas or spaces may set off thousands. Any other comma is a
 * decimal point, since in many countries a phone's keypad has no other.
 */
export function readTypedNumber(typed: string): number {
  const text = asPlainKeys(typed).trim();
  const bare = GROUPED.test(text) ? text.replace(/[, ]/g, '') : text.replace(',', '.');
  return DECIMAL.test(bare) && Number.isFinite(Number(bare)) ? Number(bare) : NaN;
}
