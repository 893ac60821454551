/** The lines of a file that are for people: titles above it, and names above its columns. */
import { colourNamed } from '../tokens/colour-words.ts';
import { isNumber, wordsOf } from '../tokens/words.ts';
import { NOTE, namesFault } from './column-names.ts';
import type { Rows } from './rows.ts';

/** A value, or a program's failed attempt at one. */
const VALUE = /^(#|[+-]?([.,]?\d|(nan(\(.*\))?|inf|infinity|null|none|undefined|n\/a|∞)$))/i;

const DECIMAL = /^\(?-?\d+\.\d+\)?$/;
const HEADER_VALUES = 3;

/** Skips the lines above the answers that do not start with a number. */
export function skipAnswerTitles(rows: Rows): void {
  while (!rows.tokens.is('number') && !rows.tokens.is('end')) {
    rows.begin();
    const words = wordsOf(rows.text());
    if (words.every((word) => VALUE.test(word)) || isSpoiltAnswer(words)) return;
    skipRemark(rows);
  }
}

/** Skips the lines above a scene's header. One that starts like a header needs a real one below. */
export function skipSceneTitles(rows: Rows): void {
  while (!rows.tokens.is('end')) {
    rows.begin();
    const words = wordsOf(rows.text());
    // The text has no quotes, so numbers that only quotes separate are one word in it.
    if (rows.tokens.is('number') && (startsWithNumbers(words) || !isNumber(words[0]))) return;
    const couldBeHeader = rows.tokens.is('number') || words.every((word) => VALUE.test(word));
    if (couldBeHeader && !isHeader(numberLinesBelow(rows))) return;
    skipRemark(rows);
  }
}

/**
 * Skips names and prose above a part of a scene. If `columns` are given, the part is rows, and names
 * must agree with them. Otherwise it is a count.
 */
export function skipNames(rows: Rows, columns?: string[]): void {
  const { tokens } = rows;
  while (!tokens.is('number') && !tokens.is('end') && !tokens.continuesLine()) {
    rows.begin();
    const text = rows.text();
    const words = wordsOf(text.replace(NOTE, ''));
    const values = words.filter((word) => VALUE.test(word)).length;
    if (values > 0) {
      const isProse = words.filter(isProseWord).length > values;
      // In "There are 2 queries", the number may be all the count that there is.
      if (!isProse || (!columns && numberLinesBelow(rows).at(0)?.length !== 1)) return;
    }
    const fault = columns ? namesFault(text, columns) : rows.remarkFault(text);
    if (fault) throw rows.refusal(fault);
    rows.skip();
  }
}

function skipRemark(rows: Rows): void {
  const fault = rows.remarkFault(rows.text());
  if (fault) throw rows.refusal(fault);
  rows.skip();
}

function isProseWord(word: string): boolean {
  return /^\p{L}/u.test(word) && !VALUE.test(word) && colourNamed(word) === undefined;
}

function startsWithNumbers(words: string[]): boolean {
  return words.length > 0 && words.slice(0, HEADER_VALUES).every(isNumber);
}

function numberLinesBelow(rows: Rows): string[][] {
  return rows.linesBelow().map(wordsOf).filter(startsWithNumbers);
}

/** Whether lines start with a width and a height, rather than with a count or a cell. */
function isHeader(lines: string[][]): boolean {
  const first = lines.at(0) ?? [];
  if (first.length > 1) return first.slice(0, 2 * HEADER_VALUES).every(isNumber);
  return lines.slice(0, HEADER_VALUES).filter((words) => words.length === 1).length === 3;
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
