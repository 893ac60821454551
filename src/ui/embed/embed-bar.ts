import type { RunStatus } from '#shared/protocol.ts';
import { showPlaying } from '#ui/chrome/play-button.ts';
import { button, element, icon, readout } from '#ui/kit/index.ts';
import { fullPageAddress } from '#ui/shell/address.ts';

type BarActions = Record<'toggle' | 'restart' | 'fit' | 'release', () => void>;

/** Play, restart, the tick, whatever the world reads out, and the ways to either page. */
export class EmbedBar {
  readonly element: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #fit: HTMLButtonElement;
  readonly #tick = readout('Tick');
  readonly #readouts = element('div', { class: 'embed-readouts' });
  #playLabel = 'Play';

  constructor({ toggle, restart, fit, release }: BarActions) {
    this.#play = button({ label: 'Play', icon: 'play', iconOnly: true, onClick: toggle });
    this.#fit = button({ label: 'Fit', icon: 'fit', iconOnly: true, onClick: fit });
    this.#fit.hidden = true;
    this.element = element(
      'footer',
      { class: 'embed-bar', tabindex: -1 },
      this.#play,
      button({ label: 'Restart', icon: 'restart', iconOnly: true, onClick: restart }),
      this.#fit,
      this.#tick.element,
      this.#readouts,
      doneButton(release),
      fullPageLink(),
    );
  }

  showWorld(playLabel: string, readouts: HTMLElement, canFit: boolean): void {
    this.#playLabel = playLabel;
    this.#readouts.replaceChildren(readouts);
    this.#fit.hidden = !canFit;
  }

  update({ playing, tick }: RunStatus): void {
    showPlaying(this.#play, playing, this.#playLabel);
    this.#tick.set(tick);
  }
}

/** Tab never finds it, since the focus's coming to the bar does what it does. */
function doneButton(onClick: () => void): HTMLElement {
  const done = button({ label: 'Done', look: 'primary', onClick });
  done.classList.add('embed-done');
  done.tabIndex = -1;
  done.append(element('kbd', { 'aria-hidden': 'true' }, 'Esc'));
  return done;
}

function fullPageLink(): HTMLElement {
  const attributes = { class: 'button quiet', href: fullPageAddress(), target: '_blank' };
  const label = element('span', { class: 'label' }, 'Open the full page');
  return element('a', attributes, label, icon('external'));
}
