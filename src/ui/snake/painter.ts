/** Draws a game, on the page or in a video. */
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import type { Coords } from '#shared/geometry/points.ts';
import type { DrawnWorld } from '#shared/protocol.ts';
import { DIRECTIONS, OFFSETS, type SnakeReadouts, type SnakeTypes } from '#shared/snake/types.ts';
import { requireContext } from '#ui/kit/browser.ts';
import { element } from '#ui/kit/dom.ts';
import { token } from '#ui/kit/drawing.ts';
import { paintCaption, type Caption, type VideoSubject } from '#ui/video/subject.ts';
import { APPLE, BURST, DAZED_HEAD, HEAD, type Sprite } from './sprites.ts';

/** Lengths and points are in squares, from the board's top left corner. */
const BODY_INSET = 0.11;
const SCALE_WIDTH = 0.3;
const MARGIN = 0.75;

/** The body shades from head to tail in at most this many strokes, however long it is. */
const SHADES = 48;
const MIN_SQUARE_PX_FOR_DETAIL = 8;

const [STAGE, FIELD, CHEQUER] = [token('stage'), token('field'), token('surface')];
const [WALL, RED] = [token('line-strong'), token('red')];
const BODY_SHADES = shades(token('green'), token('blue'));
const WINNER_SHADES = shades(token('yellow'), token('green'));
const INKS: Partial<Record<string, string>> = {
  r: RED,
  g: token('green'),
  y: token('yellow'),
  w: token('text'),
  k: STAGE,
};

/** A context on which one unit is one square. */
interface Pen {
  context: CanvasRenderingContext2D;
  squarePx: number;
}

/** `progress` is how far, from 0 to 1, the snake has come through its latest step. */
export function paintGame(
  canvas: HTMLCanvasElement,
  { readouts: game, body: bytes }: DrawnWorld<SnakeTypes>,
  progress: number,
): void {
  const body = new Uint16Array(bytes.buffer, bytes.byteOffset, game.length);
  const crashed = game.outcome === 'hit-wall' || game.outcome === 'hit-body';
  const spine = spineOf(game, body, crashed ? 1 : progress);
  const [head] = spine;

  const pen = fit(canvas, game);
  paintBoard(pen, game);
  if (game.food !== null) paintFood(pen, centreOf(game.food, game.width));
  // An apple that is being eaten stays until the head has covered it.
  const isEating = !crashed && game.vacated === null && progress < 1;
  if (isEating) paintSprite(pen, APPLE, centreOf(body[0], game.width));
  paintBody(pen, spine, game.outcome === 'won' ? WINNER_SHADES : BODY_SHADES);
  paintScales(pen, body, game.width);
  paintSprite(pen, crashed ? DAZED_HEAD : HEAD, head, DIRECTIONS.indexOf(game.heading) - 1);
  if (crashed) {
    const { x, y } = OFFSETS[game.heading];
    const reach = game.outcome === 'hit-wall' ? MARGIN : 1;
    paintSprite(pen, BURST, { x: head.x + reach * x, y: head.y + reach * y });
  }
}

/** Clears the canvas, and makes the board as large on it as whole pixels allow. */
function fit(canvas: HTMLCanvasElement, { width, height }: SnakeReadouts): Pen {
  const context = requireContext(canvas.getContext('2d'));
  const margins = 2 * MARGIN;
  const fitPx = Math.min(canvas.width / (width + margins), canvas.height / (height + margins));
  const squarePx = fitPx < 1 ? fitPx : Math.floor(fitPx);
  const leftPx = Math.round((canvas.width - width * squarePx) / 2);
  const topPx = Math.round((canvas.height - height * squarePx) / 2);
  context.resetTransform();
  context.fillStyle = STAGE;
  context.fillRect(0, 0, canvas.width, canvas.height);
  context.setTransform(squarePx, 0, 0, squarePx, leftPx, topPx);
  return { context, squarePx };
}

function paintBoard({ context, squarePx }: Pen, { width, height, outcome }: SnakeReadouts): void {
  const wall = Math.min(3 / squarePx, MARGIN);
  context.fillStyle = outcome === 'hit-wall' ? RED : WALL;
  context.fillRect(-wall, -wall, width + 2 * wall, height + 2 * wall);
  context.fillStyle = FIELD;
  context.fillRect(0, 0, width, height);
  if (squarePx < MIN_SQUARE_PX_FOR_DETAIL) return;
  context.fillStyle = CHEQUER;
  for (let row = 0; row < height; row++) {
    for (let column = row % 2; column < width; column += 2) context.fillRect(column, row, 1, 1);
  }
}

/** A square of a few pixels is hard to find, so there a ring goes around the apple. */
function paintFood(pen: Pen, centre: Coords): void {
  const { context, squarePx } = pen;
  paintSprite(pen, APPLE, centre);
  if (squarePx >= MIN_SQUARE_PX_FOR_DETAIL) return;
  const radius = MIN_SQUARE_PX_FOR_DETAIL / squarePx;
  context.strokeStyle = RED;
  context.lineWidth = radius / 4;
  context.beginPath();
  context.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
  context.stroke();
}

