import { decode } from './encodings.ts';

const FULL_WIDTH_OFFSET = 0xff01 - 0x21;

/**
 * Decodes bytes, and replaces the characters that only look like plain ones.
 * Unicode's own NFKC would go too far: it turns 10² into 102.
 */
export function plainText(bytes: Uint8Array): string {
  // A decoder refuses shared memory, which a caller's bytes may lie in.
  const text = decode(bytes.slice());
  if (!/[\u0080-\uffff]/.test(text)) return text;
  return text
    .replace(/[\uff01-\uff5e]/g, (wide) =>
      String.fromCharCode(wide.charCodeAt(0) - FULL_WIDTH_OFFSET),
    )
    .replace(/[\u00a0\u1680\u2000-\u200a\u202f\u205f\u3000]/g, ' ')
    .replace(/[\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g, '')
    .replace(/[\u0085\u2028\u2029]/g, '\n')
    .replace(/[\u201c\u201d]/g, '"')
    .replace(/\u2212/g, '-');
}
