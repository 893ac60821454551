import type { Frame, LogChange, Prepared, RunStatus, WorldId } from '#shared/protocol.ts';
import { OK, type Result } from '#shared/result.ts';
import { LiveJournal, countChanges, type Journal } from './journal.ts';
import type { Simulation, WorldIdFor } from './simulation.ts';
import { transferOrigin } from './transfer-origin.ts';
import { WorkerLink, type LinkEvents } from './worker-link.ts';

export interface ConnectionEvents extends Omit<LinkEvents, 'onLogChange'> {
  /** The open world has accepted an edit, an undo or a redo. It comes before that call's reply. */
  onLogChange?(change: LogChange): void;
}

/** The page's way to the simulation, which outlives any one worker. */
export class Connection {
  readonly #linkEvents: LinkEvents;
  #link: WorkerLink;
  #frame: Frame | undefined;
  /** What the prepared world was made from. */
  #prepared: Journal | undefined;
  /** What it would take to bring the open world back in another worker. */
  #open: { worldId: WorldId; journal: LiveJournal; lens?: unknown; status?: RunStatus } | undefined;

  /** Starts the simulation worker. Rejects if it cannot start. */
  static async start(events: ConnectionEvents): Promise<Connection> {
    const connection = new Connection(events);
    await connection.#link.ready;
    return connection;
  }

  private constructor(events: ConnectionEvents) {
    this.#linkEvents = {
      ...events,
      onLogChange: (change) => {
        this.#open?.journal.note(change);
        events.onLogChange?.(change);
      },
    };
    this.#link = new WorkerLink(this.#linkEvents);
  }

  /** False without cross-origin isolation: there is then one worker, and frames are transferred. */
  get sharesMemory(): boolean {
    return this.#link.sharesMemory;
  }

  /** The same object until there is a newer frame, which makes this one's body invalid. */
  latestFrame(): Frame | undefined {
    this.#frame = this.#link.takeFrame() ?? this.#frame;
    const status = this.#frame?.status;
    if (status && status.worldId === this.#open?.worldId) this.#open.status = status;
    return this.#frame;
  }

  flush(): Promise<void> {
    return this.#link.callOrIgnore((worker) => worker.flush());
  }

  async prepare(journal: Journal): Promise<Result<Prepared>> {
    const origin = await transferOrigin(journal.origin);
    const { changes } = journal;
    const prepared = await this.#link.callOrDecline((worker) => worker.prepare(origin, changes));
    this.#prepared = prepared.ok ? journal : undefined;
    return prepared;
  }

  /** Gives the world's journal, which is kept up to date for as long as the world is open. */
  async activate(worldId: WorldId): Promise<Result<Journal>> {
    const prepared = this.#prepared;
    if (!prepared) throw new Error('No world has been prepared.');
    this.#prepared = undefined;
    const activated = await this.#link.callOrDecline((worker) => worker.activate(worldId));
    if (!activated.ok) return activated;
    this.#open = { worldId, journal: new LiveJournal(prepared) };
    return { ok: true, value: this.#open.journal };
  }

  discardPrepared(): Promise<void> {
    this.#prepared = undefined;
    return this.#link.callOrIgnore((worker) => worker.discardPrepared());
  }

  /** Calls that each name the world that `idFor` then gives. They go on working in a new worker. */
  simulation(idFor: WorldIdFor): Simulation {
    const id = (): WorldId => idFor('watch');
    return {
      save: () => this.#save(id()),
      play: () => this.#link.callOrIgnore((worker) => worker.play(id())),
      pause: () => this.#link.callOrIgnore((worker) => worker.pause(id())),
      setSpeed: (speed) => this.#link.callOrIgnore((worker) => worker.setSpeed(id(), speed)),
      step: () => this.#link.callOrIgnore((worker) => worker.step(id())),
      stepBack: () => this.#link.callOrIgnore((worker) => worker.stepBack(id())),
      seek: (tick) => this.#link.callOrIgnore((worker) => worker.seek(id(), tick)),
      send: (command, options) =>
        this.#link.callOrDecline((worker) => worker.send(idFor('edit'), command, options)),
      hold: (command, options) =>
        this.#link.callOrIgnore((worker) => worker.hold(idFor('edit'), command, options)),
      letGo: () => this.#link.callOrIgnore((worker) => worker.letGo(id())),
      undo: () => this.#link.callOrIgnore((worker) => worker.undo(idFor('edit'))),
      redo: () => this.#link.callOrIgnore((worker) => worker.redo(idFor('edit'))),
      look: (lens) => {
        if (this.#open?.worldId === id()) this.#open.lens = lens;
        return this.#link.callOrIgnore((worker) => worker.look(id(), lens));
      },
      ask: (name, request) => this.#link.callOrDecline((worker) => worker.ask(id(), name, request)),
      series: () => this.#link.call((worker) => worker.series(id())),
      runJob: (name, request, options) => this.#link.runJob(id(), name, request, options),
      record: (request, options) => this.#link.record(id(), request, options),
    };
  }

  /** After a death, starts a new worker with the world as it was last seen, edits and all, paused. */
  async restart(): Promise<Result> {
    // The dead worker's last frame says which tick to go back to.
    this.latestFrame();
    // Until the new worker is ready, calls meet the dead one, and so none overtakes the recovery.
    const link = new WorkerLink(this.#linkEvents);
    const started = await link.callOrDecline(() => link.ready.then(() => OK));
    if (!started.ok) return started;

    this.#link = link;
    if (!this.#open) return OK;
    if (!this.#open.status) return { ok: false, reason: 'The world had not finished opening.' };
    const { journal, lens, status } = this.#open;
    const point = { origin: journal.origin, changes: journal.changes, lens, status };
    return link.callOrDecline((worker) => worker.recover(point));
  }

  /** Edits go on while a save is being written. They are not in it, and so stay in the journal. */
  async #save(worldId: WorldId): Promise<Uint8Array<ArrayBuffer>> {
    const journal = this.#open?.journal;
    let changeCount = 0;
    const bytes = await this.#link.save(worldId, () => {
      if (journal) changeCount = countChanges(journal);
    });
    journal?.restartFrom(bytes, changeCount);
    return bytes;
  }
}
