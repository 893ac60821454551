/** The picture of the field, on the page and in a video. */
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { EVENT } from '#shared/battle/frame.ts';
import { TICKS_PER_SECOND, type BattleReadouts, type BattleTypes } from '#shared/battle/types.ts';
import { Location, type Coords, type Size } from '#shared/geometry/points.ts';
import type { RunStatus } from '#shared/protocol.ts';
import { iconButton } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import { StepClock, requestFrame, trackedCanvas, type TrackedCanvas } from '#ui/kit/drawing.ts';
import { PanZoom } from '#ui/kit/pan-zoom.ts';
import type { Shell } from '#ui/shell/view.ts';
import { paintCaption, type Caption, type VideoSubject } from '#ui/video/subject.ts';
import type { Rectangle } from './art/jungle.ts';
import type { Camera } from './camera.ts';
import { LONGEST_EFFECT_SECONDS } from './paint-units.ts';
import { scenePainter } from './painter.ts';
import { Scene } from './scene.ts';

const TICK_MS = 1000 / TICKS_PER_SECOND;
const ZOOM_STEP = 2;
/** A press that strays further than this is a drag, not a click. */
const CLICK_SLOP_PX = 8;
/** However small the squares are, a click this near to a unit is on it. */
const LEAST_REACH_PX = 14;
/** How much jungle a video keeps around the field, as a share of the field's shorter side. */
const FRINGE_SHARE = 0.12;

/** Gets a point of the field, and how many squares from it a unit may be. */
type PickHandler = (point: Location, reach: number) => void;

interface Battlefield {
  canvas: HTMLCanvasElement;
  /** Returns whether it painted. */
  update(scene: Scene, status: RunStatus, inspected: number, nowMs: number): boolean;
}

/** Puts a canvas on the stage, fits the field to it, and paints that whenever it has changed. */
export function mountBattlefield(
  { stage, signal }: Shell<BattleTypes>,
  camera: Camera,
  onPick: PickHandler,
): Battlefield {
  const canvas = trackedCanvas({ label: say('battle.picture'), signal, maxPixelRatio: 2 });
  // An empty box, which the style sheet keeps clear of whatever floats over the stage.
  const room = element('div', { class: 'battle-room' });
  const zoomButtons = element(
    'div',
    { class: 'float right battle-zoom' },
    iconButton(say('camera.zoomIn'), 'zoomIn', () => camera.zoomBy(ZOOM_STEP)),
    iconButton(say('camera.zoomOut'), 'zoomOut', () => camera.zoomBy(1 / ZOOM_STEP)),
  );
  stage.append(room, canvas.element, zoomButtons);
  watchPointers(canvas, camera, onPick);

  const paint = scenePainter(canvas.element, camera);
  const glideAt = glideClock();
  let painted: { scene?: Scene; picture?: string } = {};

  function update(scene: Scene, status: RunStatus, inspected: number, nowMs: number): boolean {
    const { roster, player } = scene.readouts;
    if (canvas.resize() || !camera.isFittedTo(roster.field)) {
      camera.fit(roster.field, boxOf(room, canvas.pixelRatio), canvas.pixelRatio);
      painted = {};
    }
    scene.glide = glideAt(status, nowMs);
    const isWalking = status.playing && scene.secondsSince(player.unit, EVENT.moved) < 0.3;
    if (isWalking && !player.autopilot) camera.lookAt(scene.positionOf(player.unit));

    const { origin, zoom } = camera;
    const picture = [scene.glide, inspected, origin.x, origin.y, zoom].join();
    if (scene === painted.scene && picture === painted.picture) return false;
    paint(scene, inspected);
    painted = { scene, picture };
    return true;
  }
  return { canvas: canvas.element, update };
}

function boxOf(target: HTMLElement, pixelRatio: number): Rectangle {
  const [x, y] = [target.offsetLeft * pixelRatio, target.offsetTop * pixelRatio];
  return { x, y, width: target.offsetWidth * pixelRatio, height: target.offsetHeight * pixelRatio };
}

