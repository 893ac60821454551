import { say } from '#messages/say.ts';
import { centreOf, encloses, sizeOf, type Box } from '#shared/cells/shapes.ts';
import type { CellTypes } from '#shared/cells/types.ts';
import { isRunning, type RunStatus } from '#shared/protocol.ts';
import { button, iconButton, relabel, setEnabled } from '#ui/kit/controls.ts';
import { element, setAttribute } from '#ui/kit/dom.ts';
import { prefersReducedMotion, requestFrame } from '#ui/kit/drawing.ts';
import type { Shell } from '#ui/shell/view.ts';
import type { Viewport } from '../viewport/viewport.ts';
import { framingOf, type ShownSearch } from './shown-search.ts';

const SLOWEST_STEP_MS = 400;
/** Past this many steps the pace rises with their number: a longer walk takes longer, but it ends. */
const SLOW_STEPS = 40;
const SHORTEST_TIMER_MS = 40;

const FLIGHT_MS = 380;

/**
 * Goes through a search step by step, with the world paused: the buttons, the slider, and the camera's
 * flight to the boxes of each step.
 */
export class Walk {
  readonly element: HTMLElement;
  readonly #shell: Shell<CellTypes>;
  readonly #viewport: Viewport;
  readonly #run = button({
    label: say('walk.run'),
    icon: 'play',
    iconOnly: true,
    once: true,
    onClick: () => this.#toggle(),
  });
  readonly #previous = iconButton(say('walk.previous'), 'left', () =>
    this.#moveByHand(() => this.place - 1),
  );
  readonly #next = iconButton(say('walk.next'), 'right', () =>
    this.#moveByHand(() => this.#placeAfter()),
  );
  readonly #slider = element('input', {
    type: 'range',
    min: 0,
    'aria-label': say('walk.slider'),
  });
  /** The number of the step on show, from 0. One past the last step, it is the finished search. */
  place = 0;
  #search: ShownSearch | undefined;
  #timer: number | undefined;
  #onceStill: (() => void) | undefined;
  #goal: Box | undefined;
  #flight: { from: Box; to: Box; startMs: number; cameraVersion: number } | undefined;

  constructor(shell: Shell<CellTypes>, viewport: Viewport) {
    this.#shell = shell;
    this.#viewport = viewport;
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

  /** Goes to the end of a new search. */
  reset(search: ShownSearch | undefined): void {
    this.#stop();
    this.#search = search;
    this.#flight = this.#goal = undefined;
    if (!search) this.#onceStill = undefined;
    this.#showPlace(Infinity);
  }

  animate(status: RunStatus): void {
    if (!isRunning(status)) {
      this.#onceStill?.();
      this.#onceStill = undefined;
    }
    if (this.#viewport.isHeld) this.#flight = this.#goal = undefined;
    this.#fly();
  }

  get #stepCount(): number {
    return this.#search?.steps.length ?? 0;
  }

  #placeAfter(): number {
    return (this.place + 1) % (this.#stepCount + 1);
  }

  #moveByHand(placeWanted: () => number): void {
    this.#stop();
    this.#whenStill(() => this.#moveTo(placeWanted()));
  }

  #toggle(): void {
    if (this.isPlaying) {
      this.#stop();
      requestFrame();
    } else {
      this.#whenStill(() => this.#playFrom(this.#placeAfter()));
    }
  }

  /** Pauses the world, and acts once it has stopped: a tick that came later would reset the walk. */
  #whenStill(act: () => void): void {
    const status = this.#viewport.shown?.status;
    this.#shell.pause.stayPaused();
    if (status && isRunning(status)) {
      this.#onceStill = act;
      void this.#shell.simulation.pause();
    } else {
      act();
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
    this.#showPlace(place);
    if (this.#search) this.#flyTo(framingOf(this.#search, this.place));
    this.#viewport.refreshOverlay();
  }

  #showPlace(wanted: number): void {
    const stepCount = this.#stepCount;
    const place = (this.place = Math.min(wanted, stepCount));
    const slider = this.#slider;
    setAttribute(slider, 'max', stepCount);
    if (slider.valueAsNumber !== place) slider.valueAsNumber = place;
    const words =
      place < stepCount ? say('walk.place', place + 1, stepCount) : say('walk.finished');
    setAttribute(slider, 'aria-valuetext', words);
    slider.style.setProperty('--filled', `${(100 * place) / Math.max(stepCount, 1)}%`);
    setEnabled(this.#previous, place > 0);
  }

  /** The same goal again does nothing, so the user's own pan or zoom holds until there is another. */
  #flyTo(to: Box): void {
    if (this.#goal && encloses(this.#goal, to) && encloses(to, this.#goal)) return;
    const { camera } = this.#viewport;
    const from = camera.uncoveredView(0);
    this.#goal = to;
    this.#flight = { from, to, startMs: performance.now(), cameraVersion: camera.version };
  }

  /** A flight ends if anything else has moved the camera. Under reduced motion it takes no time. */
  #fly(): void {
    const { camera } = this.#viewport;
    const flight = this.#flight;
    if (flight?.cameraVersion !== camera.version) return;
    const elapsedMs = prefersReducedMotion() ? FLIGHT_MS : performance.now() - flight.startMs;
    const time = Math.min(elapsedMs / FLIGHT_MS, 1);
    const box = between(flight.from, flight.to, time * time * (3 - 2 * time));
    camera.frame(centreOf(box), sizeOf(box));
    flight.cameraVersion = camera.version;
    if (time === 1) this.#flight = undefined;
  }
}

function between(from: Box, to: Box, share: number): Box {
  const side = (name: keyof Box): number => from[name] + share * (to[name] - from[name]);
  return { minX: side('minX'), minY: side('minY'), maxX: side('maxX'), maxY: side('maxY') };
}
