import {
  button,
  element,
  prefersReducedMotion,
  relabel,
  requestFrame,
  setAttribute,
  setEnabled,
} from '#ui/kit/index.ts';

const SLOWEST_STEP_MS = 400;
/** Past this many steps the pace rises with their number: a longer walk takes longer, but it ends. */
const SLOW_STEPS = 40;
const QUICKEST_BEAT_MS = 40;

const RUN = 'Run the search';
const STOP = 'Stop the search';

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
    label: RUN,
    icon: 'play',
    iconOnly: true,
    once: true,
    onClick: () => this.#toggle(),
  });
  readonly #previous = this.#stepButton('Previous box', 'left', () => this.#place - 1);
  readonly #next = this.#stepButton('Next box', 'right', () => this.#placeAfter());
  readonly #slider = element('input', {
    type: 'range',
    min: 0,
    'aria-label': 'Place in the search',
  });
  #place = 0;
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

  /** The number of the step on show, from 0. One past the last step, it is the finished search. */
  get place(): number {
    return this.#place;
  }

  get isPlaying(): boolean {
    return this.#timer !== undefined;
  }

  /** Goes to the end of a new search, without a call to the listener. */
  reset(stepCount: number): void {
    this.#stop();
    this.#place = this.#stepCount = stepCount;
    this.#showPlace();
  }

  #stepButton(label: string, name: 'left' | 'right', placeWanted: () => number): HTMLElement {
    const onClick = (): void => this.#moveByHand(placeWanted);
    return button({ label, icon: name, iconOnly: true, onClick });
  }

  #placeAfter(): number {
    return (this.#place + 1) % (this.#stepCount + 1);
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
    relabel(this.#run, STOP, 'pause');
    const stepMs = SLOWEST_STEP_MS * Math.min(SLOW_STEPS / place, 1);
    const beatMs = Math.max(stepMs, prefersReducedMotion() ? SLOWEST_STEP_MS : QUICKEST_BEAT_MS);
    this.#timer = setTimeout(() => this.#playFrom(place + Math.round(beatMs / stepMs)), beatMs);
  }

  #stop(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    relabel(this.#run, RUN, 'play');
  }

  #moveTo(place: number): void {
    this.#place = Math.min(place, this.#stepCount);
    this.#showPlace();
    this.#listener.onMove();
  }

  #showPlace(): void {
    const [place, stepCount] = [this.#place, this.#stepCount];
    const slider = this.#slider;
    setAttribute(slider, 'max', stepCount);
    if (slider.valueAsNumber !== place) slider.valueAsNumber = place;
    const words = place < stepCount ? `${place + 1} of ${stepCount}` : 'Finished';
    setAttribute(slider, 'aria-valuetext', words);
    slider.style.setProperty('--filled', `${(100 * place) / Math.max(stepCount, 1)}%`);
    setEnabled(this.#previous, place > 0);
  }
}
