/** The page as a frame in someone else's: one world, a thin bar, and nothing stored. */
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { joinAddress } from '#shared/link.ts';
import { button, iconButton } from '#ui/kit/controls.ts';
import { element, icon } from '#ui/kit/dom.ts';
import { prefersReducedMotion } from '#ui/kit/drawing.ts';
import { readout } from '#ui/kit/fields.ts';
import { openLink } from '#ui/opening/links-and-files.ts';
import type { MountedView, Opened } from '#ui/opening/world-opener.ts';
import { isSwitchedOn, readLocation, readSpeed } from '#ui/shell/address.ts';
import { watchKeys } from '#ui/shell/keyboard.ts';
import { MessageTray } from '#ui/shell/message-tray.ts';
import type { KeyBinding, ListedWorld } from '#ui/shell/view.ts';
import { Engagement, watchSight } from './embed-attention.ts';
import { showPlaying } from './transport.ts';
import { WorldHost } from './world-host.ts';

export class Embed {
  readonly #host: WorldHost;
  readonly #link = readLocation();
  readonly #workspace = element('main', { class: 'workspace' });
  readonly #play = iconButton(say('time.play'), 'play', () => this.#pressPlayOrPause());
  readonly #fit = iconButton(say('embed.fit'), 'fit', () => this.#host.mounted?.view.fit?.());
  readonly #tick = readout(say('time.tick'));
  readonly #readouts = element('div', { class: 'embed-readouts' });
  readonly #bar: HTMLElement = element(
    'footer',
    { class: 'embed-bar', tabindex: -1 },
    this.#play,
    iconButton(say('embed.restart'), 'restart', () => this.#restart()),
    this.#fit,
    this.#tick.element,
    this.#readouts,
    doneButton(() => this.#engagement.release()),
    fullPageLink(),
  );
  readonly #engagement = new Engagement(this.#workspace, this.#bar, () => this.#host.lookAway());
  #isInSight = false;
  /** It would be playing, if it could be seen. */
  #isWaitingForSight = false;

  constructor(worlds: readonly ListedWorld[]) {
    this.#fit.hidden = true;
    this.#host = new WorldHost(worlds, new MessageTray(), {
      adaptShell: ({ simulation }) => {
        // A game that pauses because nobody steers it must not go on by itself.
        const pause = (): Promise<void> => {
          this.#isWaitingForSight = false;
          return simulation.pause();
        };
        return { isEmbedded: true, simulation: { ...simulation, pause } };
      },
      showWorld: ({ open }) => this.#showView(open.mounted),
      autoplay: (opened) => this.#autoplay(opened),
      showStatus: ({ playing, tick }) => {
        showPlaying(this.#play, playing, this.#host.mounted?.kind.playLabel);
        this.#tick.set(tick);
      },
    });
  }

  async start(): Promise<void> {
    await this.#host.connection.ready;
    const page = element('div', { class: 'page embed' }, this.#workspace, this.#bar);
    document.body.prepend(page);
    watchKeys(() => (this.#engagement.isEngaged ? this.#keys() : []));
    // A frame whose address changes only after the # is not loaded again.
    addEventListener('hashchange', () => location.reload());
    watchSight(page, (isInSight) => this.#noteSight(isInSight));
    await this.#open();
  }

  /** Escape comes first, so that no world can keep it. */
  #keys(): KeyBinding[] {
    return [
      {
        keys: ['Escape'],
        description: message('embed.done'),
        run: () => this.#engagement.release(),
      },
      ...(this.#host.mounted?.view.keys ?? []),
      { keys: [' '], description: message('keys.playOrPause'), run: () => this.#toggle() },
    ];
  }

  /** A link that fails leaves its alert, and no other world in the place of the one that was meant. */
  async #open(): Promise<void> {
    const { opener, simulation } = this.#host;
    if (!(await opener.enqueue(() => openLink(opener, this.#link)))) return;
    const speed = readSpeed(this.#link.parameters);
    if (speed !== undefined) void simulation.setSpeed(speed);
  }

  #showView({ areas, view }: MountedView): void {
    if (!areas.stage.isConnected) this.#workspace.replaceChildren(areas.stage);
    this.#readouts.replaceChildren(areas.readouts);
    this.#fit.hidden = view.fit === undefined;
  }

  #autoplay({ request, replaced }: Opened): void {
    const isAsked = request.newWorld?.play === true || isSwitchedOn(this.#link.parameters, 'play');
    if (!replaced) this.#isWaitingForSight = isAsked && !prefersReducedMotion();
    this.#noteSight(this.#isInSight);
  }

  #noteSight(isInSight: boolean): void {
    // Pause only a world that has been seen, since a pause would also stop the seek to a link's tick.
    if (this.#isInSight && !isInSight) this.#suspend();
    this.#isInSight = isInSight;
    if (!isInSight) return;
    if (this.#isWaitingForSight) void this.#host.simulation.play();
    this.#isWaitingForSight = false;
  }

  /** Pauses until `#noteSight` finds the world in sight. */
  #suspend(): void {
    // A frame that is out of sight gets no animation frames, so the one on show may be old.
    if (this.#host.connection.latestFrame()?.status.playing) this.#isWaitingForSight = true;
    this.#engagement.release();
    void this.#host.simulation.pause();
  }

  #restart(): void {
    this.#suspend();
    void this.#open();
  }

  /** A game, which is a view that can look away, needs the keys from the moment that it starts. */
  #pressPlayOrPause(): void {
    const startsGame =
      !this.#host.frame?.status.playing && this.#host.mounted?.view.lookAway !== undefined;
    if (startsGame) this.#engagement.engage();
    else this.#engagement.release();
    this.#toggle();
  }

  #toggle(): void {
    if (this.#host.frame?.status.playing) void this.#host.simulation.pause();
    else this.#host.play();
  }
}

/** Tab skips it, since tabbing to the bar already leaves the world. */
function doneButton(onClick: () => void): HTMLElement {
  const done = button({ label: say('embed.done'), look: 'primary', onClick });
  done.classList.add('embed-done');
  done.tabIndex = -1;
  done.append(element('kbd', { 'aria-hidden': 'true' }, say('keys.escape')));
  return done;
}

function fullPageLink(): HTMLElement {
  const address = readLocation();
  address.parameters.delete('embed');
  // A bare `?` would be taken for a link that was cut off.
  const href = joinAddress(address) === '?' ? location.pathname : joinAddress(address);
  const attributes = { class: 'button quiet', href, target: '_blank' };
  const label = element('span', { class: 'label' }, say('embed.fullPage'));
  return element('a', attributes, label, icon('external'));
}
