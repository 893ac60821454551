import { filetypemime } from 'magic-bytes.js';

const HEAD_BYTES = 2 ** 16;

/** Markup whose first element is `svg`. Declarations and comments begin with `<?` or `<!`. */
const SVG_START = /^\s*(?=<)(?:[^<]|<[?!])*<svg[\s>]/;

/** The media type of a file that is an image, by its content. Pasted ones have no telling name. */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  const head = bytes.subarray(0, HEAD_BYTES);
  if (SVG_START.test(new TextDecoder().decode(head))) return 'image/svg+xml';
  // A scene's title may begin like a short signature, such as BM, but text has no zero bytes.
  if (!head.includes(0)) return undefined;
  return filetypemime(head).find((type) => type.startsWith('image/'));
}
