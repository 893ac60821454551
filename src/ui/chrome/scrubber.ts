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
  readonly #playback: Playback;
  /** The slider's value before its latest input. */
  #shownTick = 0;
  #nextRefreshMs = 0;

  constructor(playback: Playback) {
    this.#playback = playback;
    this.#seekCard = element(
      'div',
      { class: 'message seek', hidden: true },
      element('div', { class: 'stack' }, this.#seekText, this.#seekBar),
      button({ label: 'Cancel', onClick: () => playback.pause() }),
    );
    this.element = element('div', { class: 'scrubber' }, this.#slider, this.#seekCard);

    this.#slider.addEventListener('input', () => this.#follow());
    this.#slider.addEventListener('pointerdown', () => (playback.isScrubbing = true));
    for (const type of ['pointerup', 'pointercancel']) {
      addEventListener(type, () => (playback.isScrubbing = false));
    }
  }

  update(status: RunStatus): void {
    const { firstTick, lastTick, seeking } = status;
    const { goalTick, isScrubbing } = this.#playback;
    const isDue = !isRunning(status) || performance.now() >= this.#nextRefreshMs;
    if (isDue && !isScrubbing) {
      this.#nextRefreshMs = performance.now() + RUNNING_REFRESH_MS;
      const shown = seeking ? goalTick : Math.min(goalTick, lastTick);
      setAttribute(this.#slider, 'min', firstTick);
      setAttribute(this.#slider, 'max', Math.max(lastTick, shown));
      this.#slider.valueAsNumber = shown;
      this.#noteValue();
    }
    setAttribute(this.#seekCard, 'hidden', seeking === null);
    if (seeking) {
      setText(this.#seekText, `Going to ${goalTick.toLocaleString('en')}`);
      this.#seekBar.value = seeking.fraction;
    }
  }

  /** An arrow key is a step, which is exact even if the slider is behind the world. */
  #follow(): void {
    const playback = this.#playback;
    const tick = this.#slider.valueAsNumber;
    if (!playback.isScrubbing && tick === this.#shownTick - 1) playback.stepBack();
    else if (!playback.isScrubbing && tick === this.#shownTick + 1) playback.step();
    else playback.goTo(tick);
    this.#noteValue();
  }

  #noteValue(): void {
    const { min, max, valueAsNumber } = this.#slider;
    this.#shownTick = valueAsNumber;
    const fraction = (valueAsNumber - Number(min)) / Math.max(1, Number(max) - Number(min));
    this.#slider.style.setProperty('--filled', `${(100 * fraction).toFixed(1)}%`);
  }
}
