import { figure } from '#shared/counted.ts';
import type { Size } from '#shared/geometry/index.ts';
import type { DrawnWorld } from '#shared/protocol.ts';
import type { SnakeReadouts, SnakeTypes } from '#shared/snake/types.ts';
import { element } from '#ui/kit/index.ts';
import { paintCaption, type Caption } from '#ui/video/caption.ts';
import type { VideoPainter, VideoSubject } from '#ui/video/subject.ts';
import { MARGIN, Painter } from './painter.ts';
import { OUTCOME_TITLES, applesInSteps } from './wording.ts';

/** The whole board. */
export function videoSubject(game: SnakeReadouts): VideoSubject<SnakeTypes> {
  return {
    shape: { width: game.width + 2 * MARGIN, height: game.height + 2 * MARGIN },
    ticksPerSecond: game.stepsPerSecond,
    isPlayedByHand: !game.autopilot,
    proviso: 'at the snake’s present pace and if the game lasts',
    createPainter,
  };
}

function createPainter({ width, height }: Size): VideoPainter<SnakeTypes> {
  const canvas = element('canvas', { width, height });
  const painter = new Painter(canvas);
  return {
    canvas,
    paint(drawn, { tick, glide }) {
      painter.paint(drawn, Math.min(glide, 1));
      paintCaption(canvas, captionOf(drawn, tick));
    },
  };
}

/** The ending lies on the half of the board that the head is not in, so that the crash shows. */
function captionOf({ readouts: game, body }: DrawnWorld<SnakeTypes>, tick: number): Caption {
  const score = `Score ${figure(game.score)}${game.assisted ? ', with autopilot' : ''}`;
  if (game.outcome === 'playing') return { score };
  const [head] = new Uint16Array(body.buffer, body.byteOffset, 1);
  const down = Math.floor(head / game.width) < game.height / 2 ? 0.72 : 0.28;
  const detail = applesInSteps(game.score, tick);
  return { score, ending: { title: OUTCOME_TITLES[game.outcome], detail, down } };
}
