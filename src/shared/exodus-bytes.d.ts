/**
 * The part of `@exodus/bytes/encoding-browser.js` that the page and the worker use. The package's
 * own types would bring in Node's, and a call to Node would then compile in the browser's code.
 */
export function legacyHookDecode(bytes: Uint8Array, fallbackEncoding: string): string;
export function getBOMEncoding(bytes: Uint8Array): 'utf-8' | 'utf-16le' | 'utf-16be' | null;
