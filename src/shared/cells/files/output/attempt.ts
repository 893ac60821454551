/** What a line's terms amount to, if they are answers or attempts at them. */
import { quote } from '#shared/quote.ts';
import type { Pose } from '../../explanation.ts';
import type { Term } from './terms.ts';

/** An answer, or the reason why it cannot be read. */
export type Attempt = Pose | string;

export interface Reading {
  attempts: Attempt[];
  /** The terms that the attempts are made of. The others give the line its shape. */
  used: Set<Term>;
  /** False if the line could as well be a count or a query, as "2 5" could. */
  isClear: boolean;
  /** Four numbers and a colour, as in a scene. */
  isCellRow?: boolean;
}

export const NO_COLOUR = 'the colour is left out';
export const TOO_FEW = 'a value is missing';
export const TOO_MANY = 'it has more values than x, y and a colour';

export function attemptOf(x: Term, y: Term, colour: Term | undefined): Attempt {
  for (const [axis, term] of Object.entries({ x, y })) {
    if (term.kind !== 'value' || !Number.isFinite(term.value)) {
      return `${axis} is ${quote(term.text)}, which is not a finite number`;
    }
  }
  if (!colour) return NO_COLOUR;
  if (colour.text === '\0') return 'the colour is a NUL character, as a char is until it is set';
  if (colour.kind !== 'colour') return `the colour ${quote(colour.text)} is not r, g, b or y`;
  return { x: x.value, y: y.value, colour: colour.value };
}

/** Whether a value is written as a count or an id is. */
export function isWhole({ text }: Term): boolean {
  return /^\d+$/.test(text);
}
