import { quote } from '#shared/quote.ts';
import { COMMA, COMMA_OR_GROUPING, POINT, POINT_OR_GROUPING } from '../tokens/marks.ts';
import type { MarkedNumber } from '../tokens/tokens.ts';

/**
 * A number such as 1,234 that the rest of its file does not show to be a fraction. `expectsCommas`
 * says that something other than the data shows commas to be decimal marks.
 */
export function doubtfulNumber(
  firstByMark: ReadonlyMap<number, MarkedNumber>,
  expectsCommas: boolean,
): { line: number; doubt: string } | undefined {
  const has = (mark: number): boolean => firstByMark.has(mark);
  const onlyCommas = (has(COMMA) || expectsCommas) && !has(POINT) && !has(POINT_OR_GROUPING);
  const doubtful =
    (onlyCommas ? undefined : firstByMark.get(COMMA_OR_GROUPING)) ??
    (has(COMMA) ? firstByMark.get(POINT_OR_GROUPING) : undefined);
  if (!doubtful) return undefined;
  const { text, line } = doubtful;
  const readings = `${text.replace(/[.,]/, '')} or ${Number(text.replace(',', '.'))}`;
  const advice = 'Write every number with a decimal point and no thousands separator';
  return { line, doubt: `${quote(text)} could mean ${readings}. ${advice}` };
}