/** Gives `Scene.glide`. After a match's last tick it keeps growing, so that the effects can finish. */
function glideClock(): (status: RunStatus, nowMs: number) => number {
  const clock = new StepClock();
  const effectsMs = 1000 * LONGEST_EFFECT_SECONDS;
  let overSinceMs: number | undefined;
  return ({ tick, speed, activity }, nowMs) => {
    const glide = clock.progress(tick, speed === 'full' ? 0 : TICK_MS / speed, nowMs);
    overSinceMs = activity === 'over' ? (overSinceMs ?? nowMs) : undefined;
    const overMs = nowMs - (overSinceMs ?? nowMs);
    if (activity === 'over' ? overMs < effectsMs : glide < 1) requestFrame();
    return activity === 'over' ? Math.min(overMs, effectsMs) / TICK_MS : glide;
  };
}

/** One pointer drags or picks, two fingers pinch, and the wheel zooms. */
function watchPointers(canvas: TrackedCanvas, camera: Camera, onPick: PickHandler): void {
  const inCanvas = (cssPixel: Coords): Coords => new Location(cssPixel).multiply(canvas.pixelRatio);
  const panZoom = new PanZoom(canvas.element, {
    panBy: (dxPx, dyPx) => camera.drag(dxPx * canvas.pixelRatio, dyPx * canvas.pixelRatio),
    zoomAt: (pixel, factor) => camera.zoomBy(factor, inCanvas(pixel)),
  });
  let pressedAt = new Location(0, 0);
  let isClick = true;

  canvas.element.addEventListener('pointerdown', (event) => {
    pressedAt = new Location(panZoom.pixelOf(event));
    isClick = panZoom.down.size === 1;
  });
  canvas.element.addEventListener('pointermove', (event) => {
    if (!panZoom.down.has(event.pointerId)) return;
    isClick &&= pressedAt.distance(panZoom.pixelOf(event)) <= CLICK_SLOP_PX;
    panZoom.follow(event);
  });
  canvas.element.addEventListener('click', (event) => {
    const reach = Math.max(0.5, LEAST_REACH_PX / camera.squareCssPx);
    if (isClick) onPick(camera.toField(inCanvas(panZoom.pixelOf(event))), reach);
  });
}

/** The part of the field that the camera shows on a canvas of this size, in a fringe of jungle. */
export function videoSubject(
  { roster, player }: BattleReadouts,
  pageCamera: Camera,
  pageCanvas: Size,
): VideoSubject<BattleTypes> {
  const crop = fieldInView(roster.field, pageCamera, pageCanvas);
  // A copy keeps this view, though the window may be resized before the video is recorded.
  const view = pageCamera.cropped(crop, 1);
  return {
    shape: crop,
    ticksPerSecond: TICKS_PER_SECOND,
    isPlayedByHand: !player.autopilot,
    proviso: message('battle.videoProviso'),
    createPainter({ width, height }) {
      const scale = Math.min(width / crop.width, height / crop.height);
      const corner = { x: (crop.width - width / scale) / 2, y: (crop.height - height / scale) / 2 };
      const camera = view.cropped(corner, scale);
      const canvas = element('canvas', { width, height });
      const paintScene = scenePainter(canvas, camera);
      return {
        canvas,
        paint(drawn, { tick, glide }) {
          const scene = new Scene(drawn, tick, true);
          const { unit, autopilot } = scene.readouts.player;
          scene.glide = glide;
          if (!autopilot) camera.lookAt(scene.positionOf(unit));
          paintScene(scene, unit);
          paintCaption(canvas, captionOf(scene.readouts));
        },
      };
    },
  };
}

function fieldInView(field: Size, { origin, squarePx }: Camera, canvas: Size): Rectangle {
  const fringePx = FRINGE_SHARE * Math.min(field.width, field.height) * squarePx;
  const [x, y] = [Math.max(origin.x - fringePx, 0), Math.max(origin.y - fringePx, 0)];
  const right = Math.min(origin.x + field.width * squarePx + fringePx, canvas.width);
  const bottom = Math.min(origin.y + field.height * squarePx + fringePx, canvas.height);
  return { x, y, width: right - x, height: bottom - y };
}

function captionOf({ living, outcome }: BattleReadouts): Caption {
  const score = say('battle.videoScore', living.brothers, living.demons);
  if (!outcome) return { score };
  return { score, ending: { title: say(`battle.outcome.${outcome}`), detail: score, down: 0.5 } };
}
