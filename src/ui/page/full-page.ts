/** The whole page: joins the bars, the keys, the address and the autosave to the open world. */
import { LANGUAGE_NAMES, type Language } from '#messages/languages.ts';
import { message } from '#messages/message.ts';
import { namesWorld } from '#shared/link.ts';
import type { RunStatus } from '#shared/protocol.ts';
import { Autosave } from '#ui/autosave/autosave.ts';
import { fetchCode } from '#ui/kit/browser.ts';
import { closeDialogs } from '#ui/kit/controls.ts';
import { download } from '#ui/kit/dom.ts';
import { prefersReducedMotion } from '#ui/kit/drawing.ts';
import { openFiles, openLink } from '#ui/opening/links-and-files.ts';
import { Navigation } from '#ui/opening/navigation.ts';
import type { OpenWorld, Opened } from '#ui/opening/world-opener.ts';
import { isSwitchedOn, readAddress, readSpeed, type Address } from '#ui/shell/address.ts';
import { FullScreen } from '#ui/shell/full-screen.ts';
import { watchKeys } from '#ui/shell/keyboard.ts';
import { rememberLanguage, useLanguage } from '#ui/shell/language.ts';
import { MessageTray } from '#ui/shell/message-tray.ts';
import { IS_ONE_FILE, OWN_WORLD } from '#ui/shell/one-file.ts';
import { Playback, REAL_TIME } from '#ui/shell/playback.ts';
import type { KeyBinding, ListedWorld } from '#ui/shell/view.ts';
import { showKeyList, showLinks } from './dialogs.ts';
import { watchDrops, watchPastes } from './drop-and-paste.ts';
import { createGauges, type Gauges } from './gauges.ts';
import { Layout } from './layout.ts';
import { previewOf, showRecentWork } from './recent-work.ts';
import { TimeNotices } from './time-notices.ts';
import { createTopBar, type TopBar } from './top-bar.ts';
import { createTransport, type Transport } from './transport.ts';
import { WorkNotices } from './work-notices.ts';
import { WorldHost, fileNameFor } from './world-host.ts';

/** What stands above and below the world. */
interface Bars {
  topBar: TopBar;
  transport: Transport;
  gauges: Gauges;
  keys: KeyBinding[];
}

