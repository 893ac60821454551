import { EVENT } from '#shared/battle/frame.ts';
import { TICKS_PER_SECOND } from '#shared/battle/types.ts';
import type { RunStatus } from '#shared/protocol.ts';
import { button, element, requestFrame, trackedCanvas, type TrackedCanvas } from '#ui/kit/index.ts';
import { StepClock } from '#ui/kit/step-clock.ts';
import { Camera } from './camera.ts';
import { LONGEST_EFFECT_SECONDS } from './paint-units.ts';
import { Painter } from './painter.ts';
import { watchPointers, type PickHandler } from './pointers.ts';
import type { Scene } from './scene.ts';

const TICK_MS = 1000 / TICKS_PER_SECOND;
const ZOOM_STEP = 2;

/** The canvas: it keeps the field fitted, moving between ticks, and under the pointer. */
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
    this.#tracked = trackedCanvas({ label: 'The battlefield', signal, maxPixelRatio: 2 });
    this.canvas = this.#tracked.element;
    this.#painter = new Painter(this.#tracked, this.camera);
    this.elements = [this.#room, this.canvas, this.#zoomButtons()];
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
    this.#painter.growJungle();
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

  #zoomButtons(): HTMLElement {
    const { camera } = this;
    return element(
      'div',
      { class: 'float right battle-zoom' },
      button({
        label: 'Zoom in',
        icon: 'zoomIn',
        iconOnly: true,
        onClick: () => camera.zoomBy(ZOOM_STEP),
      }),
      button({
        label: 'Zoom out',
        icon: 'zoomOut',
        iconOnly: true,
        onClick: () => camera.zoomBy(1 / ZOOM_STEP),
      }),
    );
  }
}
