import { expect, test } from 'vitest';
import { hashBytes } from './hash.ts';

test.each([
  ['', 0x02cc5d05],
  ['a', 0x550d7456],
  ['abc', 0x32d153ff],
  ['Nobody inspects the spammish repetition', 0xe2293b2f],
])('%j has its known XXH32, at any alignment', (text, hash) => {
  expect(hashBytes(new TextEncoder().encode(text))).toBe(hash);
  expect(hashBytes(new TextEncoder().encode(`.${text}`).subarray(1))).toBe(hash);
});
