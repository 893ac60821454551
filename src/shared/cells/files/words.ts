/** What the words of a line are: numbers, colours or neither, and what its commas mean. */
import { COLOUR_LETTERS, COLOUR_NAMES } from '../scene.ts';

const CHINESE_COLOURS = [
  ['红', '紅'],
  ['绿', '綠'],
  ['蓝', '藍'],
  ['黄', '黃'],
];

const COLOURS = new Map(
  COLOUR_NAMES.flatMap((name, colour) => {
    const chinese = CHINESE_COLOURS[colour].flatMap((word) => [word, `${word}色`]);
    return [name, COLOUR_LETTERS[colour], ...chinese].map((word) => [word, colour] as const);
  }),
);

/** The colour that a letter or a word names, in any case, in English or Chinese. */
export function colourNamed(word: string): number | undefined {
  return COLOURS.get(word.toLowerCase());
}

/** For guessing what a line is. Commas always separate here. */
export function wordsOf(text: string): string[] {
  return text.split(/[\s,;]+/).filter((word) => word !== '');
}

export function isNumber(word: string): boolean {
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(word);
}

/** Whether a word is a number, or what programs and spreadsheets print for one that went wrong. */
export function isValue(word: string): boolean {
  return /^(#|[+-]?([.,]?\d|(nan(\(.*\))?|inf|infinity|null|none|undefined|n\/a|∞)$))/i.test(word);
}

/** Whether the first `count` words are numbers, or all of them if there are fewer. */
export function startsWithNumbers(words: string[], count: number): boolean {
  return words.length > 0 && words.slice(0, count).every(isNumber);
}

/**
 * Whether commas separate the values of these rows, and so do not mark decimals. No fraction comes
 * before a colour, so the gap before the first colour settles it. If there is no such gap, commas
 * separate unless something else does. A wrong guess changes the number of values in a row, so the
 * row is refused and not misread.
 */
export function commasSeparate(rows: string[]): boolean {
  for (const row of rows) {
    for (const [, gap, word] of row.matchAll(/[\d.]([\s,;]+)([^\s,;\d]+)/g)) {
      if (colourNamed(word) !== undefined) return gap.includes(',');
    }
  }
  return !rows.some((row) => /\d,?[\s;]+[+-]?\d/.test(row));
}
