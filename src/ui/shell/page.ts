import { sayMessage } from '#messages/say.ts';
import { isPolled, type Frame, type LogChange, type RunStatus } from '#shared/protocol.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import { AttachmentSaver } from '#ui/autosave/attachment-saver.ts';
import { AutosaveStore } from '#ui/autosave/autosave-store.ts';
import { Autosave } from '#ui/autosave/autosave.ts';
import { claim } from '#ui/autosave/claims.ts';
import { watchHints } from '#ui/chrome/hints.ts';
import { showKeyList } from '#ui/chrome/key-list.ts';
import { Layout } from '#ui/chrome/layout.ts';
import { Messages } from '#ui/chrome/messages.ts';
import { showLinks } from '#ui/chrome/share-dialog.ts';
import { TopBar, type TopBarActions } from '#ui/chrome/top-bar.ts';
import { Transport } from '#ui/chrome/transport.ts';
import type { Connection } from '#ui/connection/connection.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { prefersReducedMotion, requestFrame, startAnimation } from '#ui/kit/index.ts';
import {
  isSwitchedOn,
  parseSpeed,
  readAddress,
  readLocation,
  rememberFallback,
  rememberWork,
  type Address,
} from './address.ts';
import { connect, messageServices } from './connect.ts';
import { download, fileNameFor } from './download.ts';
import { reportUncaughtErrors } from './errors.ts';
import { watchDropsAndPastes } from './incoming-files.ts';
import { whyOneThread } from './isolation.ts';
import { watchKeys } from './keyboard.ts';
import { MountedView } from './mounted-view.ts';
import { Navigation } from './opening/navigation.ts';
import { WorldOpener, type Opened, type OpenWorld } from './opening/world-opener.ts';
import { Playback, REAL_TIME } from './playback.ts';
import { previewOf } from './preview.ts';
import { RecentWork } from './recent-work.ts';
import { shellKeys } from './shell-keys.ts';
import { TimeMessages } from './time-messages.ts';
import { titleOf, type KeyBinding, type ListedWorld, type ViewKind } from './view.ts';

export async function startPage(worlds: readonly ListedWorld[]): Promise<void> {
  const messages = new Messages();
  reportUncaughtErrors(messages);

  // The likeliest view is fetched while the worker starts.
  const named = readLocation().parameters.get('world');
  void (worlds.find(({ name }) => name === named) ?? worlds[0]).load();
  const store = new AutosaveStore();
  // The browser opens the database meanwhile too.
  void store.list();
  const makeRoom = { label: 'Make room', onClick: () => page.showRecent() };
  const autosave = new Autosave(store, (failure, isFull) =>
    messages.setStandingAlert(failure, isFull ? makeRoom : undefined),
  );
  const attachments = new AttachmentSaver(store, messages);
  const connection = await connect(messages, (change) => page.noteChange(change));
  const page: Page = new Page({ worlds, connection, messages, store, autosave, attachments });
  await page.begin();
}

/** So that the page needs no network later. It waits for the first picture, which it would delay. */
function fetchTheRest(worlds: readonly ListedWorld[]): void {
  for (const world of worlds) {
    void world.load();
    void world.loadImageDialog?.();
  }
}

interface PageParts {
  worlds: readonly ListedWorld[];
  connection: Connection;
  messages: Messages;
  store: AutosaveStore;
  autosave: Autosave;
  attachments: AttachmentSaver;
}

/** Joins the bars, the keys and the open world. */
class Page {
  readonly #parts: PageParts;
  readonly #layout = new Layout();
  readonly #opener: WorldOpener;
  readonly #navigation: Navigation;
  readonly #recentWork: RecentWork;
  readonly #timeMessages: TimeMessages;
  readonly #simulation: Simulation;
  readonly #playback: Playback;
  readonly #topBar: TopBar;
  readonly #transport: Transport;
  readonly #keys: KeyBinding[];
  #shownFrame: Frame | undefined;

