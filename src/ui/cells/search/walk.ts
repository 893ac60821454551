import { say, sayMessage } from '#messages/say.ts';
import { centreOf, encloses, sizeOf, type Box } from '#shared/cells/shapes.ts';
import { isRunning } from '#shared/protocol.ts';
import { button, iconButton, relabel, setEnabled } from '#ui/kit/controls.ts';
import { element, setAttribute, setText } from '#ui/kit/dom.ts';
import { prefersReducedMotion, requestFrame } from '#ui/kit/drawing.ts';
import type { Sketch } from '../viewport/sketch.ts';
import type { CellShell, Viewport } from '../viewport/viewport.ts';
import { describeSearch, drawSearch, framingOf, type ShownSearch } from './shown-search.ts';

const SLOWEST_STEP_MS = 400;
/** Past this many steps the pace rises with their number: a longer walk takes longer, but it ends. */
const SLOW_STEPS = 40;
const SHORTEST_TIMER_MS = 40;

const FLIGHT_MS = 380;

interface Walk {
  elements: HTMLElement[];
  /** Call on each animation frame. The walk goes to the end of a search that is new. */
  show(search: ShownSearch | undefined, isRunning: boolean): void;
  draw(sketch: Sketch, toGo: number): void;
}

/**
 * Goes through a search step by step, with the world paused: the buttons, the slider, the sentence on
 * each step, and the camera's flight to its boxes.
 */
export function createWalk(shell: CellShell, viewport: Viewport): Walk {
  const { camera } = viewport;
  const label = say('walk.run');
  const run = button({ label, icon: 'play', iconOnly: true, once: true, onClick: playOrStop });
  const previous = iconButton(say('walk.previous'), 'left', () => moveByHand(() => place - 1));
  const next = iconButton(say('walk.next'), 'right', () => moveByHand(placeAfter));
  const slider = element('input', { type: 'range', min: 0, 'aria-label': say('walk.slider') });
  const controls = element('div', { class: 'cells-search-controls' }, run, previous, next, slider);
  const sentence = element('p', { class: 'cells-search-sentence' });
  let search: ShownSearch | undefined;
  /** The number of the step on show, from 0. One past the last step, it is the finished search. */
  let place = 0;
  let timer: number | undefined;
  let onceStill: (() => void) | undefined;
  let goal: Box | undefined;
  let flight: { from: Box; to: Box; startMs: number; cameraVersion: number } | undefined;

  const stepCount = (): number => search?.steps.length ?? 0;
  const placeAfter = (): number => (place + 1) % (stepCount() + 1);

  function moveByHand(placeWanted: () => number): void {
    stop();
    whenStill(() => moveTo(placeWanted()));
  }

  function playOrStop(): void {
    if (timer === undefined) whenStill(() => playFrom(placeAfter()));
    else stop();
    requestFrame();
  }

  /** Pauses the world, and acts once it has stopped: a tick that came later would reset the walk. */
  function whenStill(act: () => void): void {
    shell.pause.stayPaused();
    if (viewport.shown && isRunning(viewport.shown.status)) {
      onceStill = act;
      void shell.simulation.pause();
    } else {
      act();
    }
  }

  function playFrom(start: number): void {
    moveTo(start);
    if (start >= stepCount()) {
      stop();
      return;
    }
    relabel(run, say('walk.stop'), 'pause');
    const stepMs = SLOWEST_STEP_MS * Math.min(SLOW_STEPS / start, 1);
    const timerMs = Math.max(stepMs, prefersReducedMotion() ? SLOWEST_STEP_MS : SHORTEST_TIMER_MS);
    timer = setTimeout(() => playFrom(start + Math.round(timerMs / stepMs)), timerMs);
  }

  function stop(): void {
    clearTimeout(timer);
    timer = undefined;
    relabel(run, label, 'play');
  }

  function moveTo(wanted: number): void {
    showPlace(wanted);
    if (search) flyTo(framingOf(search, place));
    viewport.refreshOverlay();
  }

  function showPlace(wanted: number): void {
    const count = stepCount();
    place = Math.min(wanted, count);
    setAttribute(slider, 'max', count);
    if (slider.valueAsNumber !== place) slider.valueAsNumber = place;
    const words = place < count ? say('walk.place', place + 1, count) : say('walk.finished');
    setAttribute(slider, 'aria-valuetext', words);
    slider.style.setProperty('--filled', `${(100 * place) / Math.max(count, 1)}%`);
    setEnabled(previous, place > 0);
  }

  /** The same goal again does nothing, so the user's own pan or zoom holds until there is another. */
  function flyTo(to: Box): void {
    if (goal && encloses(goal, to) && encloses(to, goal)) return;
    goal = to;
    const from = camera.uncoveredView(0);
    flight = { from, to, startMs: performance.now(), cameraVersion: camera.version };
  }

  /** A flight ends if anything else has moved the camera. Under reduced motion it takes no time. */
  function fly(): void {
    if (viewport.isHeld) flight = goal = undefined;
    if (flight?.cameraVersion !== camera.version) return;
    const elapsedMs = prefersReducedMotion() ? FLIGHT_MS : performance.now() - flight.startMs;
    const time = Math.min(elapsedMs / FLIGHT_MS, 1);
    const box = between(flight.from, flight.to, time * time * (3 - 2 * time));
    camera.frame(centreOf(box), sizeOf(box));
    flight.cameraVersion = camera.version;
    if (time === 1) flight = undefined;
  }

  function show(newSearch: ShownSearch | undefined, runs: boolean): void {
    const isNew = runs || newSearch?.moment !== search?.moment;
    search = newSearch;
    if (isNew) {
      stop();
      flight = goal = undefined;
      showPlace(Infinity);
    }
    if (search && !runs) onceStill?.();
    if (!search || !runs) onceStill = undefined;
    if (!search) return;
    fly();
    // Sentences that change by themselves would be read aloud without end.
    setAttribute(sentence, 'aria-live', timer !== undefined || runs ? 'off' : 'polite');
    const account = describeSearch(search, place);
    // The table lags behind a running world, so each names its own tick.
    setText(sentence, runs ? say('search.atTick', search.tick, account) : sayMessage(account));
  }

  slider.addEventListener('input', () => {
    const wanted = slider.valueAsNumber;
    moveByHand(() => wanted);
  });
  shell.signal.addEventListener('abort', stop);
  return {
    elements: [controls, sentence],
    show,
    draw: (sketch, toGo) => search && drawSearch(sketch, search, place, toGo),
  };
}

function between(from: Box, to: Box, share: number): Box {
  const side = (name: keyof Box): number => from[name] + share * (to[name] - from[name]);
  return { minX: side('minX'), minY: side('minY'), maxX: side('maxX'), maxY: side('maxY') };
}
