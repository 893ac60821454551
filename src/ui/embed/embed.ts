import { sayMessage } from '#messages/say.ts';
/** The page as a frame in someone else's: one world, a thin bar, and nothing stored. */
import { isPolled, type Frame } from '#shared/protocol.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import { MessageArea } from '#ui/chrome/message-area.ts';
import { Messages } from '#ui/chrome/messages.ts';
import type { Connection } from '#ui/connection/connection.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { element, prefersReducedMotion, requestFrame, startAnimation } from '#ui/kit/index.ts';
import { isSwitchedOn, parseSpeed, readLocation } from '#ui/shell/address.ts';
import { connect, messageServices } from '#ui/shell/connect.ts';
import { reportUncaughtErrors } from '#ui/shell/errors.ts';
import { watchKeys } from '#ui/shell/keyboard.ts';
import { MountedView } from '#ui/shell/mounted-view.ts';
import { Navigation } from '#ui/shell/opening/navigation.ts';
import { WorldOpener, type Opened } from '#ui/shell/opening/world-opener.ts';
import {
  titleOf,
  type KeyBinding,
  type ListedWorld,
  type View,
  type ViewKind,
} from '#ui/shell/view.ts';
import { EmbedBar } from './embed-bar.ts';
import './embed.css';
import { Engagement } from './engagement.ts';
import { NO_STORAGE } from './no-storage.ts';
import { watchHiddenBelow, watchSight } from './sight.ts';

export async function startEmbed(worlds: readonly ListedWorld[]): Promise<void> {
  const messages = new Messages();
  reportUncaughtErrors(messages);
  const connection = await connect(messages);
  await new Embed(worlds, connection, messages).begin();
}