/** Tail first, so that the head lies on top. */
function paintBody({ context, squarePx }: Pen, spine: Coords[], colours: string[]): void {
  context.lineWidth = 1 - 2 * onWholePixels(BODY_INSET, squarePx);
  context.lineCap = 'square';
  const links = spine.length - 1;
  for (let shade = SHADES - 1; shade >= 0; shade--) {
    const first = Math.ceil((shade * links) / SHADES);
    const last = Math.ceil(((shade + 1) * links) / SHADES);
    context.strokeStyle = colours[shade];
    context.beginPath();
    for (let at = first; at <= last; at++) context.lineTo(spine[at].x, spine[at].y);
    context.stroke();
  }
}

/** A mark on each square of the body that neither end is gliding over. */
function paintScales({ context, squarePx }: Pen, body: Uint16Array, width: number): void {
  if (squarePx < MIN_SQUARE_PX_FOR_DETAIL) return;
  context.fillStyle = 'rgb(0 0 0 / 16%)';
  for (const square of body.subarray(1)) {
    const { x, y } = centreOf(square, width);
    context.fillRect(x - SCALE_WIDTH / 2, y - SCALE_WIDTH / 2, SCALE_WIDTH, SCALE_WIDTH);
  }
}

function paintSprite({ context, squarePx }: Pen, sprite: Sprite, at: Coords, quarters = 0): void {
  const snap = (squares: number): number => onWholePixels(squares, squarePx);
  const edge = (pixel: number): number => snap(pixel / sprite.length);
  context.save();
  context.translate(snap(at.x - 0.5) + 0.5, snap(at.y - 0.5) + 0.5);
  context.rotate((quarters * Math.PI) / 2);
  context.translate(-0.5, -0.5);
  sprite.forEach((line, row) => {
    for (let column = 0; column < line.length; column++) {
      const ink = INKS[line[column]];
      if (!ink) continue;
      context.fillStyle = ink;
      const [left, top] = [edge(column), edge(row)];
      context.fillRect(left, top, edge(column + 1) - left, edge(row + 1) - top);
    }
  });
  context.restore();
}

function onWholePixels(squares: number, squarePx: number): number {
  return Math.round(squares * squarePx) / squarePx;
}

function shades(from: string, to: string): string[] {
  // eslint-disable-next-line rgby/no-sentences -- It is a CSS colour.
  const mix = (percent: number): string => `color-mix(in oklch, ${from}, ${to} ${percent}%)`;
  return Array.from({ length: SHADES }, (_, shade) => mix((100 * shade) / SHADES));
}

function centreOf(square: number, width: number): Coords {
  return { x: (square % width) + 0.5, y: Math.floor(square / width) + 0.5 };
}

/** The line down the snake's middle, head first, with both ends part of the way through the step. */
function spineOf({ width, vacated }: SnakeReadouts, body: Uint16Array, progress: number): Coords[] {
  const spine = Array.from(body, (square) => centreOf(square, width));
  const partWay = (from: Coords, to: Coords): Coords => ({
    x: from.x + (to.x - from.x) * progress,
    y: from.y + (to.y - from.y) * progress,
  });
  const tail = spine[spine.length - 1];
  spine[0] = partWay(spine[1], spine[0]);
  spine.push(vacated === null ? tail : partWay(centreOf(vacated, width), tail));
  return spine;
}

/** A video shows the whole board. */
export function videoSubject(game: SnakeReadouts): VideoSubject<SnakeTypes> {
  return {
    shape: { width: game.width + 2 * MARGIN, height: game.height + 2 * MARGIN },
    ticksPerSecond: game.stepsPerSecond,
    isPlayedByHand: !game.autopilot,
    proviso: message('snake.videoProviso'),
    createPainter({ width, height }) {
      const canvas = element('canvas', { width, height });
      return {
        canvas,
        paint(drawn, { tick, glide }) {
          paintGame(canvas, drawn, Math.min(glide, 1));
          paintCaption(canvas, captionOf(drawn, tick));
        },
      };
    },
  };
}

/** The ending lies on the half of the board that the head is not in, so that the crash shows. */
function captionOf({ readouts: game, body }: DrawnWorld<SnakeTypes>, tick: number): Caption {
  const score = say('snake.videoScore', game.score, game.assisted);
  if (game.outcome === 'playing') return { score };
  const [head] = new Uint16Array(body.buffer, body.byteOffset, 1);
  const down = Math.floor(head / game.width) < game.height / 2 ? 0.72 : 0.28;
  const detail = say('snake.videoResult', game.score, tick);
  return { score, ending: { title: say(`snake.outcome.${game.outcome}`), detail, down } };
}
