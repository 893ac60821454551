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
import {
  paintCaption,
  type Caption,
  type VideoPainter,
  type VideoSubject,
} from '#ui/video/subject.ts';
import type { Rectangle } from './art/jungle.ts';
import { Camera } from './camera.ts';
import { LONGEST_EFFECT_SECONDS } from './paint-units.ts';
import { Painter } from './painter.ts';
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

/** The canvas on the page. It fits the field to the stage, and paints it whenever it has changed. */
export class Battlefield {
  readonly canvas: HTMLCanvasElement;
  readonly camera = new Camera();
  readonly elements: readonly HTMLElement[];
  readonly #tracked: TrackedCanvas;
  /** An empty box, which the style sheet keeps clear of whatever floats over the stage. */
  readonly #room = element('div', { class: 'battle-room' });
  readonly #painter: Painter;
  readonly #clock = new StepClock();
  #fittedField = '';
  #overSinceMs: number | undefined;
  #painted: { scene?: Scene; picture?: string } = {};

  constructor(signal: AbortSignal, onPick: PickHandler) {
    this.#tracked = trackedCanvas({ label: say('battle.picture'), signal, maxPixelRatio: 2 });
    this.canvas = this.#tracked.element;
    this.#painter = new Painter(this.#tracked, this.camera);
    const zoom = element(
      'div',
      { class: 'float right battle-zoom' },
      iconButton(say('camera.zoomIn'), 'zoomIn', () => this.camera.zoomBy(ZOOM_STEP)),
      iconButton(say('camera.zoomOut'), 'zoomOut', () => this.camera.zoomBy(1 / ZOOM_STEP)),
    );
    this.elements = [this.#room, this.canvas, zoom];
    watchPointers(this.#tracked, this.camera, onPick);
  }

  /** Returns whether it painted. */
  update(scene: Scene, status: RunStatus, inspected: number, nowMs: number): boolean {
    const { field } = scene.readouts.roster;
    const fieldName = `${field.width}x${field.height}`;
    const isRefitted = this.#tracked.resize() || fieldName !== this.#fittedField;
    if (isRefitted) this.#fit(scene);
    this.#fittedField = fieldName;

    scene.glide = this.#glide(status, nowMs);
    const { unit, autopilot } = scene.readouts.player;
    const isWalking = !autopilot && status.playing && scene.secondsSince(unit, EVENT.moved) < 0.3;
    if (isWalking) this.camera.lookAt(scene.positionOf(unit));

    const { origin, zoom } = this.camera;
    const picture = [scene.glide, inspected, origin.x, origin.y, zoom].join();
    const isPainted = scene === this.#painted.scene && picture === this.#painted.picture;
    if (isPainted && !isRefitted) return false;
    this.#painter.paint(scene, inspected);
    this.#painted = { scene, picture };
    return true;
  }

  #fit(scene: Scene): void {
    const { pixelRatio } = this.#tracked;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.#room;
    const [x, y, width, height] = [offsetLeft, offsetTop, offsetWidth, offsetHeight].map(
      (cssPx) => cssPx * pixelRatio,
    );
    this.camera.fit(scene.readouts.roster.field, { x, y, width, height }, pixelRatio);
    this.#painter.prepareBackdrop();
  }

  /** Ticks stop when a match ends, so the last effects play out by the wall clock. */
  #glide({ tick, speed, activity }: RunStatus, nowMs: number): number {
    const glide = this.#clock.progress(tick, speed === 'full' ? 0 : TICK_MS / speed, nowMs);
    this.#overSinceMs = activity === 'over' ? (this.#overSinceMs ?? nowMs) : undefined;
    const overMs = nowMs - (this.#overSinceMs ?? nowMs);
    const effectsMs = 1000 * LONGEST_EFFECT_SECONDS;
    if (activity === 'over' ? overMs < effectsMs : glide < 1) requestFrame();
    return activity === 'over' ? Math.min(overMs, effectsMs) / TICK_MS : glide;
  }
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
    const reach = Math.max(0.5, (LEAST_REACH_PX * canvas.pixelRatio) / camera.squarePx);
    if (isClick) onPick(camera.toField(inCanvas(panZoom.pixelOf(event))), reach);
  });
}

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
