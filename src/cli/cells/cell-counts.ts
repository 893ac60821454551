import { InvalidArgumentError } from 'commander';
import { MAX_CELLS } from '#shared/limits.ts';
import { quote } from '#shared/quote.ts';
import { wholeNumber } from '../conventions/options.ts';
import { printNote } from '../conventions/print.ts';

const MOST_COUNTS = 12;

/** A list that could as well be one number with a thousands separator, such as `2,500`. */
const AMBIGUOUS = /^\d\d?,\d{3}$/;

/** Parses `200,2000`, and adds it to the counts of an earlier flag: ascending, and each once. */
export function parseCellCounts(text: string, earlier: readonly number[] = []): number[] {
  const given = text.split(',').map((item, at) => parseCount(item.trim(), at + 1));
  const counts = [...new Set([...earlier, ...given])].sort((a, b) => a - b);
  if (counts.length > MOST_COUNTS) {
    throw new InvalidArgumentError(
      `Expected at most ${MOST_COUNTS} numbers, not ${counts.length}.`,
    );
  }
  if (AMBIGUOUS.test(text)) {
    printNote(`${text} is read as two numbers. For one, write ${text.replace(',', '')}`);
  }
  return counts;
}

function parseCount(item: string, place: number): number {
  if (item === '') {
    throw new InvalidArgumentError(`Item ${place} is empty. Expected a list such as 200,2000.`);
  }
  if (place > 1 && /^0\d\d$/.test(item)) {
    throw new InvalidArgumentError('Commas separate the numbers, so write 2000 and not 2,000.');
  }
  try {
    return wholeNumber(1, MAX_CELLS)(item);
  } catch (error) {
    if (!(error instanceof InvalidArgumentError)) throw error;
    throw new InvalidArgumentError(`Item ${place} is ${quote(item)}. ${error.message}`);
  }
}
