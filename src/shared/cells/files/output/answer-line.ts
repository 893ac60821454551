/** Whether one line could hold answers, and its shape: what is left of it without them. */
import type { Attempt, Reading } from './attempt.ts';
import { readByLabel } from './read-by-label.ts';
import { UNIT, readByPlace } from './read-by-place.ts';
import { termsOf, type Term } from './terms.ts';

export interface AnswerLine {
  /** The same for all lines that one print statement makes: its words and symbols, once each. */
  shape: string;
  attempts: Attempt[];
  /** False if the line could as well be a count or a query. */
  isClear: boolean;
}

/** The shape of a line with nothing but answers on it. */
export const BARE = '';
/** The shape of a scene's row, whatever its label. No line's own words are in capitals. */
export const CELL_ROW = 'CELL';

/** Spares most of a long log the cost of being cut into terms. */
const MAY_HOLD_A_VALUE = /[\d∞#]|nan|inf|null|none|nil|undefined/i;
const TRACE = /debug|\bdbg\b|\btrace\b|\bmov(?:ed|es|ing)\b|调试|調試|移动到/i;
const ONE_GROUPED_NUMBER = /^\d{1,3}(?:[, ]\d{3}){1,6}$/;
const MAX_SHAPE_PARTS = 32;
const SAMPLED_CHARACTERS = 1000;

/** `isWhole` is false if `text` is only the start of a very long line. */
export function readAnswerLine(text: string, isWhole = true): AnswerLine | undefined {
  if (!isWhole) {
    const start = readAnswerLine(text.slice(0, SAMPLED_CHARACTERS));
    return start && { ...start, attempts: ['the line is too long to read in this form'] };
  }
  if (!MAY_HOLD_A_VALUE.test(text) || TRACE.test(text) || ONE_GROUPED_NUMBER.test(text))
    return undefined;
  const line = readEitherCommas(text);
  if (hasAnswer(line) || line?.shape === BARE || !isGarbledAnswer(text)) return line;
  return { shape: BARE, attempts: ['it is not two numbers and a colour'], isClear: true };
}

/** As "1.5 2.5 Cell@1b6d", "1.5 2.5 (255, 0, 0)" and "1.5 oops r" are, whatever their symbols. */
function isGarbledAnswer(text: string): boolean {
  const fields = /^-?\d+\.\d+ (\S+) (\S+|\([\d, ]+\))$/.exec(text);
  if (!fields) return false;
  const [, second, third] = fields;
  if (/^-?\d+\.\d+$/.test(second)) return !UNIT.test(third);
  return [second, third].some((field) => /^[rgby]$/.test(field));
}

function readEitherCommas(text: string): AnswerLine | undefined {
  const mayHaveDecimalCommas = /\d,\d/.test(text) && !/\d\.\d|,\d{1,30},\d/.test(text);
  const line = readWithCommas(text, mayHaveDecimalCommas);
  if (!mayHaveDecimalCommas || hasAnswer(line)) return line;
  const separated = readWithCommas(text, false);
  return hasAnswer(separated) ? separated : line;
}

export function hasAnswer(line: AnswerLine | undefined): boolean {
  return line?.attempts.some((attempt) => typeof attempt !== 'string') ?? false;
}

function readWithCommas(text: string, commasAreDecimal: boolean): AnswerLine | undefined {
  const terms = termsOf(text, commasAreDecimal);
  const reading = readByLabel(terms) ?? readByPlace(terms);
  if (!reading) return undefined;
  return { shape: shapeOf(terms, reading), attempts: reading.attempts, isClear: reading.isClear };
}

function shapeOf(terms: Term[], { used, isCellRow }: Reading): string {
  if (isCellRow) return CELL_ROW;
  const parts = new Set<string>();
  for (const term of terms) {
    if (parts.size === MAX_SHAPE_PARTS) break;
    if (!used.has(term) && term.kind !== 'colourLabel') parts.add(shapePart(term));
  }
  return [...parts].sort().join(' ');
}

function shapePart({ kind, text }: Term): string {
  if (kind === 'bracket') return '(';
  if (kind === 'x' || kind === 'y') return 'x';
  if (kind === 'colour') return 'colour';
  if (kind === 'value' || /^\W?\d/.test(text)) return '0';
  // An emoji may change with the colour, and "1 tick" becomes "2 ticks".
  if (/\p{So}/u.test(text)) return '*';
  return text.toLowerCase().replace(/\d.*|(?<=...)s$/, '');
}
