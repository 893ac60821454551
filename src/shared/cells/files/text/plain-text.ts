/** Text beyond ASCII: its encodings, and the characters that only look like plain ones. */

const FULL_WIDTH_OFFSET = 0xff01 - 0x21;

const utf8 = new TextDecoder('utf-8', { fatal: true });

/**
 * Decodes UTF-8, or else GBK, or else Western European text, and replaces look-alikes.
 * Unicode's own NFKC would go too far: it turns 10² into 102.
 */
export function plainText(bytes: Uint8Array): string {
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

/** The position of the next line feed or carriage return, or else `limit`. */
export function lineEnd(bytes: Uint8Array, start: number, limit: number): number {
  let at = start;
  while (at < limit && bytes[at] !== 0x0a && bytes[at] !== 0x0d) at++;
  return at;
}

function decode(bytes: Uint8Array): string {
  try {
    return utf8.decode(bytes);
  } catch {
    try {
      if (!hasWesternSpace(bytes)) return new TextDecoder('gb18030', { fatal: true }).decode(bytes);
    } catch {
      // It is not GBK either.
    }
    return new TextDecoder('latin1').decode(bytes);
  }
}

/** GBK would join a no-break space after a digit and the next letter into one rare character. */
function hasWesternSpace(bytes: Uint8Array): boolean {
  return bytes[0] === 0xa0 || bytes.some((byte, at) => byte === 0xa0 && bytes[at - 1] < 0x40);
}
