/**
 * Whatever is told to a user travels as a message: a code and its values. Any code may make one,
 * compare its code, or send it to another thread. Only the page and the command turn one into
 * words, with `say.ts`. The English catalogue, in `en/`, fixes the codes and their values' types.
 */
import type { english } from './en/catalogue.ts';
import type { Phrase } from './phrase.ts';

export type Catalogue = typeof english;

export type Code = keyof Catalogue;

/** The code of an entry that takes no values, such as a button's label. */
export type Label = { [Key in Code]: Catalogue[Key] extends string ? Key : never }[Code];

export type Values<Key extends Code> = Catalogue[Key] extends (...taken: infer Taken) => string
  ? { [Place in keyof Taken]: Given<Taken[Place]> }
  : [];

type Given<Taken> = Taken extends Phrase
  ? Message
  : Taken extends readonly Phrase[]
    ? readonly Message[]
    : Taken;

export interface Message {
  readonly code: Code;
  readonly values: readonly unknown[];
}

export function message<Key extends Code>(code: Key, ...values: Values<Key>): Message {
  return { code, values };
}

export function isSameMessage(one: Message | undefined, other: Message | undefined): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}
