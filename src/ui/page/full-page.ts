/** The whole page: joins the bars, the keys, the address and the autosave to the open world. */
import { message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { findLink } from '#shared/link.ts';
import type { RunStatus } from '#shared/protocol.ts';
import { Autosave } from '#ui/autosave/autosave.ts';
import type { Work } from '#ui/autosave/entry.ts';
import { element } from '#ui/kit/dom.ts';
import { prefersReducedMotion } from '#ui/kit/drawing.ts';
import { TEXT_FIELDS } from '#ui/kit/input.ts';
import { openFiles, openLink } from '#ui/opening/links-and-files.ts';
import { Navigation } from '#ui/opening/navigation.ts';
import type { Opened } from '#ui/opening/world-opener.ts';
import { isSwitchedOn, readAddress, readSpeed, type Address } from '#ui/shell/address.ts';
import { watchKeys } from '#ui/shell/keyboard.ts';
import { MessageTray } from '#ui/shell/message-tray.ts';
import { Playback, REAL_TIME } from '#ui/shell/playback.ts';
import type { ListedWorld } from '#ui/shell/view.ts';
import { showKeyList, showLinks } from './dialogs.ts';
import { Layout } from './layout.ts';
import { previewOf, showRecentWork } from './recent-work.ts';
import { TimeNotices } from './time-notices.ts';
import { TopBar } from './top-bar.ts';
import { Transport } from './transport.ts';
import { WorldHost, download, fileNameFor } from './world-host.ts';

export class FullPage {
  readonly #tray = new MessageTray();
  readonly #timeNotices = new TimeNotices(this.#tray);
  readonly #layout = new Layout();
  readonly #autosave: Autosave = new Autosave(this.#tray, {
    preview: (work) => {
      const { opener, frame } = this.#host;
      return frame && opener.current?.work === work ? previewOf(opener.current.mounted, frame) : {};
    },
    onFailure: (failure, isFull) => {
      const makeRoom = { label: say('autosave.makeRoom'), onClick: () => this.#showRecent() };
      this.#tray.setStandingAlert(failure, isFull ? makeRoom : undefined);
    },
  });
  readonly #host: WorldHost;
  readonly #navigation: Navigation;
  readonly #playback: Playback;
  readonly #topBar: TopBar;
  readonly #transport: Transport;
  #hasFetchedViews = false;

  constructor(worlds: readonly ListedWorld[]) {
    // The likeliest view is fetched while the worker starts.
    const named = readAddress().parameters.get('world');
    void (worlds.find(({ name }) => name === named) ?? worlds[0]).load();

    this.#host = new WorldHost(worlds, this.#tray, {
      autosave: this.#autosave,
      adaptShell: (_, world) => ({
        share: (choices) => showLinks(world, opener.current?.work.title ?? '', choices),
        chooseFile: () => this.#topBar.chooseFile(),
        showPanel: () => this.#layout.setPanelOpen(true),
      }),
      showWorld: (opened, left) => this.#showWorld(opened, left),
      autoplay: ({ request }) => {
        if (request.newWorld?.play && !prefersReducedMotion()) void simulation.play();
      },
      showStatus: (status) => this.#showStatus(status),
      onPicture: () => this.#transport.gauges.countPicture(),
      onLogChange: (change) => {
        this.#autosave.noteChange(change);
        this.#timeNotices.noteChange(change);
      },
    });
    const { opener, simulation } = this.#host;
    this.#navigation = new Navigation(opener, this.#autosave, (news) =>
      this.#timeNotices.notifyOnArrival(news),
    );
    this.#playback = new Playback(
      simulation,
      () => this.#host.play(),
      (call) => opener.whenIdle(call),
    );
    this.#transport = new Transport(this.#playback, this.#layout.areas.readouts);
    this.#topBar = new TopBar(worlds, this.#layout, {
      switchTo: (world) => void this.#navigation.switchTo(world),
      undo: () => this.#undoOrRedo('undo'),
      redo: () => this.#undoOrRedo('redo'),
      openFiles: (files) => this.#openFiles(files),
      save: () => void this.#save(),
      showRecent: () => this.#showRecent(),
      showKeys: () => this.#showKeys(),
    });
  }

  async start(): Promise<void> {
    const { connection } = this.#host;
    await connection.ready;
    this.#layout.attach(this.#topBar.element, this.#transport.element);
    watchKeys(() => [
      ...(this.#host.mounted?.view.keys ?? []),
      ...this.#transport.keys,
      ...this.#topBar.keys,
    ]);
    watchDrops((files) => this.#openFiles(files));
    addEventListener('paste', (event) => this.#paste(event));
    addEventListener('blur', () => this.#host.lookAway());
    // Back, Forward and a link that differs only after the # do not load the page again.
    addEventListener('popstate', () => void this.#followHistory());

    if (!connection.sharesMemory) {
      const why = crossOriginIsolated ? 'noSharedMemory' : 'notIsolated';
      this.#transport.gauges.explainOneThread(why);
      this.#tray.notify(message(`threads.${why}.reason`));
    }
    await this.#followHistory();
  }

  #showWorld(opened: Opened, left: RunStatus | undefined): void {
    const { open, request, replaced } = opened;
    const { newWorld } = request;
    this.#navigation.noteOpened(opened, left?.activity === 'over');
    this.#layout.show(open.mounted.areas);
    this.#topBar.showWorld(open.work, open.mounted.title);
    this.#transport.playLabel = open.mounted.kind.playLabel;
    this.#timeNotices.expectArrival(newWorld ? undefined : request.journal.changes.at(-1)?.tick);
    if (!replaced) return;

    this.#tray.clearWorldNotices();
    const isSameKind = replaced.open.mounted === open.mounted;
    if (!isSameKind || newWorld?.isSample) void this.#host.simulation.setSpeed(REAL_TIME);
    if (newWorld?.isSample) this.#layout.closePanelOnPhone();
    if (replaced.isSaved && replaced.open.work.edited)
      void this.#offerBack(replaced.open.work, left, isSameKind);
  }

  /** Says what became of replaced work, once the store has answered. */
  async #offerBack(work: Work, last: RunStatus | undefined, isSameKind: boolean): Promise<void> {
    const { store } = this.#autosave;
    const isStored = await store.whenWritten(work.id);
    if (this.#host.opener.current?.work.id === work.id) return;
    const offer = {
      label: say('recent.getBack'),
      onClick: () => void this.#navigation.restore(work),
    };
    if (!isStored) {
      this.#tray.notify(message('recent.notKept', work.title, store.isFull), { offer });
    } else if (isSameKind && last?.activity !== 'over') {
      // A picture's world is the user's own work without a single edit.
      const code = last?.canUndo === false ? 'recent.kept' : 'recent.editsKept';
      this.#tray.notify(message(code, work.title), { offer });
    }
  }

  #showStatus(status: RunStatus): void {
    this.#timeNotices.noteFrame(status);
    this.#autosave.noteFrame(status);
    this.#playback.update(status);
    this.#layout.update(status, this.#playback.isBusy);
    this.#topBar.update(status, this.#playback.isBusy);
    this.#transport.update(status);
    if (!this.#hasFetchedViews) setTimeout(() => fetchViews(this.#host.opener.worlds));
    this.#hasFetchedViews = true;
  }

  async #followHistory(): Promise<void> {
    const left = this.#host.opener.current;
    const address = readAddress();
    if (await this.#navigation.follow(address)) this.#playAsAsked(address);
    if (!left || this.#host.opener.current === left) return;
    // Any open dialog is about the world that was left.
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  }

  #playAsAsked({ parameters, workId }: Address): void {
    const speed = readSpeed(parameters);
    if (speed !== undefined) this.#playback.setSpeed(speed);
    const isReload = workId !== undefined;
    if (isSwitchedOn(parameters, 'play') && !isReload && !prefersReducedMotion()) this.#host.play();
  }

  /** Opens a pasted link, file or text, unless the text is for a field. */
  #paste({ clipboardData, target, defaultPrevented }: ClipboardEvent): void {
    if (!clipboardData || defaultPrevented) return;
    const text = clipboardData.getData('text/plain');
    if (text !== '' && target instanceof Element && target.matches(TEXT_FIELDS)) return;
    const files = [...clipboardData.files];
    const link = files.length === 0 && findLink(text, location.origin + location.pathname);
    if (link) void this.#openLink(link);
    else if (files.length > 0) this.#openFiles(files);
    else if (text.trim() !== '') this.#openFiles([new File([text], say('open.pastedText'))]);
  }

  async #openLink(link: Address): Promise<void> {
    const { opener } = this.#host;
    if (await opener.enqueue(() => openLink(opener, link))) this.#playAsAsked(link);
  }

  #openFiles(files: File[]): void {
    const { opener } = this.#host;
    void opener.enqueue(() => openFiles(opener, files));
  }

  #undoOrRedo(call: 'undo' | 'redo'): void {
    if (this.#playback.isBusy) return;
    this.#timeNotices.expectUndo(this.#playback.goalTick);
    void this.#host.simulation[call]();
  }

  async #save(): Promise<void> {
    const { opener, simulation } = this.#host;
    const work = opener.current?.work;
    if (!work) return;
    const session = await this.#tray.during(message('page.saving'), () => simulation.save());
    download(fileNameFor(work.title, 'rgby'), new Blob([session]));
  }

  #showRecent(): void {
    this.#host.lookAway();
    void showRecentWork(this.#autosave, this.#host.opener, this.#navigation);
  }

  #showKeys(): void {
    const { mounted } = this.#host;
    this.#host.lookAway();
    showKeyList(mounted, [...this.#transport.keys, ...this.#topBar.keys]);
  }
}

/** So that the page needs no network later. It waits for the first picture, which it would delay. */
function fetchViews(worlds: readonly ListedWorld[]): void {
  for (const world of worlds) {
    void world.load();
    void world.loadImageDialog?.();
  }
}

function watchDrops(onFiles: (files: File[]) => void): void {
  const sheet = element('div', { class: 'drop-sheet', hidden: true }, say('open.drop'));
  document.body.append(sheet);

  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.some((type) => type === 'Files')) return;
    event.preventDefault();
    sheet.hidden = false;
  });
  sheet.addEventListener('dragleave', () => (sheet.hidden = true));
  addEventListener('drop', (event) => {
    sheet.hidden = true;
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    onFiles([...event.dataTransfer.files]);
  });
}
