/** Going through a search step by step: the controls, and the camera that follows the steps. */
import type { Label } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { centreOf, encloses, sizeOf, type Box } from '#shared/cells/shapes.ts';
import { button, relabel, setEnabled } from '#ui/kit/controls.ts';
import { element, setAttribute } from '#ui/kit/dom.ts';
import { prefersReducedMotion, requestFrame } from '#ui/kit/drawing.ts';
import type { Camera } from '../viewport/camera.ts';

const SLOWEST_STEP_MS = 400;
/** Past this many steps the pace rises with their number: a longer walk takes longer, but it ends. */
const SLOW_STEPS = 40;
const SHORTEST_TIMER_MS = 40;

const FLIGHT_MS = 380;

interface WalkListener {
  /** Calls `act` once the world has stopped. */
  whenStill(act: () => void): void;
  onMove(): void;
}

/** The place in a search, and the buttons and the slider that move it. */
export class WalkControls {
  readonly element: HTMLElement;
  readonly #listener: WalkListener;
  readonly #run = button({
    label: say('walk.run'),
    icon: 'play',
    iconOnly: true,
    once: true,
    onClick: () => this.#toggle(),
  });
  readonly #previous = this.#stepButton('walk.previous', 'left', () => this.place - 1);
  readonly #next = this.#stepButton('walk.next', 'right', () => this.#placeAfter());
  readonly #slider = element('input', {
    type: 'range',
    min: 0,
    'aria-label': say('walk.slider'),
  });
  /** The number of the step on show, from 0. One past the last step, it is the finished search. */
  place = 0;
  #stepCount = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(listener: WalkListener) {
    this.#listener = listener;
    this.#slider.addEventListener('input', () => {
      const place = this.#slider.valueAsNumber;
      this.#moveByHand(() => place);
    });
    const controls = [this.#run, this.#previous, this.#next, this.#slider];
    this.element = element('div', { class: 'cells-search-controls' }, ...controls);
  }

  get isPlaying(): boolean {
    return this.#timer !== undefined;
  }

  /** Goes to the end of a new search, without a call to the listener. */
  reset(stepCount: number): void {
    this.#stop();
    this.place = this.#stepCount = stepCount;
    this.#showPlace();
  }

  #stepButton(label: Label, name: 'left' | 'right', placeWanted: () => number): HTMLElement {
    const onClick = (): void => this.#moveByHand(placeWanted);
    return button({ label: say(label), icon: name, iconOnly: true, onClick });
  }

  #placeAfter(): number {
    return (this.place + 1) % (this.#stepCount + 1);
  }

  #moveByHand(placeWanted: () => number): void {
    this.#stop();
    this.#listener.whenStill(() => this.#moveTo(placeWanted()));
  }

  #toggle(): void {
    if (this.isPlaying) {
      this.#stop();
      requestFrame();
    } else {
      this.#listener.whenStill(() => this.#playFrom(this.#placeAfter()));
    }
  }

  #playFrom(place: number): void {
    this.#moveTo(place);
    if (place >= this.#stepCount) {
      this.#stop();
      return;
    }
    relabel(this.#run, say('walk.stop'), 'pause');
    const stepMs = SLOWEST_STEP_MS * Math.min(SLOW_STEPS / place, 1);
    const timerMs = Math.max(stepMs, prefersReducedMotion() ? SLOWEST_STEP_MS : SHORTEST_TIMER_MS);
    this.#timer = setTimeout(() => this.#playFrom(place + Math.round(timerMs / stepMs)), timerMs);
  }

  #stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    relabel(this.#run, say('walk.run'), 'play');
  }

  #moveTo(place: number): void {
    this.place = Math.min(place, this.#stepCount);
    this.#showPlace();
    this.#listener.onMove();
  }

  #showPlace(): void {
    const [place, stepCount] = [this.place, this.#stepCount];
    const slider = this.#slider;
    setAttribute(slider, 'max', stepCount);
    if (slider.valueAsNumber !== place) slider.valueAsNumber = place;
    const words =
      place < stepCount ? say('walk.place', place + 1, stepCount) : say('walk.finished');
    setAttribute(slider, 'aria-valuetext', words);
    slider.style.setProperty('--filled', `${(100 * place) / Math.max(stepCount, 1)}%`);
    setEnabled(this.#previous, place > 0);
  }
}

/** Takes the camera smoothly to a box, or at once under reduced motion. */
export class CameraFlight {
  readonly #camera: Camera;
  #goal: Box | undefined;
  #flight: { from: Box; to: Box; startMs: number; cameraVersion: number } | undefined;

  constructor(camera: Camera) {
    this.#camera = camera;
  }

  /** The same goal again does nothing, so the user's own pan or zoom holds until there is another. */
  flyTo(to: Box): void {
    if (this.#goal && encloses(this.#goal, to) && encloses(to, this.#goal)) return;
    this.#goal = to;
    const from = this.#camera.uncoveredView(0);
    this.#flight = { from, to, startMs: performance.now(), cameraVersion: this.#camera.version };
    requestFrame();
  }

  cancel(): void {
    this.#flight = this.#goal = undefined;
  }

  /** Call on every frame. The flight ends if anything else has moved the camera. */
  advance(): void {
    const flight = this.#flight;
    if (flight?.cameraVersion !== this.#camera.version) return;
    const elapsedMs = prefersReducedMotion() ? FLIGHT_MS : performance.now() - flight.startMs;
    const time = Math.min(elapsedMs / FLIGHT_MS, 1);
    const box = between(flight.from, flight.to, time * time * (3 - 2 * time));
    this.#camera.frame(centreOf(box), sizeOf(box));
    flight.cameraVersion = this.#camera.version;
    if (time === 1) this.#flight = undefined;
  }
}

function between(from: Box, to: Box, share: number): Box {
  const side = (name: keyof Box): number => from[name] + share * (to[name] - from[name]);
  return { minX: side('minX'), minY: side('minY'), maxX: side('maxX'), maxY: side('maxY') };
}
