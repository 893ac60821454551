import { token } from '#ui/kit/index.ts';

/** The words that a game's page shows beside its picture, and so a video has to show on it. */
export interface Caption {
  score: string;
  ending?: {
    title: string;
    detail: string;
    /** Where its middle goes, as a share of the picture's height from the top. */
    down: number;
  };
}

/** Heights of type, as shares of the picture's shorter side. */
const SCORE_SHARE = 0.031;
const TITLE_SHARE = 0.085;
const DETAIL_SHARE = 0.048;
const SMALLEST_TYPE_PX = 13;

/** Type shrinks to keep a line within this share of the picture's width. */
const WIDEST_SHARE = 0.76;
const LINE_SPACING = 1.15;
const PLATE_OPACITY = 0.88;

interface Line {
  text: string;
  share: number;
}

/** The score goes along the top edge, where a game has its margin. */
export function paintCaption(canvas: HTMLCanvasElement, { score, ending }: Caption): void {
  const context = canvas.getContext('2d');
  if (!context) throw new Error('This browser cannot draw on a canvas.');
  context.save();
  context.resetTransform();
  paintPlate(context, [{ text: score, share: SCORE_SHARE }], 0);
  if (ending) {
    const title = { text: ending.title, share: TITLE_SHARE };
    paintPlate(context, [title, { text: ending.detail, share: DETAIL_SHARE }], ending.down);
  }
  context.restore();
}

/** Centred lines on a dark plate, which stays inside the picture. */
function paintPlate(context: CanvasRenderingContext2D, lines: readonly Line[], down: number): void {
  const { width, height } = context.canvas;
  const family = token('font');
  const set = lines.map(({ text, share }) => {
    const wantedPx = Math.max(share * Math.min(width, height), SMALLEST_TYPE_PX);
    context.font = `bold ${wantedPx}px ${family}`;
    const wantedWidth = context.measureText(text).width;
    const scale = Math.min((WIDEST_SHARE * width) / wantedWidth, 1);
    return { text, typePx: scale * wantedPx, widthPx: scale * wantedWidth };
  });
  const { typePx: padPx } = set[set.length - 1];
  const textHeight = LINE_SPACING * set.reduce((sum, { typePx }) => sum + typePx, 0);
  const plateHeight = textHeight + (set.length - 1) * padPx;
  const plateWidth = Math.max(...set.map(({ widthPx }) => widthPx)) + 2 * padPx;
  const top = Math.max(down * height - plateHeight / 2, 0);

  context.globalAlpha = PLATE_OPACITY;
  context.fillStyle = token('stage');
  context.beginPath();
  context.roundRect((width - plateWidth) / 2, top, plateWidth, plateHeight, padPx / 2);
  context.fill();

  context.globalAlpha = 1;
  context.fillStyle = token('text');
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  let y = top + (plateHeight - textHeight) / 2;
  for (const { text, typePx } of set) {
    context.font = `bold ${typePx}px ${family}`;
    context.fillText(text, width / 2, y + (LINE_SPACING * typePx) / 2);
    y += LINE_SPACING * typePx;
  }
}
