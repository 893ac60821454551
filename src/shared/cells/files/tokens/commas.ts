import { lineEnd } from '../text/lines.ts';
import { plainText } from '../text/plain-text.ts';
import { colourNamed } from './colour-words.ts';
import { isNumber, wordsOf } from './words.ts';

const SNIFFED_BYTES = 2 ** 16;

/**
 * Whether commas outside quotes separate values. No fraction comes before a colour, so the
 * separator before the first colour settles it. A wrong guess cannot misread a file: it changes
 * the number of values in a row, which is refused. With `hasNumberedTitles`, a line such as
 * "3 red, 2 blue" is a title, and has no say.
 */
export function commasSeparate(start: Uint8Array, hasNumberedTitles: boolean): boolean {
  let isAmongTitles = hasNumberedTitles;
  let hasOtherSeparator = false;
  const sample = start.subarray(0, SNIFFED_BYTES);
  for (let at = 0, end = 0; at < sample.length; at = end + 1) {
    end = lineEnd(sample, at);
    const row = plainText(sample.subarray(at, end)).replace(/#.*|"/g, '');
    if (!/^[\s,;]*[+-]?[.,]?\d/.test(row)) continue;
    isAmongTitles &&= !wordsOf(row.replaceAll('\x1a', '')).slice(0, 3).every(isNumber);
    if (isAmongTitles) continue;
    for (const [, separator, word] of row.matchAll(/([\s,;]+)([^\s,;]*)/g)) {
      if (colourNamed(word) !== undefined) return separator.includes(',');
    }
    hasOtherSeparator ||= /\d[\s;]+[+-]?\d/.test(row);
  }
  return !hasOtherSeparator;
}
