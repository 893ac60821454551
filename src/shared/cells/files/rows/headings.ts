/** The lines of a file that are for people: titles above it, and names above its columns. */
import { colourNamed } from '../tokens/colour-words.ts';
import { NOTE, namesFault, remarkFault } from './column-names.ts';
import type { Rows } from './rows.ts';

/** A value, or a program's failed attempt at one. */
const VALUE = /^(#|[+-]?([.,]?\d|(nan(\(.*\))?|inf|infinity|null|none|undefined|n\/a|∞)$))/i;

const DECIMAL = /^\(?-?\d+\.\d+\)?$/;

export function wordsOf(text: string): string[] {
  return text.split(/[\s,;]+/).filter((word) => word !== '');
}

/** Skips the lines above the data that do not start with a number. */
export function skipTitles(rows: Rows, kind: 'scene' | 'answers'): void {
  const { tokens } = rows;
  while (!tokens.is('number') && !tokens.is('end')) {
    rows.begin();
    const text = rows.text();
    const words = wordsOf(text);
    if (words.every((word) => VALUE.test(word))) return;
    if (kind === 'answers' && isSpoiltAnswer(words)) return;
    const fault = remarkFault(text);
    if (fault) throw rows.refusal(fault);
    rows.skip();
  }
}

/**
 * Whether a line is a bad answer, like "NaN 2 r", "x=1 y=2 r" or "Cell 0: 1.5 2.0 r", and not "Lab
 * 3 B".
 */
function isSpoiltAnswer(words: string[]): boolean {
  if (words.length < 3 || colourNamed(words[words.length - 1]) === undefined) return false;
  const [x, y] = words.slice(-3);
  if (VALUE.test(words[0]) || /^x[=:]/i.test(x) || [x, y].every((word) => DECIMAL.test(word)))
    return true;
  return !/\p{L}/u.test(words[0] + x) && VALUE.test(y);
}

/** Skips lines that hold only names. If `columns` are given, the names must agree with them. */
export function skipNames(rows: Rows, columns?: string[]): void {
  const { tokens } = rows;
  while (!tokens.is('number') && !tokens.is('end') && !tokens.continuesLine()) {
    rows.begin();
    const text = rows.text();
    if (wordsOf(text.replace(NOTE, '')).some((word) => VALUE.test(word))) return;
    const fault = columns ? namesFault(text, columns) : remarkFault(text);
    if (fault) throw rows.refusal(fault);
    rows.skip();
  }
}