  constructor(parts: PageParts) {
    this.#parts = parts;
    this.#timeMessages = new TimeMessages(parts.messages);
    this.#opener = new WorldOpener({
      ...parts,
      mount: (kind) => this.#mount(kind),
      preview: (open) => previewOf(open.mounted, this.#frameOf(open)),
      confirmLoss: ({ title }) =>
        confirm(`“${title}” could not be saved as it now is. Go on, and risk your latest work?`),
      onOpened: (opened) => this.#show(opened),
    });
    this.#navigation = new Navigation({
      ...parts,
      opener: this.#opener,
      claim,
      rememberWork,
      rememberFallback,
      isGameOver: () => this.#frameOf(this.#opener.current)?.status.activity === 'over',
      notifyOnArrival: (notice) => this.#timeMessages.notifyOnArrival(notice),
    });
    this.#recentWork = new RecentWork({
      ...parts,
      openWork: () => this.#opener.current?.work,
      restore: (work) => void this.#navigation.restore(work),
    });
    this.#simulation = this.#opener.simulation();
    this.#playback = new Playback(
      this.#simulation,
      () => this.#play(),
      (call) => this.#opener.whenIdle(call),
    );

    const actions = this.#actions();
    this.#keys = shellKeys(this.#playback, {
      ...actions,
      chooseFile: () => this.#topBar.chooseFile(),
      togglePanel: () => this.#layout.togglePanel(),
    });
    this.#topBar = new TopBar(parts.worlds, this.#layout, actions);
    this.#transport = new Transport(this.#playback, this.#layout.slots.readouts);
  }

  async begin(): Promise<void> {
    this.#layout.attach(this.#topBar.element, this.#transport.element);
    watchHints();
    watchKeys(() => [...(this.#opener.current?.mounted.view.keys ?? []), ...this.#keys]);
    watchDropsAndPastes(
      (files) => void this.#navigation.openFiles(files),
      (link) => void this.#openPastedLink(link),
    );
    addEventListener('blur', () => this.#lookAway());
    // Back, Forward and a link that differs only after the # do not load the page again.
    addEventListener('popstate', () => void this.#followHistory());
    startAnimation((nowMs) => this.#drawFrame(nowMs));

    if (!this.#parts.connection.sharesMemory) {
      const { brief, reason } = whyOneThread();
      this.#transport.gauges.explainSingleThread(brief, reason);
      this.#parts.messages.notify(reason);
    }
    await this.#followAddress();
  }

  noteChange(change: LogChange): void {
    this.#parts.autosave.noteChange(change);
    this.#timeMessages.noteChange(change);
  }

  showRecent(): void {
    this.#lookAway();
    void this.#recentWork.show();
  }

  #drawFrame(nowMs: number): void {
    const frame = this.#parts.connection.latestFrame();
    const open = this.#opener.current;
    // A world's first frame may come before the page has switched to it.
    if (!open || frame?.status.worldId !== open.worldId) return;

    if (isPolled(frame.status)) requestFrame();
    const isNew = frame !== this.#shownFrame;
    if (isNew) this.#showStatus(frame.status);
    if (!this.#shownFrame) setTimeout(() => fetchTheRest(this.#parts.worlds));
    this.#shownFrame = frame;
    if (open.mounted.update(frame, isNew, nowMs)) this.#transport.gauges.countPicture();
  }

  /** The frame on show, unless it is still that of the world before. */
  #frameOf(open: OpenWorld | undefined): Frame | undefined {
    return this.#shownFrame?.status.worldId === open?.worldId ? this.#shownFrame : undefined;
  }

  #showStatus(status: RunStatus): void {
    this.#timeMessages.noteFrame(status);
    this.#parts.autosave.noteFrame(status);
    this.#playback.update(status);
    this.#layout.update(status, this.#playback.isBusy);
    this.#topBar.update(status, this.#playback.isBusy);
    this.#transport.update(status);
  }

  async #followAddress(): Promise<void> {
    const address = readAddress();
    if (await this.#navigation.follow(address)) this.#playAsAsked(address);
  }

  /** A dialog that is open by then is about the world that was left. */
  async #followHistory(): Promise<void> {
    const left = this.#opener.current;
    await this.#followAddress();
    if (this.#opener.current === left) return;
    for (const dialog of document.querySelectorAll('dialog')) dialog.close();
  }

  async #openPastedLink(link: Address): Promise<void> {
    if (await this.#navigation.openPastedLink(link)) this.#playAsAsked(link);
  }

  #playAsAsked({ parameters, workId }: Address): void {
    const speed = parameters.get('speed');
    if (speed !== null) this.#playback.setSpeed(parseSpeed(speed));
    const isReload = workId !== undefined;
    if (isSwitchedOn(parameters, 'play') && !isReload && !prefersReducedMotion()) this.#play();
  }

  #mount(kind: ViewKind<WorldTypes>): MountedView {
    return new MountedView(kind, {
      ...messageServices(this.#parts.messages),
      simulation: this.#opener.simulation(kind.name),
      isEmbedded: false,
      open: (newWorld) => this.#navigation.openNew(kind.name, newWorld),
      load: (title, session) => this.#navigation.openSession(title, session),
      fileName: (extension) => fileNameFor(this.#opener.current?.work.title ?? '', extension),
      share: (choices) => showLinks(kind.name, this.#opener.current?.work.title ?? '', choices),
      chooseFile: () => this.#topBar.chooseFile(),
      keepAttachment: (attachment) => {
        const work = this.#opener.current?.work;
        if (work) void this.#parts.attachments.save(work.id, attachment);
        this.#parts.autosave.noteAttachment();
      },
      showPanel: () => this.#layout.setPanelOpen(true),
    });
  }

  #show({ open, newWorld, attachment, warnings, goalTick, replaced }: Opened): void {
    const { mounted, work } = open;
    const { messages } = this.#parts;
    this.#layout.show(mounted.slots);
    this.#topBar.showWorld(
      { name: work.world, title: titleOf(this.#parts.worlds, work.world) },
      work.title,
    );
    this.#transport.playLabel = sayMessage(mounted.kind.playLabel ?? 'Play');
    if (replaced) {
      messages.clearWorldNotices();
      const isSameKind = replaced.open.mounted === mounted;
      if (!isSameKind || newWorld?.isSample) void this.#simulation.setSpeed(REAL_TIME);
      if (newWorld?.isSample) this.#layout.closePanelOnPhone();
      if (replaced.isSaved && replaced.open.work.edited) {
        const isWorthMention = isSameKind && this.#shownFrame?.status.activity !== 'over';
        // A picture's world is the user's own work without a single edit.
        const hasEdits = this.#shownFrame?.status.canUndo ?? true;
        void this.#recentWork.offerBack(replaced.open.work, isWorthMention, hasEdits);
      }
    }

    this.#timeMessages.expectArrival(newWorld ? undefined : goalTick);
    mounted.opened(newWorld, work.fromFile, attachment);
    requestFrame();
    for (const warning of warnings) messages.notify(warning);
    if (newWorld?.play && !prefersReducedMotion()) void this.#simulation.play();
  }

  #play(): void {
    this.#opener.current?.mounted.play();
  }

  #undoOrRedo(call: 'undo' | 'redo'): void {
    if (this.#playback.isBusy) return;
    this.#timeMessages.expectUndo(this.#playback.goalTick);
    void this.#simulation[call]();
  }

  #lookAway(): void {
    this.#opener.current?.mounted.view.lookAway?.();
  }

  #actions(): TopBarActions {
    return {
      switchTo: (world) => void this.#navigation.switchTo(world),
      undo: () => this.#undoOrRedo('undo'),
      redo: () => this.#undoOrRedo('redo'),
      openFiles: (files) => void this.#navigation.openFiles(files),
      save: () => void this.#save(),
      showRecent: () => this.showRecent(),
      showKeys: () => {
        this.#lookAway();
        const mounted = this.#opener.current?.mounted;
        showKeyList(
          titleOf(this.#parts.worlds, mounted?.kind.name ?? ''),
          mounted?.view.keys ?? [],
          this.#keys,
        );
      },
    };
  }

  async #save(): Promise<void> {
    const work = this.#opener.current?.work;
    if (!work) return;
    const session = await this.#parts.messages.during('Saving', () => this.#simulation.save());
    download(fileNameFor(work.title, 'rgby'), new Blob([session]));
  }
}
