const FULL_WIDTH_OFFSET = 0xfee0;

/**
 * Replaces the characters that only look like plain ones, such as full-width digits. Unicode's own
 * NFKC would go too far: it turns 10² into 102.
 */
export function plainCharacters(text: string): string {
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
