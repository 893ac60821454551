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

/** Draws a game as large as its canvas allows, on whole pixels. */
export class Painter {
  readonly #context: CanvasRenderingContext2D;
  readonly #stage = token('stage');
  readonly #field = token('field');
  readonly #chequer = token('surface');
  readonly #wall = token('line-strong');
  readonly #red = token('red');
  readonly #inks: Partial<Record<string, string>> = {
    r: this.#red,
    g: token('green'),
    y: token('yellow'),
    w: token('text'),
    k: this.#stage,
  };
  readonly #bodyShades = shades(token('green'), token('blue'));
  readonly #winnerShades = shades(token('yellow'), token('green'));
  #squarePx = 1;

  constructor(canvas: HTMLCanvasElement) {
    this.#context = requireContext(canvas.getContext('2d'));
  }

  /** `progress` is how far, from 0 to 1, the snake has come through its latest step. */
  paint({ readouts: game, body: bytes }: DrawnWorld<SnakeTypes>, progress: number): void {
    const body = new Uint16Array(bytes.buffer, bytes.byteOffset, game.length);
    const crashed = game.outcome === 'hit-wall' || game.outcome === 'hit-body';
    const spine = spineOf(game, body, crashed ? 1 : progress);
    const [head] = spine;

    this.#fit(game);
    this.#paintBoard(game);
    if (game.food !== null) this.#paintFood(centreOf(game.food, game.width));
    // An apple that is being eaten stays until the head has covered it.
    const isEating = !crashed && game.vacated === null && progress < 1;
    if (isEating) this.#paintSprite(APPLE, centreOf(body[0], game.width));
    this.#paintBody(spine, game.outcome === 'won' ? this.#winnerShades : this.#bodyShades);
    this.#paintScales(game, body);
    this.#paintSprite(crashed ? DAZED_HEAD : HEAD, head, DIRECTIONS.indexOf(game.heading) - 1);
    if (crashed) {
      const { x, y } = OFFSETS[game.heading];
      const reach = game.outcome === 'hit-wall' ? MARGIN : 1;
      this.#paintSprite(BURST, { x: head.x + reach * x, y: head.y + reach * y });
    }
  }

  /** A square of a few pixels is hard to find, so there a ring goes around the apple. */
  #paintFood(centre: Coords): void {
    this.#paintSprite(APPLE, centre);
    if (this.#squarePx >= MIN_SQUARE_PX_FOR_DETAIL) return;
    const context = this.#context;
    const radius = MIN_SQUARE_PX_FOR_DETAIL / this.#squarePx;
    context.strokeStyle = this.#red;
    context.lineWidth = radius / 4;
    context.beginPath();
    context.arc(centre.x, centre.y, radius, 0, 2 * Math.PI);
    context.stroke();
  }

  /** Clears the canvas, and makes one unit one square. */
  #fit({ width, height }: SnakeReadouts): void {
    const context = this.#context;
    const { canvas } = context;
    const fitPx = Math.min(
      canvas.width / (width + 2 * MARGIN),
      canvas.height / (height + 2 * MARGIN),
    );
    const squarePx = fitPx < 1 ? fitPx : Math.floor(fitPx);
    const leftPx = Math.round((canvas.width - width * squarePx) / 2);
    const topPx = Math.round((canvas.height - height * squarePx) / 2);
    context.resetTransform();
    context.fillStyle = this.#stage;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.setTransform(squarePx, 0, 0, squarePx, leftPx, topPx);
    this.#squarePx = squarePx;
  }

  #paintBoard({ width, height, outcome }: SnakeReadouts): void {
    const context = this.#context;
    const wall = Math.min(3 / this.#squarePx, MARGIN);
    context.fillStyle = outcome === 'hit-wall' ? this.#red : this.#wall;
    context.fillRect(-wall, -wall, width + 2 * wall, height + 2 * wall);
    context.fillStyle = this.#field;
    context.fillRect(0, 0, width, height);
    if (this.#squarePx < MIN_SQUARE_PX_FOR_DETAIL) return;
    context.fillStyle = this.#chequer;
    for (let row = 0; row < height; row++) {
      for (let column = row % 2; column < width; column += 2) context.fillRect(column, row, 1, 1);
    }
  }

  /** Tail first, so that the head lies on top. */
  #paintBody(spine: Coords[], colours: string[]): void {
    const context = this.#context;
    context.lineWidth = 1 - 2 * this.#snap(BODY_INSET);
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
  #paintScales({ width }: SnakeReadouts, body: Uint16Array): void {
    if (this.#squarePx < MIN_SQUARE_PX_FOR_DETAIL) return;
    this.#context.fillStyle = 'rgb(0 0 0 / 16%)';
    for (const square of body.subarray(1)) {
      const { x, y } = centreOf(square, width);
      this.#context.fillRect(x - SCALE_WIDTH / 2, y - SCALE_WIDTH / 2, SCALE_WIDTH, SCALE_WIDTH);
    }
  }

  #paintSprite(sprite: Sprite, centre: Coords, quarterTurns = 0): void {
    const context = this.#context;
    const size = sprite.length;
    const edge = (pixel: number): number => this.#snap(pixel / size);
    context.save();
    context.translate(this.#snap(centre.x - 0.5) + 0.5, this.#snap(centre.y - 0.5) + 0.5);
    context.rotate((quarterTurns * Math.PI) / 2);
    context.translate(-0.5, -0.5);
    sprite.forEach((line, row) => {
      for (let column = 0; column < size; column++) {
        const ink = this.#inks[line[column]];
        if (!ink) continue;
        context.fillStyle = ink;
        const [left, top] = [edge(column), edge(row)];
        context.fillRect(left, top, edge(column + 1) - left, edge(row + 1) - top);
      }
    });
    context.restore();
  }

  /** The nearest length that is a whole number of pixels. */
  #snap(squares: number): number {
    return Math.round(squares * this.#squarePx) / this.#squarePx;
  }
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
      const painter = new Painter(canvas);
      return {
        canvas,
        paint(drawn, { tick, glide }) {
          painter.paint(drawn, Math.min(glide, 1));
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
