import { InputError } from '#shared/input-error.ts';
import type { Opened, RunStatus } from '#shared/protocol.ts';
import type { Result, WorldTypes } from '#shared/world-types.ts';
import type { Shelf } from '#ui/autosave/autosave-store.ts';
import { Autosave } from '#ui/autosave/autosave.ts';
import { claim, type Claim } from '#ui/autosave/claims.ts';
import type { Work } from '#ui/autosave/entry.ts';
import type { Messages } from '#ui/chrome/messages.ts';
import type { Connection } from '#ui/connection/connection.ts';
import { prefersReducedMotion } from '#ui/kit/index.ts';
import { fileNameFor } from './download.ts';
import { lendSimulation } from './lent-simulation.ts';
import { MountedView, type Services } from './mounted-view.ts';
import { REAL_TIME } from './playback.ts';
import { takeTurns } from './turns.ts';
import type { ListedWorld, View, ViewKind } from './view.ts';

export interface OpenWorld {
  mounted: MountedView;
  work: Work;
  claim: Claim;
}

export interface DeskParts {
  worlds: readonly ListedWorld[];
  connection: Connection;
  shelf: Shelf;
  messages: Messages;
  chooseFile: () => void;
  showPanel: () => void;
  /** `replaced` comes with the last status that it had. */
  onOpened: (opened: OpenWorld, replaced?: { work: Work; status?: RunStatus }) => void;
}

/** How a world comes to be open: its description, and whether it is an entry on the shelf. */
type Arrival = Omit<Work, 'id' | 'world'> & { id?: string };

/** Holds the one open world with its view, and puts another in its place without losing it. */
export class Desk {
  readonly #parts: DeskParts;
  readonly #autosave: Autosave;
  #open?: OpenWorld;
  #status?: RunStatus;
  readonly #inTurn = takeTurns();
  #isOpening = false;
  /** What the shell is offering to a view. Otherwise a view that opens a world was asked by the user. */
  #offering: 'file' | 'link' | undefined;
  #missedFrame = false;

  constructor(parts: DeskParts) {
    this.#parts = parts;
    const alert = (message: string): void => parts.messages.alert(message);
    this.#autosave = new Autosave(parts.connection.simulation, parts.shelf, alert);
  }

  get open(): OpenWorld | undefined {
    return this.#open;
  }

