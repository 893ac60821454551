/**
 * Holds the open world, and puts another in its place. If any step fails, the open world goes on.
 * Meanwhile edits are declined, and calls through `whenIdle` wait for whichever world is left open.
 */
import { message, type Message } from '#messages/message.ts';
import { say } from '#messages/say.ts';
import { InputError } from '#shared/input-error.ts';
import { NO_WORLD, type WorldId, type WorldTypes } from '#shared/protocol.ts';
import { valueOf } from '#shared/result.ts';
import type { Autosave } from '#ui/autosave/autosave.ts';
import { presentTitle, titled, type Work } from '#ui/autosave/entry.ts';
import type { WorkLock } from '#ui/autosave/tab-locks.ts';
import type { Connection } from '#ui/connection/connection.ts';
import { journalOf, type Journal } from '#ui/connection/journal.ts';
import type { Simulation } from '#ui/connection/simulation.ts';
import { reasonOf } from '#ui/kit/browser.ts';
import type { MessageTray } from '#ui/shell/message-tray.ts';
import type { Areas, Attachment, ListedWorld, NewWorld, View, ViewKind } from '#ui/shell/view.ts';
import type { WorldPause } from '#ui/shell/world-pause.ts';

export interface OpenRequest {
  journal: Journal;
  /** How Recent work will describe it. It has an id if it comes from there. */
  work: Omit<Work, 'id' | 'world'> & { id?: string };
  /** The lock on its entry, if it has one already. The opener releases it, also if the opening fails. */
  lock?: WorkLock;
  /** What a view made of a link, a file or a click, unless the origin is a session. */
  newWorld?: NewWorld;
  /** What was stored with it, if it comes from Recent work. */
  attachment?: Attachment;
  /** It is the world that this file was exported with. */
  isOwnWorld?: boolean;
}

/** A view with its own areas, which may or may not be on the page. */
export interface MountedView {
  kind: ViewKind<WorldTypes>;
  /** The title of its kind of world. */
  title: string;
  view: View<WorldTypes>;
  areas: Areas;
  pause: WorldPause;
  dispose(): void;
}

export interface OpenWorld {
  worldId: WorldId;
  work: Work;
  mounted: MountedView;
  lock: WorkLock | undefined;
}

export interface Opened {
  open: OpenWorld;
  request: OpenRequest;
  warnings: Message[];
  /** The world that it replaced, and whether that can be got back. */
  replaced: { open: OpenWorld; isSaved: boolean } | undefined;
}

interface OpenerParts {
  worlds: readonly ListedWorld[];
  tray: MessageTray;
  connection: Connection;
  /** Without it, nothing is stored. */
  autosave: Autosave | undefined;
  mount(kind: ViewKind<WorldTypes>): MountedView;
  onOpened(opened: Opened): void;
}

/** The edits so far are kept by the tab that has the original. */
const UNTOUCHED_COPY = { isCopy: true, edited: false, isNamed: false };

export class WorldOpener {
  readonly worlds: readonly ListedWorld[];
  readonly tray: MessageTray;
  current: OpenWorld | undefined;
  readonly #parts: OpenerParts;
  #isOpening = false;
  readonly #waitingCalls: (() => void)[] = [];
  #lastAction = Promise.resolve(false);

  constructor(parts: OpenerParts) {
    this.worlds = parts.worlds;
    this.tray = parts.tray;
    this.#parts = parts;
  }

