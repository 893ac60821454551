/**
 * Finds the answers on one line of a program's output. An answer is two numbers side by side, or
 * named x and y, and then a colour, whatever brackets and labels surround them. A line that could
 * be read in two ways is not read at all, so that its author gets a message and not a wrong grade.
 */
import { message, type Message } from '#messages/message.ts';
import { quote } from '#shared/quote.ts';
import type { Pose } from '../explanation.ts';
import { COLOUR_LETTERS } from '../scene.ts';
import { UNDECODED } from './text.ts';
import { colourNamed, commasSeparate, isNumber, isValue, wordsOf } from './words.ts';

export type AnswerLine =
  /** A bare line has no labels and no brackets. */
  | { kind: 'answers'; isBare: boolean; answers: Pose[] }
  /** It is meant as an answer, but cannot be read as one. */
  | { kind: 'spoilt'; isBare: boolean }
  /** Four numbers and a colour: the program has printed its scene back. */
  | { kind: 'cell' }
  /** It has two numbers, but too little else of an answer. */
  | { kind: 'numbers' }
  | { kind: 'log' };

/**
 * A line is cut into terms, and each term's kind is one letter, so that a pattern can match them:
 * `Cell 3: x=1.5 y=2 r` is `wn:x:ny:nc`.
 *
 *   n  a number      x  the name x                 w  any other word
 *   c  a colour      y  the name y, or yellow      :  a bracket or any other symbol
 */
interface Term {
  kind: 'n' | 'c' | 'x' | 'y' | 'w' | ':';
  /** Of a number or a colour. */
  value: number;
}

const SIDE_BY_SIDE = '(?<!n)nn[^ncy]*';
/** Only named numbers may have other numbers, such as a radius, between them and their colour. */
const NAMED = '(?:x[:w]*n[:w]*y[:w]*n|y[:w]*n[:w]*x[:w]*n(?![:w]*y[:w]*n))(?!n)[^cy]*';
const ANSWER = new RegExp(`(?:${SIDE_BY_SIDE}|${NAMED})[cy]`, 'g');
/** Whatever could be a position. Each must be part of an answer. */
const POSITION = /nn|x[:w]*(?=n)/g;

// A term's length is bounded, so that the time stays linear on a long line.
const NUMBER = String.raw`[+-]?\.?\d(?:\d|[.-]\d|\.?e[+-]?\d){0,1100}(?:\.(?![.a-z]))?`;
const WORD = String.raw`[a-z_](?:\w|\.\w|::\w){0,80}`;
// The last dot or dash of a prompt such as "Loading..." is no part of the number after it.
const SYMBOL = String.raw`\.{2,80}|-{2,80}|[^\s,;'"|、]`;
const TERM = new RegExp(`(${NUMBER})|(${WORD})("?\\s?[=:])?|${SYMBOL}`, 'gi');

const DECIMAL_COMMA = /(?<!\d[.,]?)(\d+),(\d+)(?![.,]?\d)/g;
/** `x`, `pos.x`, `pos_x` or `posX`. */
const AXIS = /(?:^|[._]|[a-z](?=[XY]))([xyXY])$/;
/** As NumPy prints a value: `np.float64(1.5)`. */
const WRAPPED = /\b[a-z]{1,9}\.\w{1,9}\(([^(),]{1,80})\)/g;
const AWT_COLOUR = /Color\[r=(\d+),g=(\d+),b=(\d+)\]/g;
/** In the order of `COLOUR_LETTERS`. */
const AWT_VALUES = ['255,0,0', '0,255,0', '0,0,255', '255,255,0'];
/** Not a `#` before a number, as in "Case #1". */
const COMMENT = /\s#\s\D.*/;

