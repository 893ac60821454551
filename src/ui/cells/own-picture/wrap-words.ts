/** A block of words is about this many times as wide as it is high, to fill a wide window. */
const BLOCK_ASPECT = 2.2;

/** A text that is shorter than this many line heights stays on one line. */
const SHORTEST_WRAPPED = 5;

/** A phrase or a word longer than this many line heights may be broken, to keep the block in shape. */
const LONGEST_UNBROKEN = 9;

/** Spaces, and the marks that no line should begin with. */
const TRAILER = /^[\s\p{Po}\p{Pe}\p{Pf}\p{Pd}]+$/u;

/** A word with an emoji, or that ends in a space, or in a comma or the like and any closing marks. */
const PHRASE_END = /\p{Extended_Pictographic}|\s$|[\p{Terminal_Punctuation}…—]\p{P}*$/u;

/** The ways to cut a text, from the best to the worst. */
const SPLITTERS = [splitPhrases, splitWords, (text: string) => split(text, 'grapheme')];

/**
 * Breaks a text into lines. `widthOf` measures in line heights. The browser knows where words end
 * in scripts that have no spaces, and which characters make one sign.
 */
export function wrapWords(text: string, widthOf: (text: string) => number): string[] {
  const idealWidth = Math.max(Math.sqrt(BLOCK_ASPECT * widthOf(text)), SHORTEST_WRAPPED);
  const longest = Math.max(idealWidth, LONGEST_UNBROKEN);
  const trimmedWidth = (piece: string): number => widthOf(piece.trim());

  /** A piece that is too long is cut in the next way, on lines of its own. */
  function wrap(part: string, [splitter, ...worse]: typeof SPLITTERS): string[] {
    const pieces = splitter(part);
    const whole = pieces.map(trimmedWidth).filter((width) => width <= longest);
    const mostWidth = Math.max(idealWidth, ...whole);
    const lines: string[] = [];
    for (const piece of pieces) {
      const last = lines.length - 1;
      if (last >= 0 && trimmedWidth(lines[last] + piece) <= mostWidth) lines[last] += piece;
      else lines.push(piece);
    }
    return lines.flatMap((line) =>
      trimmedWidth(line) > longest && worse.length > 0 ? wrap(line.trim(), worse) : [line.trim()],
    );
  }
  return wrap(text, SPLITTERS);
}

function splitPhrases(text: string): string[] {
  const phrases = [''];
  for (const word of splitWords(text)) {
    phrases[phrases.length - 1] += word;
    if (PHRASE_END.test(word)) phrases.push('');
  }
  return phrases.filter((phrase) => phrase !== '');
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
