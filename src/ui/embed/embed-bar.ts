import type { RunStatus } from '#shared/protocol.ts';
import { showPlaying } from '#ui/chrome/play-button.ts';
import { button, element, icon, readout } from '#ui/kit/index.ts';

/** Play, restart, the tick, whatever the world reads out, and the way to the full page. */
export class EmbedBar {
  readonly element: HTMLElement;
  readonly #play: HTMLButtonElement;
  readonly #tick = readout('Tick');
  readonly #readouts = element('div', { class: 'embed-readouts' });
  #playLabel = 'Play';

  constructor({ toggle, restart }: Record<'toggle' | 'restart', () => void>) {
    this.#play = button({ label: 'Play', icon: 'play', iconOnly: true, onClick: toggle });
    this.element = element(
      'footer',
      { class: 'embed-bar' },
      this.#play,
      button({ label: 'Restart', icon: 'restart', iconOnly: true, onClick: restart }),
      this.#tick.element,
      this.#readouts,
      fullPageLink(),
    );
  }

  showWorld(playLabel: string, readouts: HTMLElement): void {
    this.#playLabel = playLabel;
    this.#readouts.replaceChildren(readouts);
  }

  update({ playing, tick }: RunStatus): void {
    showPlaying(this.#play, playing, this.#playLabel);
    this.#tick.set(tick);
  }
}

function fullPageLink(): HTMLElement {
  const address = new URL(location.href);
  address.searchParams.delete('embed');
  const attributes = { class: 'button quiet', href: address.href, target: '_blank' };
  return element('a', attributes, 'Open the full page', icon('external'));
}
