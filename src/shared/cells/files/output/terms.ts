/**
 * One line of output as values, colours, words and symbols, without what a language wraps them in.
 * Every repetition in these patterns is bounded, so that the time stays linear on a long line.
 */
import { COLOUR_LETTERS } from '../../scene.ts';
import { colourNamed } from '../tokens/colour-words.ts';

export interface Term {
  /** `x`, `y` and `colourLabel` are words that name a column. */
  kind: 'value' | 'colour' | 'x' | 'y' | 'colourLabel' | 'word' | 'bracket' | 'symbol';
  text: string;
  /** A value's number, which is NaN for `null` and the like, or a colour's. */
  value: number;
}

// eslint-disable-next-line no-control-regex -- a terminal's commands start with the escape character
const TERMINAL_ESCAPE = /\x1b(?:\[[0-?]{0,40}[@-~]|\(B)/g;

const AWT_COLOUR = /(?:java\.awt\.)?Color\[r=(\d{1,3}),g=(\d{1,3}),b=(\d{1,3})\]/g;
/** Red, green, blue and yellow, in the order of `COLOUR_LETTERS`. */
const AWT_VALUES = ['255,0,0', '0,255,0', '0,0,255', '255,255,0'];
/** Python's `<Colour.RED: 1>`, `np.float64(1.5)`, `Decimal('1.5')` and `b'r'`. */
const WRAPPERS = [
  /<(\w{1,40}\.\w{1,10}): [^<>]{1,20}>/g,
  /\b(?:(?:np|numpy)\.(?:float|int|str)\w{0,3}|Decimal|tensor)\(([^(),]{1,80})\)/g,
  /\bb('\w{1,6}')/g,
];
/** Not a `#` before a number, as in "Case #1", nor one that starts a value, as in "#N/A". */
const COMMENT = /\s#\s\D/;

const NO_NUMBER = String.raw`[+-]?(?:(?:nan(?:\(\w{1,9}\))?|inf(?:inity)?|null|none|nil|undefined)(?![\p{L}\d])|∞|1\.#[a-z]{3,4}\d{0,9})|#[a-z/0]{3,5}[!?]|#N/A`;
const WORD = String.raw`[a-z_](?:[\w\p{sc=Latin}]|(?:\.|::)[a-z]){0,80}|[\p{L}\p{M}]{1,80}`;

/** Digits that run on, as in a date or "1.52.0", stay together, and so are not two numbers. */
function termPattern(decimalMarks: string): RegExp {
  const digits = String.raw`[+-]?\.?\d(?:\d|[${decimalMarks}-]\d|\.?e[+-]?\d){0,1100}(?:\.(?![.\p{L}]))?`;
  const symbol = String.raw`\.{2,80}|[^\s,;'"\x60]`;
  return new RegExp(`(${NO_NUMBER})|(${digits})|(${WORD})|${symbol}`, 'giu');
}

const TERM = termPattern('.');
const TERM_WITH_DECIMAL_COMMAS = termPattern('.,');

const COORDINATE = /^(?:\w+\.|pos(?:ition)?_?|c)?([xy])(?:_?(?:pos|coord))?$/i;
const COLOUR_LABEL = /^(?:colou?r|col|颜色|顏色)$/i;

export function withoutEscapes(text: string): string {
  return text.replace(TERMINAL_ESCAPE, '');
}

export function termsOf(line: string, commasAreDecimal: boolean): Term[] {
  const pattern = commasAreDecimal ? TERM_WITH_DECIMAL_COMMAS : TERM;
  const text = unwrapped(line);
  const terms: Term[] = [];
  // Not `matchAll`, which copies the pattern for every line.
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) terms.push(termOf(match));
  markLabels(terms);
  return terms;
}

function unwrapped(line: string): string {
  const comment = line.search(COMMENT);
  const text = (comment < 0 ? line : line.slice(0, comment))
    .replace(/([xy])[坐座][标標]/gi, '$1')
    .replace(AWT_COLOUR, (_, ...parts: string[]) => {
      const colour = AWT_VALUES.indexOf(parts.slice(0, 3).join());
      return colour < 0 ? 'Color.OTHER' : COLOUR_LETTERS[colour];
    });
  return WRAPPERS.reduce((rest, wrapper) => rest.replace(wrapper, '$1'), text);
}

function termOf([text, noNumber, digits, word]: RegExpMatchArray): Term {
  if (noNumber) return { kind: 'value', text, value: NaN };
  if (digits) {
    // Adding 0 turns "-0" into plain 0.
    const value = Number(digits.replace(',', '.')) + 0;
    const isDate = /\d-/.test(digits);
    return { kind: isDate ? 'symbol' : 'value', text, value };
  }
  if (!word) return { kind: '()[]{}'.includes(text) ? 'bracket' : 'symbol', text, value: NaN };
  const ownName = word.slice(Math.max(word.lastIndexOf('.'), word.lastIndexOf(':')) + 1);
  const colour = colourNamed(ownName);
  if (colour !== undefined) return { kind: 'colour', text, value: colour };
  return { kind: COLOUR_LABEL.test(word) ? 'colourLabel' : 'word', text, value: NaN };
}

/** `y` is a label in "y=2" and "x 1 y 2", and `r` is one in "r=0.5"; elsewhere they are colours. */
function markLabels(terms: Term[]): void {
  for (const [at, term] of terms.entries()) {
    if (term.kind !== 'word' && term.kind !== 'colour') continue;
    const isNamedColour = at >= 2 && terms[at - 2].kind === 'colourLabel';
    if (term.kind === 'colour' && isNamedColour && terms[at - 1].kind === 'symbol') continue;
    const next = terms.at(at + 1);
    const hasSign = next?.text === '=' || next?.text === ':';
    if (hasSign) term.kind = 'word';
    const axis = COORDINATE.exec(term.text)?.[1].toLowerCase();
    const isPaired = [at - 2, at - 1].some((other) => other >= 0 && terms[other].kind === 'x');
    const isBeforeX = [next, terms.at(at + 2)].some((other) => other?.text === 'x');
    if (axis === 'x') term.kind = 'x';
    else if (axis === 'y' && (term.kind === 'word' || isPaired || isBeforeX)) term.kind = 'y';
  }
}
