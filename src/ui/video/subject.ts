/** What a world gives to the video export, and the caption that a game draws on each frame. */
import type { Message } from '#messages/message.ts';
import type { Size } from '#shared/geometry/points.ts';
import type { DrawnWorld, RecordedFrame, WorldTypes } from '#shared/protocol.ts';
import { requireContext } from '#ui/kit/browser.ts';
import { token } from '#ui/kit/drawing.ts';

/** What a view tells the video export of its world, as that is at the moment of asking. */
export interface VideoSubject<T extends WorldTypes = WorldTypes> {
  /** The picture's proportions, in any unit. */
  shape: Size;
  ticksPerSecond: number;
  /** A person steers, so nobody does past the furthest tick reached. */
  isPlayedByHand?: boolean;
  /** What the estimate of a video's length depends on, such as "if the match lasts". */
  proviso?: Message;
  /** All of `shape` must be shown, even if `size` has other proportions. */
  createPainter(size: Size): VideoPainter<T>;
}

/** Draws a video's frames on an opaque canvas of its own, which is not on the page. */
export interface VideoPainter<T extends WorldTypes = WorldTypes> {
  canvas: HTMLCanvasElement;
  lens?: T['lens'];
  /** `timeMs` is when the frame is shown, from the start of the video. */
  paint(drawn: DrawnWorld<T>, when: Pick<RecordedFrame, 'tick' | 'glide'>, timeMs: number): void;
}

/** The page shows these words beside a game's picture. A video has to show them on it. */
export interface Caption {
  score: string;
  ending?: {
    title: string;
    detail: string;
    /** Where its middle goes, as a share of the picture's height from the top. */
    down: number;
  };
}

/** Font sizes, as shares of the picture's shorter side. */
const SCORE_SHARE = 0.031;
const TITLE_SHARE = 0.085;
const DETAIL_SHARE = 0.048;
const SMALLEST_FONT_PX = 13;

/** Text shrinks to keep a line within this share of the picture's width. */
const WIDEST_SHARE = 0.76;
const LINE_SPACING = 1.25;
const PLATE_OPACITY = 0.88;

interface Line {
  text: string;
  share: number;
}

/** The score goes along the top edge, where a game has its margin. */
export function paintCaption(canvas: HTMLCanvasElement, { score, ending }: Caption): void {
  const context = requireContext(canvas.getContext('2d'));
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
  const sized = lines.map(({ text, share }) => {
    const wantedPx = Math.max(share * Math.min(width, height), SMALLEST_FONT_PX);
    context.font = `bold ${wantedPx}px ${family}`;
    const wantedWidth = context.measureText(text).width;
    const scale = Math.min((WIDEST_SHARE * width) / wantedWidth, 1);
    return { text, fontPx: scale * wantedPx, widthPx: scale * wantedWidth };
  });
  const { fontPx: padPx } = sized[sized.length - 1];
  const textHeight = LINE_SPACING * sized.reduce((sum, { fontPx }) => sum + fontPx, 0);
  const plateHeight = textHeight + (sized.length - 1) * padPx;
  const plateWidth = Math.max(...sized.map(({ widthPx }) => widthPx)) + 2 * padPx;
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
  for (const { text, fontPx } of sized) {
    context.font = `bold ${fontPx}px ${family}`;
    context.fillText(text, width / 2, y + (LINE_SPACING * fontPx) / 2);
    y += LINE_SPACING * fontPx;
  }
}
