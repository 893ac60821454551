/** A block of words is about this many times as wide as it is high, to fill a wide window. */
const BLOCK_ASPECT = 2.2;

/** A text that is shorter than this many line heights stays on one line. */
const SHORTEST_WRAPPED = 5;

/** A word that is longer than this many line heights may be broken, to keep the block in shape. */
const LONGEST_WHOLE_WORD = 9;

/** Spaces, and the marks that no line should begin with. */
const TRAILER = /^[\s\p{Po}\p{Pe}\p{Pf}\p{Pd}]+$/u;

/**
 * Breaks a text into lines. `widthOf` measures in line heights. The browser knows where words end
 * in scripts that have no spaces, and which characters make one sign.
 */
export function wrapWords(text: string, widthOf: (text: string) => number): string[] {
  const idealWidth = Math.max(Math.sqrt(BLOCK_ASPECT * widthOf(text)), SHORTEST_WRAPPED);
  const longest = Math.max(idealWidth, LONGEST_WHOLE_WORD);
  const pieces = splitWords(text).flatMap((word) =>
    widthOf(word) > longest ? split(word, 'grapheme') : [word],
  );
  const mostWidth = Math.max(idealWidth, ...pieces.map((piece) => widthOf(piece.trim())));

  const lines: string[] = [];
  for (const piece of pieces) {
    const last = lines.length - 1;
    if (last >= 0 && widthOf((lines[last] + piece).trim()) <= mostWidth) lines[last] += piece;
    else lines.push(piece);
  }
  return lines.map((line) => line.trim());
}

/** Each word has the marks that open it, and the spaces and marks that follow it. */
function splitWords(text: string): string[] {
  const words: string[] = [];
  for (const segment of split(text, 'word')) {
    const last = words.at(-1);
    const isOpen = last !== undefined && /^\p{P}+$/u.test(last);
    const trails = last !== undefined && TRAILER.test(segment) && !/\s$/.test(last);
    if (isOpen || trails) words[words.length - 1] += segment;
    else words.push(segment);
  }
  return words;
}

function split(text: string, granularity: 'word' | 'grapheme'): string[] {
  const segments = new Intl.Segmenter(undefined, { granularity }).segment(text);
  return Array.from(segments, ({ segment }) => segment);
}
