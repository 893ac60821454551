/** Ways to spoil an input: as bytes, as text, and as JSON. */
import type { Random } from '#shared/random.ts';

const NUMBERS = [0, -1, 1, 0.5, 2, 100, 255, 256, 65536, 1e6, 4e6, 1e7, 1e9, 2 ** 31, 2 ** 32 - 1];
const EXTREMES = [2 ** 53, 1e-300, 5e-324, 1e300, -1e300, Infinity, NaN];
const WORDS = [
  ...' |\t|\n|\r\n|\r|,|;|"|#|.|-|+|e|&|=|%|{|}|[|]|:|\\|\0|\x1b[2J'.split('|'),
  ...'r g blue YELLOW 红 绿色 \u3000 \u00a0 \ufeff １ ， 1,000 1.000 0,5 .5 1e999 null'.split(' '),
  'x y radius range colour\n',
  'id time\n',
  '<img src=x>',
];
const JSON_VALUES: unknown[] = [null, true, '', 'x', '__proto__', [], {}, [[]], { constructor: 1 }];

export const encode = (text: string): Uint8Array => new TextEncoder().encode(text);
export const decode = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

function oddNumber(random: Random): number {
  return random.pick(random.chance(0.7) ? NUMBERS : EXTREMES);
}

/** Applies a change once or a few times. */
function repeatedly<Value>(random: Random, value: Value, change: (value: Value) => Value): Value {
  const changed = change(value);
  return random.chance(0.5) ? repeatedly(random, changed, change) : changed;
}

export function mutateBytes(random: Random, original: Uint8Array): Uint8Array {
  return repeatedly(random, original, (input) => {
    const bytes = Buffer.from(input);
    // Counts and sizes are mostly near the start.
    const at = random.below(Math.min(bytes.length, random.chance(0.5) ? 96 : Infinity) + 1);
    const [before, after] = [bytes.subarray(0, at), bytes.subarray(at)];
    const length = 1 + random.below(16);
    const choice = random.below(after.length >= 8 ? 8 : 4);
    if (choice === 0) return Uint8Array.from(before);
    if (choice === 1) return join(before, after.subarray(length));
    if (choice === 2) return join(before, after.subarray(0, length), after);
    if (choice === 3) return join(before, Uint8Array.of(random.below(256)), after);
    if (choice === 4) after[0] ^= 1 << random.below(8);
    if (choice === 5) after[0] = random.below(256);
    if (choice === 6) after.writeUInt32LE(oddNumber(random) >>> 0);
    if (choice === 7) after.writeDoubleLE(oddNumber(random));
    return Uint8Array.from(bytes);
  });
}

function join(...parts: Uint8Array[]): Uint8Array {
  return Uint8Array.from(Buffer.concat(parts));
}

export function mutateText(random: Random, original: string): string {
  return repeatedly(random, original, (text) => {
    const pieces = text.split(/([\w.]+)/);
    const at = random.below(pieces.length);
    const word = random.chance(0.5) ? random.pick(WORDS) : String(oddNumber(random));
    const choice = random.below(20);
    if (choice === 0) return text.replaceAll(random.pick([' ', '\n', '.']), word);
    // Long runs of one thing find readers that take quadratic time.
    if (choice === 1) pieces[at] += word.repeat(random.chance(0.05) ? 50_000 : 50);
    else if (choice < 5) pieces[at] = '';
    else if (choice < 8) pieces[at] = random.pick(pieces);
    else if (choice < 13) pieces[at] += word;
    else pieces[at] = word;
    return pieces.join('');
  });
}

/** Text as a file: spoilt as text, and now and then in another encoding or as bytes too. */
export function mutateTextFile(random: Random, text: string): Uint8Array {
  const spoilt = mutateText(random, text);
  const bytes = random.chance(0.1) ? Buffer.from(`\ufeff${spoilt}`, 'utf16le') : encode(spoilt);
  return random.chance(0.2) ? mutateBytes(random, bytes) : bytes;
}

/** A copy of JSON data with one value replaced, repeated or removed. */
export function mutateJson(random: Random, value: unknown): unknown {
  if (typeof value === 'object' && value !== null && random.chance(0.95)) {
    const entries: [string, unknown][] = Object.entries(value);
    if (entries.length > 0) {
      const at = random.below(entries.length);
      const [key, child] = entries[at];
      const choice = random.below(20);
      if (choice === 0) entries.splice(at, 1);
      else if (choice === 1) entries.push([`${key}2`, child]);
      else entries[at] = [key, mutateJson(random, child)];
    }
    return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
  }
  if (typeof value === 'number' && random.chance(0.8)) return oddNumber(random);
  return random.pick(JSON_VALUES);
}
