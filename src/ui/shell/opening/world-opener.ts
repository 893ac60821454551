/**
 * Holds the open world, and puts another in its place. Opening goes one way, through these phases:
 *
 *   idle ─▶ saving ─▶ building ─▶ mounting ─▶ storing ─▶ switching ─▶ idle
 *
 *   saving      The open world is autosaved first, because building a large one may crash the tab.
 *   building    The worker makes the successor beside the open world.
 *   mounting    The successor's view is fetched, and mounted off the page.
 *   storing     What it was made from is stored, so that even its first edit is safe.
 *   switching   The worker swaps the two, and the page shows the successor.
 *
 * The open world takes no new edits in any of them. Any may fail: the successor is then discarded, and
 * the open world goes on.
 */
import type { Message } from '#messages/message.ts';
import { NO_WORLD, type Prepared, type WorldId } from '#shared/protocol.ts';
import { valueOf } from '#shared/result.ts';
import type { WorldTypes } from '#shared/world-types.ts';
import type { AttachmentSaver } from '#ui/autosave/attachment-saver.ts';
import type { Attachment } from '#ui/autosave/attachment.ts';
import type { Autosave } from '#ui/autosave/autosave.ts';
import type { Claim } from '#ui/autosave/claims.ts';
import type { Preview, Work } from '#ui/autosave/entry.ts';
import type { Connection } from '#ui/connection/connection.ts';
import type { Journal } from '#ui/connection/journal.ts';
import type { Simulation, WorldIdFor } from '#ui/connection/simulation.ts';
import type { MountedView } from '../mounted-view.ts';
import type { ListedWorld, NewWorld, ViewKind } from '../view.ts';
import { loadView } from './load-view.ts';

export interface OpenRequest {
  journal: Journal;
  /** How Recent work will describe it. It has an id if it comes from there. */
  work: Omit<Work, 'id' | 'world'> & { id?: string };
  /** The entry that it is to be saved in. The opener releases it, also if the opening fails. */
  claim: Claim;
  /** What a view made of a link, a file or a click, unless the origin is a session. */
  newWorld?: NewWorld;
  /** What was stored with it, if it comes from Recent work. */
  attachment?: Attachment;
}

export interface OpenWorld {
  worldId: WorldId;
  work: Work;
  mounted: MountedView;
  claim: Claim;
}

/** All that the page is told of a world that has opened. */
export interface Opened {
  open: OpenWorld;
  newWorld: NewWorld | undefined;
  attachment: Attachment | undefined;
  warnings: Message[];
  /** The tick of its last change, if it has yet to run there. */
  goalTick: number | undefined;
  /** The world that it replaced, and whether that can be got back. */
  replaced: { open: OpenWorld; isSaved: boolean } | undefined;
}

export interface OpenerParts {
  worlds: readonly ListedWorld[];
  connection: Pick<Connection, 'flush' | 'prepare' | 'activate' | 'discardPrepared' | 'simulation'>;
  autosave: Pick<Autosave, 'saveLast' | 'begin' | 'follow'>;
  attachments: Pick<AttachmentSaver, 'save'>;
  mount(kind: ViewKind<WorldTypes>): MountedView;
  preview(open: OpenWorld): Preview;
  /** Asks whether to go on, when the open world is edited and could not be saved. */
  confirmLoss(work: Work): boolean;
  onOpened(opened: Opened): void;
}

/** `sourceId` is the entry that it carries on from. A copy has none, since that entry stays. */
type Successor = Omit<Opened, 'replaced'> & { sourceId: string | undefined };

/** `isSaved` says that the world which is being replaced can be got back. */
type State =
  | { phase: 'idle' }
  | { phase: 'saving'; request: OpenRequest }
  | { phase: 'building'; request: OpenRequest; isSaved: boolean }
  | { phase: 'mounting'; request: OpenRequest; isSaved: boolean; prepared: Prepared }
  | { phase: 'storing'; successor: Successor; isSaved: boolean; journal: Journal }
  | { phase: 'switching'; successor: Successor; isSaved: boolean };

const IDLE: State = { phase: 'idle' };

/** The edits so far are kept by the tab that has the original. */
const UNTOUCHED_COPY = { isCopy: true, edited: false, isNamed: false };

export class WorldOpener {
  readonly #parts: OpenerParts;
  #state = IDLE;
  #current: OpenWorld | undefined;
  readonly #waitingCalls: (() => void)[] = [];

  constructor(parts: OpenerParts) {
    this.#parts = parts;
  }

  get current(): OpenWorld | undefined {
    return this.#current;
  }

  get phase(): State['phase'] {
    return this.#state.phase;
  }

