/** What the full page and an embed share: the worker, the open world's view, and the loop that draws it. */
import { message, type Message } from '#messages/message.ts';
import { isMessage, say } from '#messages/say.ts';
import { writeOneFile } from '#shared/one-file.ts';
import {
  isPolled,
  type Frame,
  type LogChange,
  type RunStatus,
  type WorldTypes,
} from '#shared/protocol.ts';
import type { Result } from '#shared/result.ts';
import type { Autosave } from '#ui/autosave/autosave.ts';
import { presentTitle } from '#ui/autosave/entry.ts';
import { Connection } from '#ui/connection/connection.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { runSteps } from '#ui/kit/browser.ts';
import { download } from '#ui/kit/dom.ts';
import { requestFrame, startAnimation } from '#ui/kit/drawing.ts';
import {
  WorldOpener,
  requestToLoad,
  requestToMake,
  type MountedView,
  type OpenRequest,
  type OpenWorld,
  type Opened,
} from '#ui/opening/world-opener.ts';
import { reserveArea, type MessageTray } from '#ui/shell/message-tray.ts';
import { readOneFileBuild } from '#ui/shell/one-file.ts';
import { titleOf, type ListedWorld, type Shell, type ViewKind } from '#ui/shell/view.ts';
import { WorldPause } from '#ui/shell/world-pause.ts';
import { createAreas } from './layout.ts';

/** A world that kills every worker it is given must not keep the page restarting for ever. */
const MOST_DEATHS = 4;
const DEATHS_WINDOW_MS = 30_000;

/** What the full page and an embed do differently. */
interface Surroundings {
  autosave?: Autosave;
  /** Replaces parts of what a view is given. */
  adaptShell(shell: Shell<WorldTypes>): Partial<Shell<WorldTypes>>;
  /** Called before the view is told of the world. `left` is the last status of the one that it replaced. */
  showWorld(opened: Opened, left: RunStatus | undefined): void;
  /** Called after the view has been told. */
  autoplay(opened: Opened): void;
  showStatus(status: RunStatus): void;
  onPicture?(): void;
  onLogChange?: (change: LogChange) => void;
}

type Known = Pick<OpenRequest, 'newWorld' | 'attachment'>;

export class WorldHost {
  readonly connection: Connection;
  readonly opener: WorldOpener;
  /** Reaches whichever world is open. */
  readonly simulation: Simulation;
  /** The open world's frame that is on screen. */
  frame: Frame | undefined;
  readonly #around: Surroundings;
  #deathsMs: number[] = [];
  /** What a new view of the open world must be told. One that came from a file is as if restored. */
  #known: Known = {};

