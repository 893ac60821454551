import type { Pixels } from '#shared/cells/patterns/picture/inks.ts';
import { token } from '#ui/kit/drawing.ts';
import { newContext } from '../render/bitmap.ts';
import { paintPixels } from './decode-image.ts';

const FONT_PX = 100;
const LINE_PX = 125;

/** Room for the accents and tails that reach beyond their lines. */
const MARGIN_PX = 50;

/** Neighbours head in different directions, and the brightest colour comes first. */
const LETTER_COLOURS = ['yellow', 'green', 'red', 'blue'] as const;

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

/** Each letter in one of the cells' colours, on a transparent ground. Emoji keep their own colours. */
export function drawWords(text: string, direction: CanvasDirection): Pixels {
  const ruler = newContext();
  ruler.font = `bold ${FONT_PX}px ${token('font')}`;
  ruler.direction = direction;
  const widthPx = (line: string): number => ruler.measureText(line).width;
  const lines = wrapWords(text, (line) => widthPx(line) / LINE_PX);

  const width = Math.max(...lines.map(widthPx)) + 2 * MARGIN_PX;
  const height = lines.length * LINE_PX + 2 * MARGIN_PX;
  return paintPixels({ width, height }, (context) => {
    context.font = ruler.font;
    context.direction = direction;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    let letters = 0;
    lines.forEach((line, row) => {
      // A line is drawn in one piece, so that its letters join, and is coloured by stripes.
      const halfLine = (direction === 'rtl' ? -0.5 : 0.5) * widthPx(line);
      const [start, end] = [width / 2 - halfLine, width / 2 + halfLine];
      const stripes = context.createLinearGradient(start, 0, end, 0);
      const shareUpTo = (length: number): number =>
        Math.min(widthPx(line.slice(0, length)) / widthPx(line) || 0, 1);
      for (const { segment, index } of new Intl.Segmenter().segment(line)) {
        if (segment === ' ') continue;
        const colour = token(LETTER_COLOURS[letters++ % LETTER_COLOURS.length]);
        stripes.addColorStop(shareUpTo(index), colour);
        stripes.addColorStop(shareUpTo(index + segment.length), colour);
      }
      context.fillStyle = stripes;
      context.fillText(line, width / 2, MARGIN_PX + (row + 0.5) * LINE_PX);
    });
  });
}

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
