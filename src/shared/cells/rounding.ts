/** Tells answers that were rounded for printing from answers that are wrong. */
import { message, type Message } from '#messages/message.ts';
import { TIGHT_TOLERANCE, compareAnswers, toleranceText } from './answers.ts';
import type { Answers, Tolerance } from './answers.ts';
import { EPSILON } from './constants.ts';

/** Numbers were printed with so many decimals, as by `%.3f`, or digits, as by C++'s `cout`. */
export type Rounding = { decimals: number } | { digits: number };

/** A number with more digits than this was printed whole. */
const MOST_DIGITS = 12;
/** Nobody prints fewer significant digits, so short numbers were short anyway. */
const FEWEST_DIGITS = 4;

/** The coarsest rounding that these answers could all have had, if they show any. */
export function roundingOf({ x, y }: Answers): Rounding | undefined {
  const [decimals, digits] = [new Longest(), new Longest()];
  for (const column of [x, y]) {
    for (const value of column) {
      if (value === 0 || Number.isNaN(value)) continue;
      const written = scientific(value);
      if (written.digits > MOST_DIGITS) return undefined;
      digits.add(written.digits);
      decimals.add(written.digits - 1 - written.exponent);
    }
  }
  // If the program printed a fixed number of digits, more numbers have all those than all the decimals.
  if (digits.length >= FEWEST_DIGITS && digits.count > decimals.count) {
    return { digits: digits.length };
  }
  // Rounding to whole numbers would excuse several steps, and so a cell that never moves.
  return decimals.length > 0 ? { decimals: decimals.length } : undefined;
}

/** The greatest of some lengths, and how many have it. */
class Longest {
  length = 0;
  count = 0;

  add(length: number): void {
    if (length > this.length) [this.length, this.count] = [length, 1];
    else if (length === this.length) this.count++;
  }
}

/** How far a printed number may be from the one that the program held. */
export function roundingError(printed: number, rounding: Rounding | undefined): number {
  if (!rounding || Number.isNaN(printed)) return 0;
  const decimals =
    'decimals' in rounding ? rounding.decimals : rounding.digits - 1 - scientific(printed).exponent;
  return Number(`5e${-decimals - 1}`) + EPSILON;
}

/**
 * What a count of wrong answers leaves unsaid: that they differ only by rounding, or that more would
 * be wrong with a tighter tolerance. There must be as many answers as are expected.
 */
export function precisionNote(
  given: Answers,
  expected: Answers,
  tolerance: Tolerance,
): Message | undefined {
  const rounded = roundingNote(given, expected, tolerance);
  if (rounded) return rounded;
  const { wrong } = compareAnswers(given, expected, TIGHT_TOLERANCE);
  if (wrong <= compareAnswers(given, expected, tolerance).wrong) return undefined;
  return message('compare.tighter', toleranceText(TIGHT_TOLERANCE), wrong);
}

/** Says so if some answers miss this tolerance or the tight one, and all of those only by rounding. */
export function roundingNote(
  given: Answers,
  expected: Answers,
  tolerance: Tolerance,
): Message | undefined {
  const missed = [tolerance, TIGHT_TOLERANCE].map((each) => compareAnswers(given, expected, each));
  const rounding = missed.some(({ wrong }) => wrong > 0) ? roundingOf(given) : undefined;
  if (!rounding) return undefined;
  const isRounded = (printed: number, right: number): boolean =>
    Math.abs(printed - right) <= roundingError(printed, rounding);
  const isOnlyRounded = (row: number): boolean =>
    given.colour[row] === expected.colour[row] &&
    isRounded(given.x[row], expected.x[row]) &&
    isRounded(given.y[row], expected.y[row]);
  const areOnlyRounded = missed.every(({ wrongRows }) => wrongRows.every(isOnlyRounded));
  return areOnlyRounded ? message('compare.onlyRounded', rounding) : undefined;
}

/** The significant digits of a number's shortest form, and its power of ten. */
function scientific(value: number): { digits: number; exponent: number } {
  const text = Math.abs(value).toExponential();
  const mark = text.indexOf('e');
  return { digits: Math.max(mark - 1, 1), exponent: Number(text.slice(mark + 1)) };
}
