import { isRunning, type RunStatus } from '#shared/protocol.ts';
import { button, element, setAttribute, setText } from '#ui/kit/index.ts';
import type { Playback } from '#ui/shell/playback.ts';

/** Moving the slider lays the bar out again, which is too dear to do for every picture. */
const RUNNING_REFRESH_MS = 200;

/** The timeline, and above it the progress of a long seek. */
export class Scrubber {
  readonly element: HTMLElement;
  readonly #slider = element('input', { type: 'range', min: 0, max: 0, 'aria-label': 'Timeline' });
  readonly #seekText = element('p');
  readonly #seekBar = element('progress', { 'aria-label': 'Seeking' });
  readonly #seekCard: HTMLElement;
  #isDragged = false;
  #nextRefreshMs = 0;

  constructor(playback: Playback) {
    this.#seekCard = element(
      'div',
      { class: 'message seek', hidden: true },
      element('div', { class: 'stack' }, this.#seekText, this.#seekBar),
      button({ label: 'Cancel', onClick: () => playback.pause() }),
    );
    this.element = element('div', { class: 'scrubber' }, this.#slider, this.#seekCard);

    this.#slider.addEventListener('input', () => {
      playback.goTo(this.#slider.valueAsNumber);
      this.#fillTrack();
    });
    this.#slider.addEventListener('pointerdown', () => (this.#isDragged = true));
    for (const type of ['pointerup', 'pointercancel']) {
      addEventListener(type, () => (this.#isDragged = false));
    }
  }

  update(status: RunStatus): void {
    const { tick, firstTick, lastTick, seeking } = status;
    const isDue = !isRunning(status) || performance.now() >= this.#nextRefreshMs;
    if (isDue && !this.#isDragged) {
      this.#nextRefreshMs = performance.now() + RUNNING_REFRESH_MS;
      const shown = seeking?.toTick ?? tick;
      setAttribute(this.#slider, 'min', firstTick);
      setAttribute(this.#slider, 'max', Math.max(lastTick, shown));
      this.#slider.valueAsNumber = shown;
      this.#fillTrack();
    }
    setAttribute(this.#seekCard, 'hidden', seeking === null);
    if (seeking) {
      setText(this.#seekText, `Going to ${seeking.toTick.toLocaleString('en')}`);
      this.#seekBar.value = seeking.fraction;
    }
  }

  #fillTrack(): void {
    const { min, max, valueAsNumber } = this.#slider;
    const fraction = (valueAsNumber - Number(min)) / Math.max(1, Number(max) - Number(min));
    this.#slider.style.setProperty('--filled', `${(100 * fraction).toFixed(1)}%`);
  }
}
