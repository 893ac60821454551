/** Turns messages into words, in the language that the page, the command or the library chose. */
import type { Catalogue, Code, Message, Values } from './message.ts';

/** A worker chooses none, so its errors' `message` is only their code. */
let catalogue: Partial<Catalogue> = {};

export function useCatalogue(chosen: Catalogue): void {
  catalogue = chosen;
}

export function say<Key extends Code>(code: Key, ...values: Values<Key>): string {
  return sayMessage({ code, values });
}

export function sayMessage(made: Message): string {
  return sayFrom(catalogue, made);
}

export function sayFrom(source: Partial<Catalogue>, { code, values }: Message): string {
  const entry = source[code] ?? code;
  if (typeof entry === 'string') return entry;
  const sayNested = (value: unknown): unknown => {
    if (Array.isArray(value)) return value.map(sayNested);
    return isMessage(value) ? sayFrom(source, value) : value;
  };
  return String(Reflect.apply(entry, undefined, values.map(sayNested)));
}

/** A stored message stops being one when its code leaves the catalogue. */
export function isMessage(value: unknown): value is Message {
  if (typeof value !== 'object' || value === null || !('code' in value && 'values' in value))
    return false;
  return Object.hasOwn(catalogue, String(value.code)) && Array.isArray(value.values);
}
