import { say } from '#messages/say.ts';
import { EVENT } from '#shared/battle/frame.ts';
import { TICKS_PER_SECOND } from '#shared/battle/types.ts';
import { Location } from '#shared/geometry/index.ts';
import type { RunStatus } from '#shared/protocol.ts';
import { button } from '#ui/kit/controls.ts';
import { element } from '#ui/kit/dom.ts';
import { StepClock, requestFrame, trackedCanvas, type TrackedCanvas } from '#ui/kit/drawing.ts';
import { wheelZoom } from '#ui/kit/input.ts';
import { Camera } from './camera.ts';
import { LONGEST_EFFECT_SECONDS } from './paint-units.ts';
import { Painter } from './painter.ts';
import type { Scene } from './scene.ts';

const TICK_MS = 1000 / TICKS_PER_SECOND;
const ZOOM_STEP = 2;
/** A press that strays further than this is a drag, not a click. */
const CLICK_SLOP_PX = 8;
/** However small the squares are, a click this near to a unit is on it. */
const LEAST_REACH_PX = 14;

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
  #painted = '';

  constructor(signal: AbortSignal, onPick: PickHandler) {
    this.#tracked = trackedCanvas({ label: say('battle.picture'), signal, maxPixelRatio: 2 });
    this.canvas = this.#tracked.element;
    this.#painter = new Painter(this.#tracked, this.camera);
    const buttons = [
      this.#zoomButton('zoomIn', ZOOM_STEP),
      this.#zoomButton('zoomOut', 1 / ZOOM_STEP),
    ];
    const zoom = element('div', { class: 'float right battle-zoom' }, ...buttons);
    this.elements = [this.#room, this.canvas, zoom];
    watchPointers(this.#tracked, this.camera, onPick);
  }

  /** Returns whether it painted. */
  update(
    scene: Scene,
    status: RunStatus,
    inspected: number,
    isNew: boolean,
    nowMs: number,
  ): boolean {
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
    if (!isNew && !isRefitted && picture === this.#painted) return false;
    this.#painter.paint(scene, inspected);
    this.#painted = picture;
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

  #zoomButton(icon: 'zoomIn' | 'zoomOut', factor: number): HTMLElement {
    const onClick = (): void => this.camera.zoomBy(factor);
    return button({ label: say(`battle.${icon}`), icon, iconOnly: true, onClick });
  }
}

/** One pointer drags or picks, two fingers pinch, and the wheel zooms. */
function watchPointers(canvas: TrackedCanvas, camera: Camera, onPick: PickHandler): void {
  const { element } = canvas;
  /** Where each pointer that is down was last seen, in the canvas's own pixels. */
  const down = new Map<number, Location>();
  let pressedAt = new Location(0, 0);
  let isClick = true;

  const pixelOf = ({ offsetX, offsetY }: MouseEvent): Location =>
    new Location(offsetX, offsetY).multiply(canvas.pixelRatio);

  /** Keeps the field under the finger that moved, and under the `other` if there is one. */
  function follow(from: Location, to: Location, other: Location | undefined): void {
    if (other) {
      const factor = Math.max(1, to.distance(other)) / Math.max(1, from.distance(other));
      camera.zoomBy(factor, { x: (from.x + other.x) / 2, y: (from.y + other.y) / 2 });
    }
    const share = other ? 0.5 : 1;
    camera.drag(share * (to.x - from.x), share * (to.y - from.y));
  }

  element.addEventListener('pointerdown', (event) => {
    element.setPointerCapture(event.pointerId);
    pressedAt = pixelOf(event);
    down.set(event.pointerId, pressedAt);
    isClick = down.size === 1;
  });
  element.addEventListener('pointermove', (event) => {
    const from = down.get(event.pointerId);
    if (!from) return;
    const to = pixelOf(event);
    down.set(event.pointerId, to);
    isClick &&= to.distance(pressedAt) <= CLICK_SLOP_PX * canvas.pixelRatio;
    follow(from, to, [...down].find(([id]) => id !== event.pointerId)?.[1]);
  });
  for (const type of ['pointerup', 'pointercancel'] as const) {
    element.addEventListener(type, ({ pointerId }) => down.delete(pointerId));
  }
  element.addEventListener('click', (event) => {
    const reach = Math.max(0.5, (LEAST_REACH_PX * canvas.pixelRatio) / camera.squarePx);
    if (isClick) onPick(camera.toField(pixelOf(event)), reach);
  });
  const zoomByWheel = (event: WheelEvent): void => {
    event.preventDefault();
    camera.zoomBy(wheelZoom(event), pixelOf(event));
  };
  element.addEventListener('wheel', zoomByWheel, { passive: false });
}