export function readAnswerLine(text: string): AnswerLine {
  const words = wordsOf(text);
  // This spares most of a long log the cost of being cut into terms.
  if (!/\d/.test(text) && !words.some(isValue)) return { kind: 'log' };
  const terms = termsOf(text);
  const kinds = terms.map(({ kind }) => kind).join('');
  const answers = answersIn(terms, kinds);
  if (answers) return { kind: 'answers', isBare: kinds.length === 3 * answers.length, answers };
  if (/nnnn[cy]/.test(kinds)) return { kind: 'cell' };
  if (isSpoiltBare(words)) return { kind: 'spoilt', isBare: true };

  const numbers = terms.filter(({ kind }) => kind === 'n');
  if (numbers.length < 2) return { kind: 'log' };
  // "3 red, 1 blue" is a count.
  const hasFraction = numbers.some(({ value }) => !Number.isInteger(value));
  return hasFraction && /[cy]/.test(kinds)
    ? { kind: 'spoilt', isBare: false }
    : { kind: 'numbers' };
}

function termsOf(line: string): Term[] {
  const plain = line
    .replace(COMMENT, '')
    .replace(WRAPPED, '$1')
    .replace(AWT_COLOUR, (_, r: string, g: string, b: string) => {
      return COLOUR_LETTERS[AWT_VALUES.indexOf([r, g, b].join())] ?? '?';
    });
  const text = commasSeparate([plain]) ? plain : plain.replace(DECIMAL_COMMA, '$1.$2');
  return Array.from(text.matchAll(TERM), termOf);
}

function termOf([text, number, word, sign]: RegExpMatchArray): Term {
  // Digits that run on, as in a date, are a word. Adding 0 turns "-0" into plain 0.
  if (number) return { kind: isNumber(number) ? 'n' : 'w', value: Number(number) + 0 };
  if (word && isValue(word)) return { kind: 'n', value: NaN };
  const name = word ? word.replace(/.*[.:]/, '') : text;
  const value = colourNamed(name) ?? NaN;
  const axis = AXIS.exec(name)?.[1].toLowerCase();
  if (axis === 'x' || axis === 'y') return { kind: axis, value };
  // In `r=0.5`, r is a radius.
  const isColour = !Number.isNaN(value) && !(sign && name.length === 1);
  return { kind: isColour ? 'c' : word ? 'w' : ':', value };
}

/** A line's answers, if it has any and there is no other way to read it. */
function answersIn(terms: Term[], kinds: string): Pose[] | undefined {
  const matches = [...kinds.matchAll(ANSWER)];
  if (matches.length !== kinds.match(POSITION)?.length) return undefined;
  // A prompt may name colours, but after an answer a second colour could be the one that is meant.
  if (/[cy]/.test(kinds.slice(matches[0].index).replace(ANSWER, ''))) return undefined;

  const answers = matches.map(({ 0: match, index }) => {
    const parts = terms.slice(index, index + match.length);
    const [first, second] = parts.filter(({ kind }) => kind === 'n');
    const [x, y] = match.startsWith('y') ? [second, first] : [first, second];
    return { x: x.value, y: y.value, colour: parts[parts.length - 1].value };
  });
  return answers.every((pose) => Object.values(pose).every(Number.isFinite)) ? answers : undefined;
}

/** As `NaN 2 r`, `0 1.5 2.5 r`, `1.5 2.5` and `1.5 2.5 purple` are, but not `3 red` or `10 8`. */
function isSpoiltBare(words: string[]): boolean {
  if (words.length < 2 || words.length > 4) return false;
  const last = words[words.length - 1];
  const endsInColour = last === '\0' || (last.length === 1 && colourNamed(last) !== undefined);
  if (endsInColour) return isValue(words[0]) || !/[\p{L}\ufffd]/u.test(words[0]);
  return words.length < 4 && words.slice(0, 2).every((word) => /^-?\d+\.\d+$/.test(word));
}

/** Why a spoilt line cannot be read. */
export function spoiltCause(text: string): Message {
  if (text.includes(UNDECODED)) return message('spoilt.notUtf8');
  const words = wordsOf(text);
  if (!isSpoiltBare(words)) return message('spoilt.form');
  const [x, y, colour] = words;
  if (words.length > 3) return message('spoilt.tooMany');
  if (words.length < 3) return message(isNumber(y) ? 'spoilt.noColour' : 'spoilt.tooFew');
  for (const [axis, word] of Object.entries({ x, y })) {
    if (!Number.isFinite(Number(word))) return message('spoilt.number', axis, quote(word));
  }
  return colour === '\0' ? message('spoilt.nul') : message('spoilt.colour', quote(colour));
}
