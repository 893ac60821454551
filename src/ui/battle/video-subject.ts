import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { TICKS_PER_SECOND, type BattleReadouts, type BattleTypes } from '#shared/battle/types.ts';
import type { Size } from '#shared/geometry/index.ts';
import { element } from '#ui/kit/dom.ts';
import {
  paintCaption,
  type Caption,
  type VideoPainter,
  type VideoSubject,
} from '#ui/video/subject.ts';
import type { Rectangle } from './art/jungle.ts';
import type { Camera } from './camera.ts';
import { Painter } from './painter.ts';
import { Scene } from './scene.ts';

/** How much jungle is kept around the field, as a share of the field's shorter side. */
const FRINGE_SHARE = 0.12;

/** The part of the field that the camera shows on a canvas of this size, in a fringe of jungle. */
export function videoSubject(
  { roster, player }: BattleReadouts,
  camera: Camera,
  canvas: Size,
): VideoSubject<BattleTypes> {
  const crop = fieldInView(roster.field, camera, canvas);
  // A copy keeps this view, though the window may be resized before the video is recorded.
  const cropped = camera.cropped(crop, 1);
  return {
    shape: crop,
    ticksPerSecond: TICKS_PER_SECOND,
    isPlayedByHand: !player.autopilot,
    proviso: message('battle.videoProviso'),
    createPainter: (size) => createPainter(cropped, crop, size),
  };
}

function fieldInView(field: Size, { origin, squarePx }: Camera, canvas: Size): Rectangle {
  const fringePx = FRINGE_SHARE * Math.min(field.width, field.height) * squarePx;
  const [x, y] = [Math.max(origin.x - fringePx, 0), Math.max(origin.y - fringePx, 0)];
  const right = Math.min(origin.x + field.width * squarePx + fringePx, canvas.width);
  const bottom = Math.min(origin.y + field.height * squarePx + fringePx, canvas.height);
  return { x, y, width: right - x, height: bottom - y };
}

function createPainter(view: Camera, shape: Size, size: Size): VideoPainter<BattleTypes> {
  const { width, height } = size;
  const scale = Math.min(width / shape.width, height / shape.height);
  const corner = { x: (shape.width - width / scale) / 2, y: (shape.height - height / scale) / 2 };
  const camera = view.cropped(corner, scale);
  const canvas = element('canvas', { width, height });
  const painter = new Painter({ element: canvas, pixelRatio: 1 }, camera);
  painter.prepareBackdrop();
  return {
    canvas,
    paint(drawn, { tick, glide }) {
      const scene = new Scene(drawn, tick, true);
      const { unit, autopilot } = scene.readouts.player;
      scene.glide = glide;
      if (!autopilot) camera.lookAt(scene.positionOf(unit));
      painter.paint(scene, unit);
      paintCaption(canvas, captionOf(scene.readouts));
    },
  };
}

function captionOf({ living, outcome }: BattleReadouts): Caption {
  const score = say('battle.videoScore', living.brothers, living.demons);
  if (!outcome) return { score };
  return { score, ending: { title: say(`battle.outcome.${outcome}`), detail: score, down: 0.5 } };
}
