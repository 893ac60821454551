import { filetypemime } from 'magic-bytes.js';

export const SVG_TYPE = 'image/svg+xml';

const HEAD_BYTES = 2 ** 16;
/** Comments and entities may hold a whole licence, or an image. */
const LONGEST_PROLOG_BYTES = 2 ** 23;

const BYTE_ORDER_MARKS = new Map([
  ['\xff\xfe', 'utf-16le'],
  ['\xfe\xff', 'utf-16be'],
]);

/** One of the things that may stand before the first element of an XML file. */
const PROLOG_PART = new RegExp(
  [
    /\s+/,
    /<\?.*?\?>/,
    /<!--.*?-->/,
    // A declaration, whose strings may hold markup. A doctype's own declarations are in brackets.
    /<!(?!--)[^"'>[]*(?:(?:"[^"]*"|'[^']*')[^"'>[]*)*[>[]/,
    /]\s*>/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'gsy',
);

/** The media type of a file that is an image, by its content. Pasted ones have no telling name. */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  if (isSvg(bytes)) return SVG_TYPE;
  const head = bytes.subarray(0, HEAD_BYTES);
  // A scene's title may begin like a short signature, such as BM, but text has no zero bytes.
  if (!head.includes(0)) return undefined;
  return filetypemime(head).find((type) => type.startsWith('image/'));
}

/** The text of an XML file, which is in UTF-16, in the encoding that it declares, or in UTF-8. */
export function decodeXml(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 100));
  const marked = BYTE_ORDER_MARKS.get(start.slice(0, 2));
  const declared = /^<\?xml[^>]*encoding=["'](?!utf)([\w-]+)/i.exec(start);
  try {
    return new TextDecoder(marked ?? declared?.[1]).decode(bytes);
  } catch {
    // An encoding that the browser does not know can spoil only the words, and not the shapes.
    return new TextDecoder().decode(bytes);
  }
}

/** Markup whose first element is `svg`. */
function isSvg(bytes: Uint8Array): boolean {
  if (!/^\s*</.test(decodeXml(bytes.subarray(0, HEAD_BYTES)))) return false;
  const text = decodeXml(bytes.subarray(0, LONGEST_PROLOG_BYTES));
  return /^<([\w.-]+:)?svg[\s/>]/i.test(text.replace(PROLOG_PART, ''));
}
