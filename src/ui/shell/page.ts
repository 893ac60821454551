import type { RunStatus } from '#shared/protocol.ts';
import { Shelf } from '#ui/autosave/autosave-store.ts';
import { isPrecious, type Work } from '#ui/autosave/entry.ts';
import { watchHints } from '#ui/chrome/hints.ts';
import { showKeyList } from '#ui/chrome/key-list.ts';
import { Layout } from '#ui/chrome/layout.ts';
import { Messages } from '#ui/chrome/messages.ts';
import { showRecent } from '#ui/chrome/recent-dialog.ts';
import { TopBar, type TopBarActions } from '#ui/chrome/top-bar.ts';
import { Transport } from '#ui/chrome/transport.ts';
import { connect, type Connection } from '#ui/connection/connection.ts';
import { prefersReducedMotion } from '#ui/kit/index.ts';
import { parseSpeed, readAddress } from './address.ts';
import { Desk, type OpenWorld } from './desk.ts';
import { reportUncaughtErrors } from './errors.ts';
import { download, fileNameFor } from './download.ts';
import { watchDropsAndPastes } from './incoming-files.ts';
import { watchKeys } from './keyboard.ts';
import { Navigation } from './navigation.ts';
import { Playback } from './playback.ts';
import { reviver } from './worker-restart.ts';
import { shellKeys } from './shell-keys.ts';
import type { KeyBinding, ListedWorld } from './view.ts';

const NOT_ISOLATED =
  'This page is not cross-origin isolated, so it runs on one thread. Results are the same, only slower.';

export async function startPage(worlds: readonly ListedWorld[]): Promise<void> {
  const messages = new Messages();
  reportUncaughtErrors(messages);

  // Every view is fetched now, so that the page needs no network later.
  for (const world of worlds) void world.load();
  const connection: Connection = await connect({
    onProgress: (label, fraction) => messages.progress(label, fraction),
    onNotice: (message) => messages.notify(message),
    onDeath: reviver(messages, () => connection.revive()),
  });
  await new Page(worlds, connection, messages).begin();
}

/** Joins the bars, the keys and the open world. */
class Page {
  readonly #worlds: readonly ListedWorld[];
  readonly #connection: Connection;
  readonly #messages: Messages;
  readonly #layout = new Layout();
  readonly #shelf = new Shelf();
  readonly #desk: Desk;
  readonly #navigation: Navigation;
  readonly #playback: Playback;
  readonly #topBar: TopBar;
  readonly #transport: Transport;
  readonly #keys: KeyBinding[];

  constructor(worlds: readonly ListedWorld[], connection: Connection, messages: Messages) {
    this.#worlds = worlds;
    this.#connection = connection;
    this.#messages = messages;
    const chooseFile = (): void => this.#topBar.chooseFile();
    this.#desk = new Desk({
      worlds,
      connection,
      messages,
      shelf: this.#shelf,
      chooseFile,
      showPanel: () => this.#layout.setPanelOpen(true),
      onOpened: (opened, replaced) => {
        this.#show(opened);
        if (replaced) this.#offerBack(replaced.work, replaced.status);
      },
    });
    this.#navigation = new Navigation(worlds, this.#desk, this.#shelf, messages);
    this.#playback = new Playback(connection.simulation, () => this.#play());

    const actions = this.#actions();
    const togglePanel = (): void => this.#layout.togglePanel();
    this.#keys = shellKeys(this.#playback, { ...actions, chooseFile, togglePanel });
    this.#topBar = new TopBar(worlds, this.#layout, actions);
    this.#transport = new Transport(this.#playback, this.#layout.slots.readouts);
  }

  async begin(): Promise<void> {
    this.#layout.attach(this.#topBar.element, this.#transport.element);
    watchHints();
    watchKeys(() => [...(this.#desk.open?.mounted.view.keys ?? []), ...this.#keys]);
    watchDropsAndPastes((files) => void this.#navigation.openFiles(files));
    addEventListener('blur', () => this.#lookAway());
    // Going to a link that differs only after the # does not load the page again.
    addEventListener('hashchange', () => void this.#followAddress());
    requestAnimationFrame(this.#onAnimationFrame);

    if (!this.#connection.sharesMemory) {
      this.#transport.gauges.explainSingleThread(NOT_ISOLATED);
      this.#messages.notify(NOT_ISOLATED);
    }
    await this.#followAddress();
  }

  readonly #onAnimationFrame = (nowMs: number): void => {
    requestAnimationFrame(this.#onAnimationFrame);
    this.#transport.gauges.countFrame(nowMs);
    const status = this.#desk.showFrame(nowMs);
    if (!status) return;
    this.#playback.update(status);
    this.#topBar.update(status);
    this.#transport.update(status);
  };

  async #followAddress(): Promise<void> {
    const address = readAddress();
    const { parameters } = address;
    if ((await this.#navigation.follow(address)) === 'failed') return;
    const speed = parameters.get('speed');
    if (speed !== null) this.#playback.setSpeed(parseSpeed(speed));
    const isReload = address.workId !== undefined;
    const asksToPlay = ![null, '0', 'false'].includes(parameters.get('play'));
    if (asksToPlay && !isReload && !prefersReducedMotion()) this.#play();
  }

  #show({ mounted, work }: OpenWorld): void {
    this.#layout.show(mounted.slots);
    this.#topBar.showWorld(mounted.kind, work.title);
    this.#transport.playLabel = mounted.kind.playLabel ?? 'Play';
    this.#navigation.noteOpened(work);
  }

  #offerBack(replaced: Work, status?: RunStatus): void {
    const isSameWorld = replaced.world === this.#desk.open?.work.world;
    if (!isSameWorld || !replaced.edited || status?.activity === 'over') return;
    this.#messages.notify(`Your edits to “${replaced.title}” are kept in Recent work.`, {
      label: 'Get them back',
      onClick: () => void this.#navigation.restore(replaced),
    });
  }

  #play(): void {
    const view = this.#desk.open?.mounted.view;
    if (view?.play) view.play();
    else void this.#connection.simulation.play();
  }

  #lookAway(): void {
    this.#desk.open?.mounted.view.lookAway?.();
  }

  #actions(): TopBarActions {
    return {
      switchTo: (world) => void this.#navigation.switchTo(world),
      undo: () => void this.#desk.open?.mounted.simulation.undo(),
      redo: () => void this.#desk.open?.mounted.simulation.redo(),
      openFiles: (files) => void this.#navigation.openFiles(files),
      save: () => void this.#save(),
      showRecent: () => void this.#showRecent(),
      showKeys: () => {
        this.#lookAway();
        const mounted = this.#desk.open?.mounted;
        showKeyList(mounted?.kind.title ?? '', mounted?.view.keys ?? [], this.#keys);
      },
    };
  }

  async #save(): Promise<void> {
    const work = this.#desk.open?.work;
    if (!work) return;
    const session = await this.#messages.during('Saving', () => this.#connection.simulation.save());
    download(fileNameFor(work.title, 'rgby'), new Blob([session]));
  }

  async #showRecent(): Promise<void> {
    this.#lookAway();
    const entries = await this.#shelf.list();
    const others = entries.filter(
      (entry) => isPrecious(entry) && entry.id !== this.#desk.open?.work.id,
    );
    showRecent(others, this.#worlds, (entry) => void this.#navigation.restore(entry));
  }
}