export async function startFullPage(worlds: readonly ListedWorld[]): Promise<void> {
  // The likeliest view is fetched while the worker starts.
  const named = readAddress().parameters.get('world');
  void (worlds.find(({ name }) => name === named) ?? worlds[0]).load();

  const tray = new MessageTray();
  const timeNotices = new TimeNotices(tray);
  const layout = new Layout();
  const fullScreen = new FullScreen(tray, (isOn) => layout.followFullScreen(isOn));
  const autosave: Autosave = new Autosave(tray, {
    preview: (work) =>
      host.frame && opener.current?.work === work
        ? previewOf(opener.current.mounted, host.frame)
        : {},
    onFailure(failure, isFull) {
      const makeRoom = { label: 'autosave.makeRoom', onClick: showRecent } as const;
      tray.setStandingAlert(failure, isFull ? makeRoom : undefined);
    },
  });
  const host: WorldHost = new WorldHost(worlds, tray, {
    autosave,
    adaptShell: () => ({
      share: (choices) => opener.current && showLinks(opener.current.work, choices),
      chooseFile: () => bars.topBar.chooseFile(),
      showPanel: () => layout.setPanelOpen(true),
    }),
    showWorld,
    autoplay({ request }) {
      if (request.newWorld?.play && !prefersReducedMotion()) void simulation.play();
    },
    showStatus,
    onPicture: () => bars.gauges.countPicture(),
    onLogChange(change) {
      autosave.noteChange(change);
      timeNotices.noteChange(change);
    },
  });
  const { opener, simulation } = host;
  const navigation = new Navigation(opener, autosave, (news) => timeNotices.notifyOnArrival(news));
  const workNotices = new WorkNotices(opener, autosave.store, navigation);
  const playback = new Playback(simulation, () => host.play(), opener.whenIdle);
  let hasFetchedViews = false;

  const { sharesMemory } = await host.connection.ready;
  const whyNotIsolated = IS_ONE_FILE ? 'oneFile' : 'notIsolated';
  const whyOneThread = crossOriginIsolated ? 'noSharedMemory' : whyNotIsolated;
  let bars = showBars();
  watchKeys(() => [...fullScreen.keys, ...(host.mounted?.view.keys ?? []), ...bars.keys]);
  watchDrops(takeFiles);
  watchPastes(takeFiles, (link) => void followLink(link));
  addEventListener('blur', () => host.lookAway());
  // Back, Forward and a link that differs only after the # do not load the page again.
  addEventListener('popstate', () => void followHistory());

  if (!sharesMemory && !IS_ONE_FILE) tray.notify(message(`threads.${whyOneThread}.reason`));
  const startsInGallery = IS_ONE_FILE && !OWN_WORLD && isFirstPlainVisit(readAddress());
  await followHistory();
  if (startsInGallery) host.mounted?.view.browse?.();

  function showBars(): Bars {
    const gauges = createGauges(sharesMemory ? undefined : whyOneThread);
    const transport = createTransport(playback, gauges, layout.areas.readouts);
    const topBar = createTopBar(worlds, layout, fullScreen.enterButton(), {
      switchTo: (world) => void navigation.switchTo(world),
      undo: () => undoOrRedo('undo'),
      redo: () => undoOrRedo('redo'),
      openFiles: takeFiles,
      save: () => void save(),
      showRecent,
      showKeys,
      switchLanguage: (language) => void opener.enqueue(() => switchLanguage(language)),
    });
    transport.element.append(fullScreen.exitButton());
    layout.attach(topBar.element, transport.element, fullScreen.legend);
    return { topBar, transport, gauges, keys: [...transport.keys, ...topBar.keys] };
  }

  /** Builds again all that has words in it. The world is in the worker, and goes on meanwhile. */
  async function switchLanguage(language: Language): Promise<false> {
    await fetchCode(message('common.verbatim', LANGUAGE_NAMES[language]), useLanguage(language));
    rememberLanguage(language);
    // After a click, the focus must not stay on the switch, or Space would switch back.
    const isByKeyboard = document.activeElement?.matches(':focus-visible');
    host.lookAway();
    closeDialogs();
    tray.reword();
    bars = showBars();
    host.remount(place);
    if (isByKeyboard) bars.topBar.focusLanguage();
    return false;
  }

  function place({ work, mounted }: OpenWorld): void {
    layout.show(mounted.areas);
    fullScreen.setLegend(mounted.view.legend);
    bars.topBar.showWorld(work, mounted.title);
  }

  function showWorld(opened: Opened, left: RunStatus | undefined): void {
    const { request, replaced } = opened;
    const { newWorld } = request;
    navigation.noteOpened(opened, left?.activity === 'over');
    place(opened.open);
    timeNotices.expectArrival(newWorld ? undefined : request.journal.changes.at(-1)?.tick);
    workNotices.noteOpened(opened, left);
    if (!replaced) return;

    tray.clearWorldNotices();
    const isSameKind = replaced.open.mounted === opened.open.mounted;
    if (!isSameKind || newWorld?.isSample) void simulation.setSpeed(REAL_TIME);
    if (newWorld?.isSample) layout.closePanelOnPhone();
  }

  function showStatus(status: RunStatus): void {
    timeNotices.noteFrame(status);
    autosave.noteFrame(status);
    playback.update(status);
    layout.update(status, playback.isBusy);
    bars.topBar.update(status, playback.isBusy);
    bars.transport.update(status, host.mounted?.kind.playLabel);
    if (!hasFetchedViews) setTimeout(() => fetchViews(worlds));
    hasFetchedViews = true;
  }

  async function followHistory(): Promise<void> {
    const left = opener.current;
    const address = readAddress();
    if (await navigation.follow(address)) playAsAsked(address);
    // Any open dialog is about the world that was left.
    if (left && opener.current !== left) closeDialogs();
  }

  function playAsAsked({ parameters, workId }: Address): void {
    const speed = readSpeed(parameters);
    if (speed !== undefined) playback.setSpeed(speed);
    const isReload = workId !== undefined;
    if (isSwitchedOn(parameters, 'play') && !isReload && !prefersReducedMotion()) host.play();
  }

  async function followLink(link: Address): Promise<void> {
    if (await opener.enqueue(() => openLink(opener, link))) playAsAsked(link);
  }

  function takeFiles(files: File[], inFolders: File[] = []): void {
    void opener.enqueue(() => openFiles(opener, files, inFolders));
  }

  function undoOrRedo(call: 'undo' | 'redo'): void {
    if (playback.isBusy) return;
    timeNotices.expectUndo(playback.goalTick);
    void simulation[call]();
  }

  async function save(): Promise<void> {
    const work = opener.current?.work;
    if (!work) return;
    const session = await tray.during(message('page.saving'), () => simulation.save());
    download(fileNameFor(work.title, 'rgby'), new Blob([session]));
  }

  function showRecent(): void {
    host.lookAway();
    void showRecentWork(autosave, opener, navigation);
  }

  function showKeys(): void {
    host.lookAway();
    showKeyList(host.mounted, [...bars.keys, ...fullScreen.keys]);
  }
}

function isFirstPlainVisit(address: Address): boolean {
  return address.workId === undefined && !namesWorld(address);
}

/** So that the page needs no network later. It waits for the first picture, which it would delay. */
function fetchViews(worlds: readonly ListedWorld[]): void {
  for (const world of worlds) {
    void world.load();
    void world.loadImageDialog?.();
  }
}
