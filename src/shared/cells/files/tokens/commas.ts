/** A comma may separate values, mark a fraction or group thousands. This tells which. */
import { quote } from '#shared/quote.ts';
import { lineEnd, plainText } from '../text/plain-text.ts';
import { colourNamed } from './colour-words.ts';
import { COMMA, COMMA_OR_GROUPING, POINT, POINT_OR_GROUPING } from './marks.ts';

const SNIFFED_BYTES = 2 ** 16;

/**
 * Whether commas outside quotes separate values. No fraction comes before a colour, so the
 * separator before the first colour settles it. A wrong guess cannot misread a file: it changes
 * the number of values in a row, which is refused.
 */
export function commasSeparate(start: Uint8Array): boolean {
  let hasOtherSeparator = false;
  const sample = start.subarray(0, SNIFFED_BYTES);
  for (let at = 0, end = 0; at < sample.length; at = end + 1) {
    end = lineEnd(sample, at, sample.length);
    const row = plainText(sample.subarray(at, end)).replace(/#.*|"/g, '');
    if (!/^[\s,;]*[+-]?[.,]?\d/.test(row)) continue;
    for (const [, separator, word] of row.matchAll(/([\s,;]+)([^\s,;]*)/g)) {
      if (colourNamed(word) !== undefined) return separator.includes(',');
    }
    hasOtherSeparator ||= /\d[\s;]+[+-]?\d/.test(row);
  }
  return !hasOtherSeparator;
}

/** The first number in a file that was written with a given kind of mark. */
export interface MarkedNumber {
  text: string;
  line: number;
}

/** A number such as 1,234 that the rest of its file does not show to be a fraction. */
export function doubtfulNumber(
  firstByMark: ReadonlyMap<number, MarkedNumber>,
): { line: number; doubt: string } | undefined {
  const has = (mark: number): boolean => firstByMark.has(mark);
  const onlyCommas = has(COMMA) && !has(POINT) && !has(POINT_OR_GROUPING);
  const doubtful =
    (onlyCommas ? undefined : firstByMark.get(COMMA_OR_GROUPING)) ??
    (has(COMMA) ? firstByMark.get(POINT_OR_GROUPING) : undefined);
  if (!doubtful) return undefined;
  const { text, line } = doubtful;
  const readings = `${text.replace(/[.,]/, '')} or ${Number(text.replace(',', '.'))}`;
  const advice = 'Write every number with a decimal point and no thousands separator';
  return { line, doubt: `${quote(text)} could mean ${readings}. ${advice}` };
}
