// In a browser this entry point uses the built-in decoders, and so adds no tables to the page.
import { legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

/**
 * The text of a user's file or of a program's output. A byte-order mark decides the encoding, and
 * without one it is `encoding`. Bytes that cannot be read become U+FFFD.
 */
export function decodeText(bytes: Uint8Array, encoding = 'utf-8'): string {
  return legacyHookDecode(bytes, encoding);
}
