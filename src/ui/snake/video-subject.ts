import type { Size } from '#shared/geometry/index.ts';
import type { SnakeReadouts, SnakeTypes } from '#shared/snake/types.ts';
import { element } from '#ui/kit/index.ts';
import type { VideoPainter, VideoSubject } from '#ui/video/subject.ts';
import { MARGIN, Painter } from './painter.ts';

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
  return { canvas, paint: (drawn, { glide }) => painter.paint(drawn, Math.min(glide, 1)) };
}