class Embed {
  readonly #worlds: readonly ListedWorld[];
  readonly #connection: Connection;
  readonly #messages: Messages;
  readonly #opener: WorldOpener;
  readonly #navigation: Navigation;
  readonly #simulation: Simulation;
  readonly #address = readLocation();
  readonly #workspace = element('main', { class: 'workspace' });
  readonly #messageArea = new MessageArea();
  readonly #bar: EmbedBar = new EmbedBar({
    toggle: () => this.#pressPlayOrPause(),
    restart: () => this.#restart(),
    fit: () => this.#view?.fit?.(),
    release: () => this.#engagement.release(),
  });
  readonly #engagement = new Engagement(this.#workspace, this.#bar.element, () =>
    this.#view?.lookAway?.(),
  );
  #shownFrame: Frame | undefined;
  #isInSight = false;
  /** It would be playing, if it could be seen. */
  #isWaitingForSight = false;

  constructor(worlds: readonly ListedWorld[], connection: Connection, messages: Messages) {
    this.#worlds = worlds;
    this.#connection = connection;
    this.#messages = messages;
    this.#opener = new WorldOpener({
      ...NO_STORAGE,
      worlds,
      connection,
      mount: (kind) => this.#mount(kind),
      onOpened: (opened) => this.#show(opened),
    });
    this.#navigation = new Navigation({ ...NO_STORAGE, worlds, messages, opener: this.#opener });
    this.#simulation = this.#opener.simulation();
  }

  async begin(): Promise<void> {
    const page = element('div', { class: 'page embed' }, this.#workspace, this.#bar.element);
    document.body.prepend(page);
    watchKeys(() => (this.#engagement.isEngaged ? this.#keys() : []));
    // A frame whose address changes only after the # is not loaded again.
    addEventListener('hashchange', () => location.reload());
    watchSight(page, (isInSight) => this.#noteSight(isInSight));
    watchHiddenBelow(page, (hiddenPx) => page.style.setProperty('--hidden-below', `${hiddenPx}px`));
    startAnimation((nowMs) => this.#drawFrame(nowMs));
    await this.#open();
  }

  get #view(): View<WorldTypes> | undefined {
    return this.#opener.current?.mounted.view;
  }

  /** Escape comes first, so that no world can keep it. */
  #keys(): KeyBinding[] {
    return [
      { keys: ['Escape'], description: 'Back to the page', run: () => this.#engagement.release() },
      ...(this.#view?.keys ?? []),
      { keys: [' '], description: 'Play or pause', run: () => this.#toggle() },
    ];
  }

  /** A link that fails leaves its alert, and no other world in the place of the one that was meant. */
  async #open(): Promise<void> {
    if (!(await this.#navigation.openPastedLink(this.#address))) return;
    const speed = this.#address.parameters.get('speed');
    if (speed !== null) void this.#simulation.setSpeed(parseSpeed(speed));
  }

  #show({ open: { mounted, work }, newWorld, warnings, replaced }: Opened): void {
    const { stage, readouts } = mounted.slots;
    if (!stage.isConnected) this.#workspace.replaceChildren(stage);
    this.#messageArea.moveTo(stage);
    this.#bar.showWorld(
      sayMessage(mounted.kind.playLabel ?? 'Play'),
      readouts,
      'fit' in mounted.view,
    );
    document.title = `${work.title} · RGBY ${titleOf(this.#worlds, work.world)}`;
    mounted.opened(newWorld, work.fromFile);
    requestFrame();
    for (const warning of warnings) this.#messages.notify(warning);

    const isAsked = newWorld?.play === true || isSwitchedOn(this.#address.parameters, 'play');
    if (!replaced) this.#isWaitingForSight = isAsked && !prefersReducedMotion();
    this.#noteSight(this.#isInSight);
  }

  #drawFrame(nowMs: number): void {
    const frame = this.#connection.latestFrame();
    const open = this.#opener.current;
    if (!open || frame?.status.worldId !== open.worldId) return;

    if (isPolled(frame.status)) requestFrame();
    const isNew = frame !== this.#shownFrame;
    if (isNew) this.#bar.update(frame.status);
    this.#shownFrame = frame;
    open.mounted.update(frame, isNew, nowMs);
  }

  #noteSight(isInSight: boolean): void {
    // A pause would also end the way to a link's tick, so a world that has not been seen gets none.
    if (this.#isInSight && !isInSight) this.#suspend();
    this.#isInSight = isInSight;
    if (!isInSight) return;
    if (this.#isWaitingForSight) void this.#simulation.play();
    this.#isWaitingForSight = false;
  }

  /** Pauses until `#noteSight` finds the world in sight. */
  #suspend(): void {
    // A frame that is out of sight gets no animation frames, so the one on show may be old.
    if (this.#connection.latestFrame()?.status.playing) this.#isWaitingForSight = true;
    this.#engagement.release();
    void this.#simulation.pause();
  }

  #restart(): void {
    this.#suspend();
    void this.#open();
  }

  /** A game, which is a view that can look away, needs the keys from the moment that it starts. */
  #pressPlayOrPause(): void {
    const startsGame = !this.#shownFrame?.status.playing && this.#view?.lookAway !== undefined;
    if (startsGame) this.#engagement.engage();
    else this.#engagement.release();
    this.#toggle();
  }

  #toggle(): void {
    if (this.#shownFrame?.status.playing) void this.#simulation.pause();
    else this.#opener.current?.mounted.play();
  }

  #mount(kind: ViewKind<WorldTypes>): MountedView {
    const doNothing = (): void => undefined;
    const simulation = this.#opener.simulation(kind.name);
    // A game that pauses because nobody steers it must not go on by itself.
    const pause = (): Promise<void> => {
      this.#isWaitingForSight = false;
      return simulation.pause();
    };
    return new MountedView(kind, {
      ...messageServices(this.#messages),
      simulation: { ...simulation, pause },
      isEmbedded: true,
      open: (newWorld) => this.#navigation.openNew(kind.name, newWorld),
      load: (title, session) => this.#navigation.openSession(title, session),
      fileName: (extension) => `${kind.name}.${extension}`,
      chooseFile: doNothing,
      keepAttachment: doNothing,
      showPanel: doNothing,
    });
  }
}