  constructor(worlds: readonly ListedWorld[], tray: MessageTray, around: Surroundings) {
    this.#around = around;
    this.connection = new Connection({
      onProgress: (label, fraction) => tray.progress(label, fraction),
      onFrame: requestFrame,
      onNotice: (news) => tray.notify(news, { isGeneral: true }),
      onLogChange: around.onLogChange,
      onDeath: (cause) => void this.#restartWorker(cause),
    });
    this.opener = new WorldOpener({
      worlds,
      tray,
      connection: this.connection,
      autosave: around.autosave,
      mount: (kind) => this.#mount(kind),
      onOpened: (opened) => this.#show(opened),
    });
    this.simulation = this.opener.simulation();
    startAnimation((nowMs) => this.#draw(nowMs));
  }

  get mounted(): MountedView | undefined {
    return this.opener.current?.mounted;
  }

  play(): void {
    if (this.mounted?.view.play) this.mounted.view.play();
    else void this.simulation.play();
  }

  lookAway(): void {
    this.mounted?.view.lookAway?.();
  }

  /** Gives the open world a new view, in the present language. `place` puts that on the page. */
  remount(place: (open: OpenWorld) => void): void {
    const open = this.opener.current;
    if (!open) return;
    const speed = this.frame?.status.speed;
    open.mounted.dispose();
    open.mounted = this.#mount(open.mounted.kind);
    open.work.title = presentTitle(open.work);
    this.frame = undefined;
    place(open);
    this.#tellView(open, this.#known);
    // A view sets a sample's own speed as it is told of it.
    if (speed !== undefined) void this.simulation.setSpeed(speed);
  }

  #mount(kind: ViewKind<WorldTypes>): MountedView {
    const { opener } = this;
    const { tray } = opener;
    const areas = createAreas();
    const simulation = opener.simulation(kind.name);
    const pause = new WorldPause(simulation);
    const lifetime = new AbortController();
    const shell: Shell<WorldTypes> = {
      ...areas,
      simulation,
      pause,
      signal: lifetime.signal,
      isEmbedded: false,
      open: (newWorld) => opener.enqueue(() => opener.open(requestToMake(kind.name, newWorld))),
      load: (title, session) => opener.enqueue(() => opener.open(requestToLoad(title, session))),
      titleMessage() {
        const stored = opener.current?.work.titleMessage;
        return isMessage(stored) ? stored : undefined;
      },
      fileName: (extension) => fileNameFor(opener.current?.work.title ?? '', extension),
      download,
      exportWebPage: () => tray.during(message('oneFile.writing'), () => this.#exportWebPage()),
      keepAttachment: (attachment) => {
        this.#known.attachment = attachment;
        this.#around.autosave?.attach(attachment);
      },
      chooseFile: () => undefined,
      showPanel: () => undefined,
      alert: (error) => tray.alert(error),
      clearAlert: () => tray.clearAlert(),
      withdrawAlert: (error) => tray.withdraw(error),
      notify: (news, offer) => tray.notify(news, { offer }),
    };
    const view = kind.mount({ ...shell, ...this.#around.adaptShell(shell) });
    reserveArea('message', areas.stage);
    function dispose(): void {
      pause.reset();
      lifetime.abort();
      view.dispose?.();
    }
    return { kind, title: titleOf(opener.worlds, kind.name), view, areas, pause, dispose };
  }

  async #exportWebPage(): Promise<void> {
    if (!this.opener.current) return;
    const { world, title, titleMessage } = this.opener.current.work;
    const [session, page] = await Promise.all([this.simulation.save(), readOneFileBuild()]);
    const pieces = await runSteps(writeOneFile(page, { world, title, titleMessage, session }));
    download(fileNameFor(title, 'html'), new Blob(pieces, { type: 'text/html' }));
  }

  #show(opened: Opened): void {
    const { newWorld, attachment } = opened.request;
    const left = this.frame?.status;
    this.frame = undefined;
    this.#known = { newWorld: opened.open.work.fromFile ? undefined : newWorld, attachment };
    this.#around.showWorld(opened, left);
    this.#tellView(opened.open, opened.request);
    if (newWorld?.tick !== undefined) void this.simulation.seek(newWorld.tick);
    for (const warning of opened.warnings) this.opener.tray.notify(warning);
    this.#around.autoplay(opened);
  }

  #tellView({ work, mounted }: OpenWorld, { newWorld, attachment }: Known): void {
    document.title = say('page.title', work.title, mounted.title);
    mounted.pause.reset();
    mounted.view.opened?.(newWorld, work.fromFile, attachment);
    requestFrame();
  }

  #draw(nowMs: number): void {
    const frame = this.connection.latestFrame();
    const open = this.opener.current;
    // Skip a frame of another world: a world's first may come before the page has switched to it.
    if (!open || frame?.status.worldId !== open.worldId) return;

    if (isPolled(frame.status)) requestFrame();
    const isNew = frame !== this.frame;
    this.frame = frame;
    if (isNew) {
      this.#around.showStatus(frame.status);
      open.mounted.pause.note(frame.status);
    }
    if (open.mounted.view.update(frame, isNew, nowMs)) this.#around.onPicture?.();
  }

  /** Brings the world back in a new worker, and says how that went. */
  async #restartWorker(cause: Message): Promise<void> {
    const { tray } = this.opener;
    const nowMs = performance.now();
    this.#deathsMs = [...this.#deathsMs.filter((atMs) => nowMs - atMs < DEATHS_WINDOW_MS), nowMs];
    const outcome: Result =
      this.#deathsMs.length > MOST_DEATHS
        ? { ok: false, reason: message('worker.keepsStopping') }
        : await tray.during(message('worker.restoring'), () => this.connection.restart());
    const news = outcome.ok
      ? message('worker.restored', cause)
      : message('worker.notRestored', cause, outcome.reason);
    tray.alert(news, { lastsWhilePaused: true });
  }
}

const LONGEST_STEM = 80;

/** A file name that every system accepts, from a title that may itself be a file's name. */
export function fileNameFor(title: string, extension: string): string {
  const words = title.replace(/\.[a-z]{2,4}$/i, '').match(/([\p{L}\p{N}_]\p{M}*)+/gu) ?? ['world'];
  return `${words.join('-').slice(0, LONGEST_STEM)}.${extension}`;
}