  /** Calls to whichever world is open. Given a kind of world, they reach only a world of that kind. */
  simulation(world?: string): Simulation {
    const idFor: WorldIdFor = (purpose) => {
      const current = this.#current;
      if (!current || (world !== undefined && world !== current.work.world)) return NO_WORLD;
      // An edit after the last save would be shown, and then lost.
      return purpose === 'edit' && this.phase !== 'idle' ? NO_WORLD : current.worldId;
    };
    return this.#parts.connection.simulation(idFor);
  }

  /** Makes a call at once, or after the opening under way, when it reaches the world that is left open. */
  whenIdle(call: () => void): void {
    if (this.phase === 'idle') call();
    else this.#waitingCalls.push(call);
  }

  /** One at a time. Rejects if a phase fails, and resolves to false if the user would rather not. */
  async open(request: OpenRequest): Promise<boolean> {
    if (this.phase !== 'idle') throw new Error('A world is already opening.');
    const before = this.#current;
    this.#state = { phase: 'saving', request };
    try {
      while (this.#state !== IDLE) this.#state = await this.#advance(this.#state);
    } catch (error) {
      this.#state = this.#abandon(this.#state);
      throw error;
    } finally {
      if (this.#current?.claim !== request.claim) request.claim.release();
      for (const call of this.#waitingCalls.splice(0)) call();
    }
    return this.#current !== before;
  }

  /** Does the work of one phase, and returns the next. */
  async #advance(state: State): Promise<State> {
    const { connection, autosave, attachments } = this.#parts;
    switch (state.phase) {
      case 'idle':
        return state;
      case 'saving': {
        // By the reply, every edit that was sent earlier has been noted for the autosave.
        await connection.flush();
        const isSaved = await autosave.saveLast();
        const work = this.#current?.work;
        if (!isSaved && work?.edited && !this.#parts.confirmLoss(work)) return IDLE;
        return { ...state, phase: 'building', isSaved };
      }
      case 'building': {
        const prepared = valueOf(await connection.prepare(state.request.journal));
        return { ...state, phase: 'mounting', prepared };
      }
      case 'mounting': {
        const successor = await this.#mount(state.request, state.prepared);
        return {
          phase: 'storing',
          successor,
          isSaved: state.isSaved,
          journal: state.request.journal,
        };
      }
      case 'storing': {
        const { open, sourceId, attachment } = state.successor;
        // A copy, or work that moves to a new entry, takes its attachment along.
        if (attachment && sourceId !== open.work.id)
          void attachments.save(open.work.id, attachment);
        await autosave.begin(open.work, state.journal, sourceId);
        return { ...state, phase: 'switching' };
      }
      case 'switching': {
        const journal = valueOf(await connection.activate(state.successor.open.worldId));
        this.#install(state.successor, journal, state.isSaved);
        return IDLE;
      }
    }
  }

  /** A view serves one world of its kind after another, so that its tools and settings stay. */
  async #mount(
    { work, claim, journal, newWorld, attachment }: OpenRequest,
    prepared: Prepared,
  ): Promise<Successor> {
    const { worldId, world, warnings } = prepared;
    const kind = await loadView(this.#parts.worlds, world);
    const shown = this.#current?.mounted;
    const mounted = shown?.kind === kind ? shown : this.#parts.mount(kind);
    const own = { ...work, ...(claim.wasTaken && UNTOUCHED_COPY), id: claim.id, world };
    return {
      open: { worldId, mounted, claim, work: own },
      newWorld,
      attachment,
      warnings,
      goalTick: journal.changes.at(-1)?.tick,
      sourceId: claim.wasTaken ? undefined : work.id,
    };
  }

  #install({ sourceId, ...opened }: Successor, journal: Journal, isSaved: boolean): void {
    const { connection, autosave } = this.#parts;
    const [before, { open }] = [this.#current, opened];
    this.#current = open;
    before?.claim.release();
    if (before) this.#disposeUnusedView(before);
    const simulation = connection.simulation(() => open.worldId);
    const save = (): Promise<unknown> => simulation.save();
    const preview = (): Preview => this.#parts.preview(open);
    autosave.follow({ work: open.work, journal, save, preview }, sourceId, opened.attachment);
    this.#parts.onOpened({ ...opened, replaced: before && { open: before, isSaved } });
  }

  #abandon(state: State): State {
    void this.#parts.connection.discardPrepared();
    if ('successor' in state) this.#disposeUnusedView(state.successor.open);
    return IDLE;
  }

  #disposeUnusedView({ mounted }: OpenWorld): void {
    if (mounted !== this.#current?.mounted) mounted.dispose();
  }
}
