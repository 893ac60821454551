import type { Pixels } from '#shared/cells/patterns/picture/inks.ts';
import { token } from '#ui/kit/index.ts';
import { newContext, paintPixels } from './pixel-canvas.ts';
import { wrapWords } from './wrap-words.ts';

const FONT_PX = 100;
const LINE_PX = 125;

/** Room for the accents and tails that reach beyond their lines. */
const MARGIN_PX = 50;

/** Neighbours head in different directions, and the brightest colour comes first. */
const LETTER_COLOURS = ['yellow', 'green', 'red', 'blue'] as const;

/** Each letter in one of the cells' colours, on nothing. Emoji keep their own colours. */
export function drawWords(text: string, direction: CanvasDirection): Pixels {
  const font = `bold ${FONT_PX}px ${token('font')}`;
  const ruler = Object.assign(newContext(), { font, direction });
  const widthPx = (line: string): number => ruler.measureText(line).width;
  const lines = wrapWords(text, (line) => widthPx(line) / LINE_PX);

  const width = Math.max(...lines.map(widthPx)) + 2 * MARGIN_PX;
  const height = lines.length * LINE_PX + 2 * MARGIN_PX;
  return paintPixels({ width, height }, (context) => {
    context.font = font;
    context.direction = direction;
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    let letters = 0;
    lines.forEach((line, row) => {
      // A line is drawn in one piece, so that its letters join, and is coloured by stripes.
      const halfLine = (direction === 'rtl' ? -0.5 : 0.5) * widthPx(line);
      const stripes = context.createLinearGradient(
        width / 2 - halfLine,
        0,
        width / 2 + halfLine,
        0,
      );
      const shareUpTo = (end: number): number =>
        Math.min(widthPx(line.slice(0, end)) / widthPx(line) || 0, 1);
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
