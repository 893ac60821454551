import type { Pixels } from '#shared/cells/patterns/picture/inks.ts';
import { token } from '#ui/kit/index.ts';
import { newContext, paintPixels } from './pixel-canvas.ts';
import { wrapWords } from './wrap-words.ts';

const FONT_PX = 100;
const LINE_PX = 125;

/** Room for the accents and tails that reach beyond their lines. */
const MARGIN_PX = 50;

/** In white, which takes all four colours, on nothing. Emoji keep their own colours. */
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
    context.fillStyle = 'white';
    context.textAlign = 'center';
    context.textBaseline = 'middle';
    lines.forEach((line, row) => {
      context.fillText(line, width / 2, MARGIN_PX + (row + 0.5) * LINE_PX);
    });
  });
}