  /** Gives the latest frame to the view, and returns its status if that is new. */
  showFrame(nowMs: number): RunStatus | undefined {
    const read = this.#parts.connection.read();
    if (!read) return undefined;
    const { status } = read.frame;
    const isNew = read.isNew || this.#missedFrame;
    // A world's first frame comes before its view is ready for it.
    this.#missedFrame = this.#isOpening && status.epoch !== this.#status?.epoch;
    if (this.#missedFrame || status.world !== this.#open?.work.world) return undefined;

    if (this.#status && hasLostItsFuture(this.#status, status)) {
      this.#parts.messages.notify('The later ticks were set aside. Undo brings them back.');
    }
    this.#status = status;
    if (isNew) this.#autosave.noteFrame(status);
    this.#open.mounted.view.update(read.frame, isNew, nowMs);
    return isNew ? status : undefined;
  }

  async kindOf(name: string): Promise<ViewKind<WorldTypes>> {
    const { worlds } = this.#parts;
    const listed = worlds.find((world) => world.name === name);
    if (listed) return (await listed.load()).view;
    const names = worlds.map((world) => world.name).join(', ');
    throw new InputError(`There is no world called “${name}”; the worlds are ${names}.`);
  }

  /** Lets a view of this kind try to open something. It comes on the page only if that works. */
  async offer(
    kind: ViewKind<WorldTypes>,
    attempt: (view: View<WorldTypes>) => Promise<void> | undefined,
    { isFile = false } = {},
  ): Promise<void> {
    const mounted = this.#viewOf(kind);
    this.#offering = isFile ? 'file' : 'link';
    try {
      await attempt(mounted.view);
    } finally {
      this.#offering = undefined;
      if (mounted !== this.#open?.mounted) mounted.dispose();
    }
  }

  load(session: Uint8Array, arrival: Arrival): Promise<boolean> {
    const { simulation } = this.#parts.connection;
    return this.#replace(() => simulation.load(arrival.title, session), arrival);
  }

  /** Requests are taken one at a time, so that the last one asked for is the one left open. */
  #replace(
    request: () => Promise<Result<Opened>>,
    arrival: Arrival,
    asker?: MountedView,
  ): Promise<boolean> {
    const { messages } = this.#parts;
    return this.#inTurn(async () => {
      this.#isOpening = true;
      if (this.#status?.seeking) void this.#parts.connection.simulation.pause();
      try {
        const label = `Opening ${arrival.title}`;
        const isKept = await messages.during(label, () => this.#autosave.suspend());
        if (!isKept && !this.#mayLoseEdits()) return false;
        const opened = await messages.during(label, request);
        if (opened.ok) await this.#install(opened.value, arrival, { asker, isKept });
        else messages.alert(opened.reason);
        return opened.ok;
      } finally {
        this.#isOpening = false;
        this.#autosave.resume();
      }
    });
  }

  #mayLoseEdits(): boolean {
    const work = this.#open?.work;
    return (
      !work?.edited ||
      confirm(`Your latest edits to “${work.title}” could not be saved. Go on, and lose them?`)
    );
  }

  /** `isKept` says that the world which is replaced can be got back. */
  async #install(
    { world, warnings }: Opened,
    arrival: Arrival,
    { asker, isKept }: { asker?: MountedView; isKept: boolean },
  ): Promise<void> {
    this.#autosave.forget();
    const { connection, messages, onOpened } = this.#parts;
    const before = this.#open;
    const [kind, claimed] = await Promise.all([this.kindOf(world), claim(arrival.id)]);
    const mounted = asker ?? this.#viewOf(kind);
    const work = { ...arrival, id: claimed.id, world };
    before?.claim.release();
    if (before && before.mounted !== mounted) {
      before.mounted.dispose();
      void connection.simulation.setSpeed(REAL_TIME);
    }

    this.#open = { mounted, work, claim: claimed };
    this.#isOpening = false;
    this.#autosave.follow(work, arrival.id === claimed.id);
    if (before) messages.clearNotices();
    onOpened(
      this.#open,
      before && isKept ? { work: before.work, status: this.#status } : undefined,
    );
    mounted.view.opened?.();
    for (const warning of warnings) messages.notify(warning);
  }

  #viewOf(kind: ViewKind<WorldTypes>): MountedView {
    if (this.#open?.mounted.kind === kind) return this.#open.mounted;
    return new MountedView(kind, (mounted) => this.#servicesFor(mounted));
  }

  #servicesFor(mounted: MountedView): Services {
    const { connection, messages, chooseFile, showPanel } = this.#parts;
    const { simulation } = connection;
    return {
      simulation: lendSimulation(simulation, {
        isOpen: () => this.#open?.mounted === mounted && !this.#isOpening,
        afterOpening: () => this.#inTurn(() => Promise.resolve()),
        hasEdits: () => this.#open?.work.edited === true || this.#status?.canUndo === true,
        onEdit: () => this.#autosave.noteEdit(),
      }),
      open: async (setup, { title, play }) => {
        if (!this.#offering) messages.clearAlert();
        const arrival = { title, edited: false, fromFile: this.#offering === 'file' };
        const create = (): Promise<Result<Opened>> => simulation.create(mounted.kind.name, setup);
        const hasOpened = await this.#replace(create, arrival, mounted);
        if (hasOpened && play && !prefersReducedMotion()) await simulation.play();
        return hasOpened;
      },
      load: (title, session) => {
        messages.clearAlert();
        return this.load(session, { title, edited: false, fromFile: true });
      },
      fileName: (extension) => fileNameFor(this.#open?.work.title ?? '', extension),
      chooseFile,
      showPanel,
      alert: (message) => messages.alert(message),
      clearAlert: () => messages.clearAlert(),
      notify: (message) => messages.notify(message),
    };
  }
}

/** An undo shortens a history too, but it seeks, and so begins a new epoch. */
function hasLostItsFuture(before: RunStatus, now: RunStatus): boolean {
  return now.lastTick < before.lastTick && now.epoch === before.epoch && !now.seeking;
}