  /** Calls to whichever world is open. Given a kind of world, they reach only a world of that kind. */
  simulation(world?: string): Simulation {
    return this.#parts.connection.simulation((purpose) => {
      const { current } = this;
      if (!current || (world !== undefined && world !== current.work.world)) return NO_WORLD;
      // An edit after the last save would be shown, and then lost.
      return purpose === 'edit' && this.#isOpening ? NO_WORLD : current.worldId;
    });
  }

  /** Makes a call at once, or after the opening under way, when it reaches the world that is left open. */
  readonly whenIdle = (call: () => void): void => {
    if (this.#isOpening) this.#waitingCalls.push(call);
    else call();
  };

  /**
   * Runs an action of the user's after any earlier ones, so that the last one asked for is left open.
   * Its failures become an alert. Resolves to whether it opened a world.
   */
  enqueue(action: () => Promise<boolean>): Promise<boolean> {
    const run = (): Promise<boolean> => this.tray.gather(() => action().catch(this.report));
    return (this.#lastAction = this.#lastAction.then(run));
  }

  readonly report = (error: unknown): false => {
    this.tray.alert(reasonOf(error));
    return false;
  };

  /** Fetches one world's view, and no other's. */
  async loadView(world: string): Promise<ViewKind<WorldTypes>> {
    const listed = this.worlds.find(({ name }) => name === world);
    if (listed) return (await listed.load()).view;
    const names = this.worlds.map(({ name }) => name);
    throw new InputError(message('open.unknownWorld', world, names));
  }

  /** Call from an enqueued action. Rejects if a step fails, and gives false if the user would rather not. */
  async open(request: OpenRequest): Promise<boolean> {
    if (this.#isOpening) throw new Error('A world is already opening.');
    this.#isOpening = true;
    const lock = request.lock ?? (await this.#parts.autosave?.lock());
    try {
      const label = message('open.opening', presentTitle(request.work));
      return await this.tray.during(label, () => this.#replace(request, lock));
    } catch (error) {
      void this.#parts.connection.discardPrepared();
      throw error;
    } finally {
      if (this.current?.lock !== lock) lock?.release();
      this.#isOpening = false;
      for (const call of this.#waitingCalls.splice(0)) call();
    }
  }

  async #replace(request: OpenRequest, lock: WorkLock | undefined): Promise<boolean> {
    const { connection, autosave } = this.#parts;
    const before = this.current;

    // Save first, because building a large world may crash the tab. The flush waits for edits in flight.
    await connection.flush();
    const isSaved = (await autosave?.saveLast()) ?? true;
    const mayLoseEdits = !isSaved && before?.work.edited;
    if (mayLoseEdits && !confirm(say('open.confirmLoss', before.work.title))) return false;

    // The worker builds the new world beside the open one.
    const { worldId, world, warnings } = valueOf(await connection.prepare(request.journal));
    const kind = await this.loadView(world);
    // A view serves one world of its kind after another, so that its tools and settings stay.
    const mounted = before?.mounted.kind === kind ? before.mounted : this.#parts.mount(kind);
    const copy = lock?.wasTaken && UNTOUCHED_COPY;
    const title = presentTitle(request.work);
    const work = { ...request.work, ...copy, title, id: lock?.id ?? '', world };
    const open = { worldId, work, mounted, lock };
    try {
      await this.#activate(open, request);
    } finally {
      const unused = this.current === open ? before?.mounted : mounted;
      if (mounted !== before?.mounted) unused?.dispose();
    }
    before?.lock?.release();
    const replaced = before && { open: before, isSaved };
    this.#parts.onOpened({ open, request, warnings, replaced });
    return true;
  }

  /** Stores what the world was made from, so that even its first edit is safe, and then switches to it. */
  async #activate(open: OpenWorld, request: OpenRequest): Promise<void> {
    const { connection, autosave } = this.#parts;
    const { worldId, work, lock } = open;
    const { attachment } = request;
    // A copy does not carry on from its original's entry, which stays.
    const sourceId = lock?.wasTaken ? undefined : request.work.id;
    if (attachment && sourceId !== work.id) void autosave?.saveAttachment(work.id, attachment);
    await autosave?.begin(work, request.journal, sourceId);

    const journal = valueOf(await connection.activate(worldId, request.journal));
    this.current = open;
    const save = (): Promise<unknown> => connection.simulation(() => worldId).save();
    autosave?.follow({ work, journal, save }, sourceId, attachment);
  }
}

export function requestToMake(world: string, newWorld: NewWorld, fromFile = false): OpenRequest {
  const work = { ...titled(newWorld.title), edited: newWorld.isCustom ?? false, fromFile };
  return { journal: journalOf({ world, setup: newWorld.setup }), work, newWorld };
}

export function requestToLoad(title: string, bytes: Uint8Array): OpenRequest {
  const work = { title, edited: false, fromFile: true };
  return { journal: journalOf({ fileName: title, bytes }), work };
}
