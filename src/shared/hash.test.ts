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

test('bytes that take several steps have the hash that xxhsum gives them', () => {
  const bytes = Uint8Array.from({ length: 2_500_003 }, (_, at) => at % 251);
  expect(hashBytes(bytes)).toBe(0x3e34ec39);
});
