/** The page as a frame in someone else's: one world, a thin bar, and nothing stored. */
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { joinAddress } from '#shared/link.ts';
import { button, iconButton, watchHints } from '#ui/kit/controls.ts';
import { element, icon } from '#ui/kit/dom.ts';
import { prefersReducedMotion } from '#ui/kit/drawing.ts';
import { readout } from '#ui/kit/fields.ts';
import { openLink } from '#ui/opening/links-and-files.ts';
import { isSwitchedOn, readLocation, readSpeed } from '#ui/shell/address.ts';
import { FullScreen } from '#ui/shell/full-screen.ts';
import { watchKeys } from '#ui/shell/keyboard.ts';
import { MessageTray } from '#ui/shell/message-tray.ts';
import type { KeyBinding, ListedWorld } from '#ui/shell/view.ts';
import { watchEngagement, watchSight } from './embed-attention.ts';
import { showPlaying } from './transport.ts';
import { WorldHost } from './world-host.ts';

export async function startEmbed(worlds: readonly ListedWorld[]): Promise<void> {
  const link = readLocation();
  let isInSight = false;
  /** It would be playing, if it could be seen. */
  let isWaitingForSight = false;

  const tray = new MessageTray();
  const fullScreen = new FullScreen(
    tray,
    followFullScreen,
    window.parent === window ? undefined : () => openInNewTab(tray),
  );
  const workspace = element('main', { class: 'workspace' });
  const play = iconButton(say('time.play'), 'play', pressPlayOrPause);
  const fit = iconButton(say('embed.fit'), 'fit', () => host.mounted?.view.fit?.());
  fit.hidden = true;
  const tick = readout(say('time.tick'));
  const readouts = element('div', { class: 'embed-readouts' });
  const bar: HTMLElement = element(
    'footer',
    { class: 'embed-bar', tabindex: -1 },
    play,
    iconButton(say('embed.restart'), 'restart', restart),
    fit,
    tick.element,
    readouts,
    doneButton(() => engagement.release()),
    fullPageLink(),
    fullScreen.enterButton(),
    fullScreen.exitButton(),
  );
  const engagement = watchEngagement(workspace, bar, () => host.lookAway());

  const host: WorldHost = new WorldHost(worlds, tray, {
    adaptShell({ simulation }) {
      // A game that pauses because nobody steers it must not go on by itself.
      const pause = (): Promise<void> => {
        isWaitingForSight = false;
        return simulation.pause();
      };
      return { isEmbedded: true, simulation: { ...simulation, pause } };
    },
    showWorld({ open }) {
      const { areas, view } = open.mounted;
      if (!areas.stage.isConnected) workspace.replaceChildren(areas.stage);
      readouts.replaceChildren(areas.readouts);
      fullScreen.setLegend(view.legend);
      fit.hidden = view.fit === undefined;
    },
    autoplay({ request, replaced }) {
      const isAsked = request.newWorld?.play === true || isSwitchedOn(link.parameters, 'play');
      if (!replaced) isWaitingForSight = isAsked && !prefersReducedMotion();
      noteSight(isInSight);
    },
    showStatus(status) {
      showPlaying(play, status.playing, host.mounted?.kind.playLabel);
      tick.set(status.tick);
    },
  });
  const { opener, simulation, connection } = host;

  await connection.ready;
  const page = element('div', { class: 'page embed' }, workspace, bar, fullScreen.legend);
  document.body.prepend(page);
  watchHints();
  watchKeys(() => [...fullScreen.keys, ...(engagement.isEngaged() ? keys() : [])]);
  // A frame whose address changes only after the # is not loaded again.
  addEventListener('hashchange', () => location.reload());
  watchSight(page, noteSight);
  await openWorld();

  /** Escape comes first, so that no world can keep it. */
  function keys(): KeyBinding[] {
    return [
      { keys: ['Escape'], description: message('embed.done'), run: engagement.release },
      ...(host.mounted?.view.keys ?? []),
      { keys: [' '], description: message('keys.playOrPause'), run: toggle },
    ];
  }

  /** A link that fails leaves its alert, and no other world in the place of the one that was meant. */
  async function openWorld(): Promise<void> {
    if (!(await opener.enqueue(() => openLink(opener, link)))) return;
    const speed = readSpeed(link.parameters);
    if (speed !== undefined) void simulation.setSpeed(speed);
  }

  function followFullScreen(isOn: boolean): void {
    if (isOn) {
      engagement.engage();
    } else {
      engagement.release();
      bar.focus({ preventScroll: true });
    }
  }

  function noteSight(isSeen: boolean): void {
    // Pause only a world that has been seen, since a pause would also stop the seek to a link's tick.
    if (isInSight && !isSeen) suspend();
    isInSight = isSeen;
    if (!isSeen) return;
    if (isWaitingForSight) void simulation.play();
    isWaitingForSight = false;
  }

  /** Pauses until `noteSight` finds the world in sight. */
  function suspend(): void {
    // A frame that is out of sight gets no animation frames, so the one on show may be old.
    if (connection.latestFrame()?.status.playing) isWaitingForSight = true;
    engagement.release();
    void simulation.pause();
  }

  function restart(): void {
    suspend();
    void openWorld();
  }

  /** A game needs the keys from the moment that it starts. Only a game's view has `lookAway`. */
  function pressPlayOrPause(): void {
    const startsGame = !host.frame?.status.playing && host.mounted?.view.lookAway !== undefined;
    if (startsGame) engagement.engage();
    else engagement.release();
    toggle();
  }

  function toggle(): void {
    if (host.frame?.status.playing) void simulation.pause();
    else host.play();
  }
}

/** A frame cannot outgrow its box, but the same address in a tab of its own fills that. */
function openInNewTab(tray: MessageTray): void {
  if (!window.open(location.href)) tray.alert(message('fullScreen.noNewTab'));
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
